"""What lies on top of the map, and the controls beside it. Players get only what is noticed."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import urlencode

from markupsafe import Markup

from campaigns.log.queries import is_among_latest
from campaigns.models import Party
from campaigns.panels import Context, panel
from campaigns.scope import CampaignScope
from characters.health.vitals import why_unable
from characters.magic.panels import prayers_for, slots_context
from characters.magic.spell_sources import find_source
from characters.models import Character, Item
from characters.queries import can_edit, plays, sheet_of
from maps.models import Map
from play.casting.targets import Monster
from play.combat import queries
from play.combat.panels import is_ready, own_turn
from play.combat.turns import action_is_whole, attacks_left, combatant_for, turns_of, whose_turn
from play.grid import walking
from play.grid.scene import Figure, Scene, is_on_a_map, scene_of
from play.models import Foe
from play.sessions.queries import present
from rules.engine import attacks, spells
from rules.engine.checks import Odds
from rules.engine.equipped import Wielding
from rules.engine.grid import FEET, Square, distance
from rules.engine.refusal import Refusal
from rules.engine.sheet import Sheet
from rules.engine.trials import every_switching
from rules.engine.turn_order import Ambush

# The Referee's pointer stays for this many actions that everyone can know of.
POINTER_LASTS = 3


@dataclass(frozen=True)
class Selection:
    """The tokens that one screen has picked. It is in the page's address, and is never trusted."""

    token_ids: tuple[int, ...] = ()
    target_id: int | None = None

    def __call__(self, scope: CampaignScope, map: Map, party: Party, for_players: bool) -> Markup:
        return overlay(scope, self, for_players)

    def chosen(self, scope: CampaignScope, figures: list[Figure]) -> list[Figure]:
        chosen = [f for f in figures if f.token.id in self.token_ids and _controls(scope, f)]
        return chosen if scope.is_referee else chosen[:1]


def _controls(scope: CampaignScope, figure: Figure) -> bool:
    return scope.is_referee or bool(figure.character and can_edit(scope, figure.character))


def _own(scope: CampaignScope, figures: list[Figure]) -> list[Figure]:
    if scope.is_referee:
        return []
    return [each for each in figures if each.character and plays(scope, each.character)]


def _initials(figure: Figure) -> str:
    """`G12` for Goblin 12, `PU` for Pip Underbough, and `Og` for an Ogre."""
    first, _, last = figure.name.rpartition(" ")
    return first[0] + (last[:3] if last.isdigit() else last[:1]) if first else last[:2]


@panel("play/grid/overlay.html", cached=True)
def overlay(scope: CampaignScope, selection: Selection, for_players: bool) -> Context:
    scene = scene_of(scope)
    assert scene
    figures = scene.figures(for_players=for_players)
    chosen, own = selection.chosen(scope, figures), _own(scope, figures)
    near, far = walking.within_reach(scene, chosen[0], figures) if len(chosen) == 1 else ((), ())
    place, point = scene.place, None
    if place.pointed_in and is_among_latest(scope, place.pointed_in, POINTER_LASTS, moves=True):
        point = place.point_x, place.point_y
    focus = point or next((each.token.square for each in own or figures), None)
    foes = [f.token.square for f in figures if not f.character and (not f.foe or f.foe.standing)]
    # A phone shows so few squares that the nearest monster could be off its edge.
    threat = min(foes, key=partial(distance, focus), default=None) if own and focus else None
    return {
        "map": scene.map,
        "in_sight": scene.in_sight,
        "for_players": for_players,
        "near": near,
        "far": far,
        "things": _things(scene, for_players),
        "figures": [(each, _initials(each)) for each in figures],
        "marked": {selection.target_id, *(each.token.id for each in chosen)},
        "own": own,
        "point": point,
        "pointed_in": place.pointed_in,
        "focus": focus,
        "threat": None if point else threat,
    }


def _things(scene: Scene, for_players: bool) -> list[tuple[Item, Square]]:
    """A party knows where it dropped its own things, so long as it remembers the square."""
    return [(i, at) for i, at in scene.things.items() if not for_players or at in scene.memory]


class Line(NamedTuple):
    figure: Figure
    feet: int
    bearing: str
    # The query that a tap on it leads to, if it leads anywhere.
    query: str | None


def _bearing(origin: Square, square: Square) -> str:
    dx, dy = square[0] - origin[0], square[1] - origin[1]
    down = ("north", "south")[dy > 0] if 2 * abs(dy) > abs(dx) else ""
    across = ("west", "east")[dx > 0] if 2 * abs(dx) > abs(dy) else ""
    return "-".join(filter(None, (down, across)))


def _query_for(scope: CampaignScope, figure: Figure, chosen: list[Figure]) -> str | None:
    """A tap picks a token or lets it go. With a character picked, one on a foe takes aim."""
    ids = [each.token.id for each in chosen]
    if figure.foe and (not scope.is_referee or (len(chosen) == 1 and chosen[0].character)):
        return urlencode({"token": ids, "target": figure.token.id}, doseq=True)
    if not _controls(scope, figure):
        return None
    picked = {figure.token.id} ^ set(ids if scope.is_referee or figure in chosen else ())
    return urlencode({"token": sorted(picked)}, doseq=True)


