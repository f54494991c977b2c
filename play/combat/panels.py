from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

from campaigns.panels import Context, Panel, panel
from campaigns.scope import CampaignScope
from characters.health.vitals import why_unable
from characters.models import Character, Effect, Item
from characters.queries import can_edit, plays, preload, sheet_of
from characters.sheet.panels import WearDice, wear_dice
from play.combat import queries
from play.combat.turns import (
    Turn,
    action_is_whole,
    attacks_left,
    combatant_for,
    counted,
    in_declaring_order,
    turns_of,
    whose_turn,
)
from play.grid.scene import scene_of
from play.models import Encounter, Foe, IncomingAttack
from play.rolls.panels import wanted_for_a_roll
from play.sessions.queries import present
from rules.engine import attacks
from rules.engine.attacks import adapt_odds, defence_odds
from rules.engine.checks import Odds, RollKind, Situational, situational_mods
from rules.engine.equipped import Wielding
from rules.engine.gear import Place
from rules.engine.mods import Mod, Part
from rules.engine.monsters import MORALE_SCORES
from rules.engine.sheet import Sheet
from rules.engine.trials import every_switching
from rules.engine.turn_order import Ambush

_USUAL_ODDS = [(ac, attacks.armor_class_odds(ac)) for ac in range(9, 1, -1)]


def fight_progress(scope: CampaignScope, running: Encounter) -> Context:
    turns = turns_of(scope, running)
    groups = [turn.group for turn in turns if turn.group]
    return {
        "fight": running,
        "turns": in_declaring_order(turns) if running.declaring else turns,
        "current": None if running.declaring else whose_turn(turns),
        "on_grid": any(foe.token_id for foe in queries.foes_of(scope, running)),
        "won": not any(turn.able for turn in turns if turn.group),
        "attacks": {
            g.id: len(queries.able_foes(scope, running, g.id)) * len(g.blows) for g in groups
        },
        "waiting": queries.waiting_attacks(scope, running),
        "shaken": _shaken(scope, running, turns),
    }


def _shaken(scope: CampaignScope, fight: Encounter, turns: list[Turn]) -> list[Turn]:
    """The groups that are due to roll morale, if they could fail, or that failed this round."""
    tests = queries.morale_tests(scope, fight)
    return [
        turn
        for turn in turns
        if turn.able and turn.group and turn.group.morale in MORALE_SCORES[:-1]
        if turn.combatant.morale_tests < tests or turn.combatant.broke_in == fight.round
    ]


@panel("play/combat/reaction.html")
def reaction_form(scope: CampaignScope, who: str) -> Context:
    """Whoever has the most Clout speaks, unless the Referee picks another."""
    here = present(scope)
    return {
        "who": who,
        "speaker": max(here, key=lambda each: each.clout, default=None),
        "speakers": [*((each.id, each.name) for each in here), ("", "No one")],
    }


reaction_button = Panel("play/combat/reaction_button.html", reaction_form.context)


@panel("play/combat/figures.html", cached=True, preload=preload)
def figures(scope: CampaignScope, character: Character) -> Context:
    return {"character": character, "sheet": sheet_of(scope, character)}


@panel("play/combat/on_screen.html", cached=True)
def on_screen(scope: CampaignScope) -> Context | None:
    running = queries.running_fight(scope)
    if running is None:
        return None
    progress = fight_progress(scope, running)
    shares = Counter(attack.character_id for attack in progress["waiting"])
    names = [counted(scope.get(Character, pk).name, count) for pk, count in shares.items()]
    return {**progress, "awaited": names}


@panel("play/combat/banner.html")
def turn_elsewhere(scope: CampaignScope) -> Context | None:
    """For a player on another tab. A waiting roll has its own banner, which comes first."""
    running = None if scope.is_referee else queries.running_fight(scope)
    if running is None or wanted_for_a_roll(scope):
        return None
    waiting = [turn for turn in turns_of(scope, running) if turn.is_to_come]
    for turn in waiting if running.declaring else waiting[:1]:
        if turn.character and plays(scope, turn.character):
            return {"fight": running, "character": turn.character}
    return None


@panel("play/combat/badge.html")
def attack_badge(scope: CampaignScope, character: Character) -> Context | None:
    attacks = queries.attacks_on(scope, character)
    return {"count": len(attacks)} if attacks else None


@panel("play/combat/aim.html")
def aim(scope: CampaignScope, character: Character, way: Wielding | None) -> Context | None:
    """The controls beside one way of attacking."""
    place, weapon = combatant_for(scope, character), way.weapon if way else None
    if place is None and not (weapon and (weapon.ammunition or weapon.firearm)):
        return None
    fight, editable = queries.running_fight(scope), can_edit(scope, character)
    unloaded = bool(weapon and scope.get(Item, weapon.id).unloaded)
    sheet = sheet_of(scope, character)
    empty = attacks.why_no_shot(sheet.loadout, weapon) if weapon else None
    able = editable and not why_unable(scope, character)
    usable = able and (way is None or is_ready(scope, sheet, way))
    may_act = fight and place and (scope.is_referee or attacks_left(fight, place, character))
    bundles = attacks.ammunition_for(sheet.loadout, weapon) if weapon else []
    foes = queries.standing_foes(scope) if usable and may_act else []
    targets = _targets(scope, fight, character, sheet, way) if fight and foes else []
    return {
        "character": character,
        "way": way,
        "empty": empty,
        "shots": sum(bundle.count for bundle in bundles),
        "reload": editable and unloaded and not empty,
        "targets": targets,
        "on_grid": any(foe.token_id for foe in foes),
        "switches": max((odds[0].situational for odds, _ in targets), key=len, default=()),
        "weak_up_close": attacks.weak_up_close(way),
        "flies": attacks.flies(way),
    }


def is_ready(scope: CampaignScope, sheet: Sheet, way: Wielding) -> bool:
    unloaded = scope.get(Item, way.weapon.id).unloaded
    return not (way.obstacle or attacks.why_no_shot(sheet.loadout, way.weapon, unloaded=unloaded))


def _targets(
    scope: CampaignScope, fight: Encounter, character: Character, sheet: Sheet, way: Wielding | None
) -> list[tuple[list[Odds], list[tuple[int, str]]]]:
    """The standing monsters that can be attacked, gathered by the odds of hitting them."""
    scene = scene_of(scope) if any(foe.token_id for foe in queries.foes_of(scope, fight)) else None
    groups, effects = queries.groups_of(scope, fight), queries.foe_effects(scope, fight)
    alike = defaultdict(list)
    for foe in queries.standing_foes(scope):
        mods = tuple(queries.foe_mods(effects[foe.id])) if foe.id in effects else ()
        lie = scene.aim(character, foe) if scene else None
        if lie and lie.why_not(way) and not scope.is_referee:
            continue
        label = f"{foe.name}, {lie.feet} ft" if lie else foe.name
        placing, ranging = (lie.parts, lie.switches(way)) if lie else ((), ())
        alike[foe.group_id, mods, placing, ranging].append((foe.id, label))
    odds = partial(attacks.attack_odds, sheet, way, ambushing=fight.ambush_now == Ambush.BY_PARTY)

    def every_odds(
        pk: int, mods: Sequence[Mod], placing: Sequence[Part], ranging: Sequence[Situational]
    ) -> list[Odds]:
        at = partial(odds, groups[pk].base_odds, foe_mods=mods, placing=placing, ranging=ranging)
        return every_switching(lambda on: at(switches=on))

    return [(every_odds(*key), foes) for key, foes in alike.items()]


@panel("play/combat/free_rolls.html")
def free_rolls(scope: CampaignScope, character: Character) -> Context | None:
    """Picking things up, and attack and defence at odds that the Referee names aloud."""
    if not (character.in_play and can_edit(scope, character)):
        return None
    sheet = sheet_of(scope, character)
    ways = [way for way in sheet.attacks if not way.obstacle]
    named = [
        (f"{way.weapon.id}{'-thrown' * way.thrown}", f"{way.weapon.name}{', thrown' * way.thrown}")
        for way in ways
    ]
    choices = (*named, ("unarmed", "Unarmed"))
    weak, firearm = any(map(attacks.weak_up_close, ways)), any(w.weapon.firearm for w in ways)
    return {
        "character": character,
        "dropped": [item for item in sheet.loadout[Place.GROUND].items if item.is_weapon],
        "fighting": combatant_for(scope, character) is not None,
        "ways": choices,
        "attack_switches": attacks.attack_switches(sheet.character),
        "usual_odds": _USUAL_ODDS,
        "forms": _free_forms(scope, character, choices, weak, firearm, wear_dice(sheet)),
    }


@panel("play/combat/free_forms.html", cached=True)
def _free_forms(
    scope: CampaignScope,
    character: Character,
    ways: Sequence[tuple[str, str]],
    weak_up_close: bool,
    firearm: bool,
    wear: WearDice,
) -> Context:
    return {
        "character": character,
        "ways": ways,
        "weak_up_close": weak_up_close,
        "firearm": firearm,
        "wear_dice": wear,
        "attack_switches": attacks.attack_switches(character.as_rule()),
        "defence_switches": situational_mods(character.as_rule(), RollKind.DEFENCE),
        "usual_odds": _USUAL_ODDS,
    }