@panel("play/grid/controls.html", cached=True)
def controls(scope: CampaignScope, selection: Selection) -> Context:
    scene, fight = scene_of(scope), queries.running_fight(scope)
    assert scene
    figures = scene.figures(for_players=not scope.is_referee)
    chosen, own = selection.chosen(scope, figures), _own(scope, figures)
    turn = whose_turn(turns_of(scope, fight)) if fight and own else None
    acting = [each for each in own if turn and each.character == turn.character]
    origin = next(iter(chosen or acting or own or figures), None)
    start = origin.token.square if origin else scene.map.start
    lines = [
        Line(f, distance(start, at) * FEET, _bearing(start, at), _query_for(scope, f, chosen))
        for f in figures
        for at in [f.token.square]
    ]
    one = chosen[0] if len(chosen) == 1 else None
    target = next((f.foe for f in figures if f.token.id == selection.target_id), None)
    attacker = origin.character if origin and _controls(scope, origin) else None
    mover = one.character if one and not scope.is_referee else None
    return {
        "origin": origin,
        "lines": sorted(lines, key=lambda line: line.feet),
        "things": [
            (item, distance(start, at) * FEET, _bearing(start, at))
            for item, at in _things(scene, not scope.is_referee)
        ],
        "attacker": attacker,
        "chosen": chosen,
        "one": one,
        "band": [f.token.id for f in figures if one and f.token.name == one.token.name != ""],
        "left": [n * FEET for n in walking.allowance(scope, fight, one)] if fight and one else None,
        "obstacle": mover and walking.why_not_now(scope, mover),
        "marches": not fight and walking.may_march(scene),
        "own": own,
        "own_turn": acting and fight and not fight.declaring,
        "aim": aim(scope, scene, attacker, target) if attacker and target else "",
        "dark": not any(scene.sees(token.square) for token in scene.members.values()),
    }


@panel("play/grid/aim.html")
def aim(scope: CampaignScope, scene: Scene, character: Character, foe: Foe) -> Context | None:
    """A button for each way of attacking one foe, and for each harmful spell."""
    fight, place = queries.require_fight(scope), combatant_for(scope, character)
    if not (place and foe.standing and (lie := scene.aim(character, foe))):
        return None
    sheet, obstacle = sheet_of(scope, character), why_unable(scope, character)
    if not (obstacle or scope.is_referee or attacks_left(fight, place, character)):
        obstacle = f"{character}’s action for this round is spent."
    odds = partial(
        attacks.attack_odds,
        sheet,
        base=queries.group_of(scope, foe).base_odds,
        ambushing=fight.ambush_now == Ambush.BY_PARTY,
        foe_mods=queries.foe_mods(queries.effects_on(scope, foe)),
        placing=lie.parts,
    )

    def every_odds(way: Wielding | None) -> list[Odds]:
        return every_switching(lambda on: odds(way, ranging=lie.switches(way), switches=on))

    ways = [*(way for way in sheet.attacks if is_ready(scope, sheet, way)), None]
    offers = [(way, every_odds(way), lie.why_not(way)) for way in ways]
    may_cast = not obstacle and (scope.is_referee or action_is_whole(fight, place))
    return {
        "character": character,
        "foe": foe,
        "aim": lie,
        "obstacle": obstacle,
        "ways": sorted(offers, key=lambda offer: offer[2] is not None),
        "switches": max((every[0].situational for _, every, _ in offers), key=len),
        "halved": [way for way in ways if lie.adjacent and attacks.weak_up_close(way)],
        "spells": [
            (named, spell, Monster(foe).odds(scope, character, None) if spell.to_hit else None)
            for named, spell in (_harmful_spells(scope, character, sheet) if may_cast else ())
        ],
    }


def _harmful_spells(
    scope: CampaignScope, caster: Character, sheet: Sheet
) -> Iterator[tuple[dict[str, Any], spells.Spell]]:
    """Each with the fields that name it in a form."""
    slots = slots_context(scope, caster, sheet)
    ready = dict.fromkeys(held for row in slots["rows"] for held in row.ready)
    names: list[dict[str, Any]] = [{"item_id": item.id} for item in slots["spell_items"]]
    names += [{"spell_id": h.spell_id, "reverse": h.reversed} for h in ready if h.spell_id]
    if slots["prays"] and ready:
        forms = (
            (row, form)
            for row in prayers_for(scope, *{held.level for held in ready})
            for form in row.forms()
        )
        names += [{"ref": row.ref, "reverse": form.reversed} for row, form in forms if form.harmful]
    for named in names:
        try:
            spell = find_source(scope, caster, **named).spell
        except Refusal:
            continue
        if spell.harmful and spell.targets not in (spells.SELF, spells.PLACE):
            yield named, spell


@panel("campaigns/slot.html", cached=True)
def own_turns(scope: CampaignScope) -> Context:
    mine = [each for each in present(scope) if plays(scope, each)]
    return {"name": "own-turns", "html": Markup().join(own_turn(scope, each) for each in mine)}


@panel("play/grid/referee.html", cached=True)
def referees_extras(scope: CampaignScope) -> Context:
    scene = scene_of(scope)
    assert scene
    return {"members": list(scene.members), "caller_id": scene.place.caller_id, "map": scene.map}


@panel("play/grid/turn_offer.html", cached=True)
def turn_offer(scope: CampaignScope) -> Context:
    scene = scene_of(scope) if scope.is_referee else None
    return {"turns": walking.turns_walked(scene) if scene else 0}


@panel("play/grid/open.html")
def grid_offer(scope: CampaignScope) -> Context | None:
    return None if is_on_a_map(scope) else {}