# The fight as a player sees it. Nothing built here holds a monster's HP or statistics.


class OrderLine(NamedTuple):
    id: int
    name: str
    character_id: int | None
    current: bool
    done: bool
    able: bool
    helpless: bool
    declaration: str
    effects: Sequence[Effect]
    # For a group: each monster's name, and its state or its conditions.
    members: list[tuple[str, bool, str]]


class Incoming(NamedTuple):
    row: IncomingAttack
    attacker: str
    target: Character
    # Under each setting of the situational Mods, the usual one first.
    odds: list[Odds]


def public_order(
    scope: CampaignScope, fight: Encounter, mine: Sequence[Character]
) -> list[OrderLine]:
    """While declarations are open, only those up to the viewer's own are shown."""
    turns = turns_of(scope, fight)
    current = None if fight.declaring else whose_turn(turns)
    readable = len(turns)
    if fight.declaring:
        turns = in_declaring_order(turns)
        readable = max((i + 1 for i, t in enumerate(turns) if t.character in mine), default=0)
    foes, effects = queries.foes_by_group(scope, fight), queries.foe_effects(scope, fight)

    def member(foe: Foe) -> tuple[str, bool, str]:
        marks = ", ".join(effect.label for effect in effects[foe.id])
        return foe.name, foe.standing, marks if foe.standing else foe.state

    return [
        OrderLine(
            turn.combatant.id,
            turn.public_name,
            turn.combatant.character_id,
            turn is current,
            turn.done,
            turn.able,
            turn.helpless,
            turn.combatant.declared_for(fight) if index < readable else "",
            turn.effects,
            [member(foe) for foe in foes[turn.combatant.group_id or 0] if not foe.unseen],
        )
        for index, turn in enumerate(turns)
        if turn.character or turn is current or not all(foe.unseen for foe in turn.foes)
    ]


def incoming(
    scope: CampaignScope, target: Character, sheet: Sheet, attacks: Sequence[IncomingAttack]
) -> list[Incoming]:
    @cache
    def odds(base: int, ambushed: bool) -> list[Odds]:
        return every_switching(lambda on: defence_odds(sheet, base, ambushed=ambushed, switches=on))

    return [
        Incoming(
            each, str(scope.get(Foe, each.foe_id)), target, odds(each.base_odds, each.ambushed)
        )
        for each in attacks
    ]


@panel("play/combat/turn.html")
def turn_context(scope: CampaignScope, character: Character) -> Context | None:
    fight = queries.running_fight(scope)
    if fight is None or not can_edit(scope, character):
        return None
    order, place = public_order(scope, fight, [character]), combatant_for(scope, character)
    me = next((line for line in order if line.character_id == character.id), None)
    if me is None or place is None:
        return None
    waiting = queries.attacks_on(scope, character)
    whole = action_is_whole(fight, place)
    sheet = sheet_of(scope, character)
    return {
        "fight": fight,
        "character": character,
        "sheet": sheet,
        "order": order,
        "me": me,
        "waiting": incoming(scope, character, sheet, waiting),
        "unable": why_unable(scope, character),
        "whole": whole,
        "can_attack": any(line.able for line in order if line.members),
        "ready": next((way for way in sheet.attacks if is_ready(scope, sheet, way)), None),
        "attacks_left": attacks_left(fight, place, character),
        "adapt": adapt_odds(sheet) if whole and not place.adapted else None,
        "half_speed": sheet.speed.total // 2,
        "on_sheet": True,
    }


@panel("play/combat/turn.html")
def own_turn(scope: CampaignScope, character: Character) -> Context | None:
    context = turn_context.context(scope, character)
    return context and {**context, "on_sheet": False}


@panel("play/combat/turn.html")
def turn_with_weapons(scope: CampaignScope, character: Character) -> Context | None:
    context = own_turn.context(scope, character)
    return context and {**context, "with_weapons": True}


@panel("play/combat/turn.html")
def hirelings_turn(scope: CampaignScope, character: Character) -> Context | None:
    context = own_turn.context(scope, character)
    return context and {**context, "on_card": True}


@panel("play/combat/attacks_on.html", cached=True, preload=preload)
def attacks_on_target(
    scope: CampaignScope, target: Character, chosen: int | None, alone: bool
) -> Context:
    sheet = sheet_of(scope, target)
    attacks = incoming(scope, target, sheet, queries.attacks_on(scope, target))
    return {"target": target, "attacks": attacks, "sheet": sheet, "chosen": chosen, "alone": alone}
