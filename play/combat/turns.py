"""The running fight's turn order, and what each character has left to do this round."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from campaigns.scope import CampaignScope
from campaigns.write import Write
from characters.health.effects import end_conditions
from characters.health.vitals import require_able, why_unable
from characters.models import Character, Effect
from characters.queries import effects_of
from play.casting.concentration import break_concentration
from play.combat.queries import (
    able_foes,
    foes_by_group,
    groups_of,
    public_name,
    require_fight,
    running_fight,
)
from play.models import Combatant, Encounter, Foe, MonsterGroup
from play.sessions.queries import is_present, present
from rules.engine.attacks import attacks_per_action, in_an_ambush
from rules.engine.health import ENDED_BY_ATTACKING
from rules.engine.refusal import Refusal
from rules.engine.sheet import Sheet
from rules.engine.turn_order import Actor, Ambush, acting_order, declaring_order


@dataclass(frozen=True)
class Turn:
    """`able` is false for a Critical character, and for a group with no one left standing.

    Whoever is `helpless`, as when Asleep, is still in the fight but is passed over.
    """

    combatant: Combatant
    actor: Actor
    name: str
    able: bool
    helpless: bool
    done: bool
    character: Character | None = None
    group: MonsterGroup | None = None
    effects: Sequence[Effect] = ()
    # A group's monsters that are still standing, or else all of them.
    foes: Sequence[Foe] = ()

    @property
    def public_name(self) -> str:
        if self.group is None:
            return self.name
        return public_name(self.group, self.foes if self.able else self.foes[:1])

    @property
    def is_to_come(self) -> bool:
        return self.able and not (self.helpless or self.done)


def combatants_of(scope: CampaignScope, fight: Encounter) -> list[Combatant]:
    return scope.rows(Combatant, encounter_id=fight.id)


def turns_of(scope: CampaignScope, fight: Encounter) -> list[Turn]:
    """In the order of acting. The absent, the dead and those who left have no turn."""
    here = {character.id: character for character in present(scope)}
    groups, foes = groups_of(scope, fight), foes_by_group(scope, fight)
    scope.rows(Effect, character_id=tuple(here))
    turns = {}
    for each in combatants_of(scope, fight):
        if each.group_id:
            group = groups[each.group_id]
            standing = [foe for foe in foes[group.id] if foe.standing]
            actor = Actor(each.id, group.guile, is_monster=True, place=each.place)
            name = counted(group.name, len(standing))
            helpless, done = not able_foes(scope, fight, group.id), turn_is_over(fight, each)
            turns[each.id] = Turn(
                each,
                actor,
                name,
                bool(standing),
                helpless,
                done,
                None,
                group,
                (),
                standing or foes[group.id],
            )
        elif not each.left and (who := here.get(each.character_id or 0)):
            actor = Actor(each.id, who.guile, who.fate, place=each.place)
            helpless, done = bool(why_unable(scope, who)), turn_is_over(fight, each, who)
            turns[each.id] = Turn(
                each,
                actor,
                who.name,
                not who.is_down,
                helpless,
                done,
                who,
                None,
                effects_of(scope, who),
            )
    actors = [turn.actor for turn in turns.values()]
    return [turns[actor.id] for actor in acting_order(actors, fight.ambush_now)]


def counted(name: str, count: int) -> str:
    return f"{name} ×{count}" if count > 1 else name


def in_declaring_order(turns: list[Turn]) -> list[Turn]:
    by_id = {turn.actor.id: turn for turn in turns}
    return [by_id[actor.id] for actor in declaring_order(turn.actor for turn in turns)]


def whose_turn(turns: list[Turn]) -> Turn | None:
    """None once everyone has had theirs."""
    return next((turn for turn in turns if turn.is_to_come), None)


def turn_with(turns: list[Turn], combatant_id: int) -> Turn:
    for turn in turns:
        if turn.combatant.id == combatant_id:
            return turn
    raise Refusal("They are no longer in the fight.")


def combatant_for(scope: CampaignScope, character: Character) -> Combatant | None:
    """The character's place in the running fight, if they have one."""
    fight = running_fight(scope)
    if fight is None or not is_present(scope, character):
        return None
    mine = (each for each in combatants_of(scope, fight) if each.character_id == character.id)
    return next((combatant for combatant in mine if not combatant.left), None)


def require_place(scope: CampaignScope, character: Character) -> Combatant:
    require_fight(scope)
    if combatant := combatant_for(scope, character):
        return combatant
    raise Refusal(f"{character} is not in this fight. The Referee can bring them in.")


def attacks_left(fight: Encounter, combatant: Combatant, character: Character) -> int:
    if combatant.acted_in == fight.round:
        return 0
    return max(
        attacks_per_action(character.as_rule()) - combatant.attacked_in.count(fight.round), 0
    )


def turn_is_over(fight: Encounter, place: Combatant, character: Character | None = None) -> bool:
    """A later round is on record once its beginning has been undone."""
    if place.passed_in >= fight.round:
        return True
    return not attacks_left(fight, place, character) if character else place.acted_in >= fight.round


def action_is_whole(fight: Encounter, combatant: Combatant) -> bool:
    return fight.round not in (combatant.acted_in, *combatant.attacked_in)


def spend_action(write: Write, character: Character) -> None:
    """Use the character's action for the round. Outside a fight it costs nothing."""
    require_able(write, character)
    fight, combatant = running_fight(write), combatant_for(write, character)
    if fight and combatant:
        if not (action_is_whole(fight, combatant) or write.is_referee):
            raise _already_acted(fight, character)
        use_up_action(write, fight, combatant, character)


def use_up_action(write: Write, fight: Encounter, place: Combatant, character: Character) -> None:
    given_up = [fight.round] * attacks_left(fight, place, character)
    write.set(place, acted_in=fight.round, attacked_in=[*place.attacked_in, *given_up])


def spend_attack(write: Write, character: Character) -> None:
    """As `spend_action`, but a Fighter's action may hold more attacks than one."""
    require_able(write, character)
    write.consequences += end_conditions(write, character, ENDED_BY_ATTACKING)
    fight, combatant = running_fight(write), combatant_for(write, character)
    if fight and combatant:
        left = attacks_left(fight, combatant, character)
        if not (left or write.is_referee):
            raise _already_acted(fight, character)
        write.set(combatant, attacked_in=[*combatant.attacked_in, fight.round])
        if left <= 1:
            write.set(combatant, acted_in=fight.round)


@contextmanager
def in_an_earlier_round(write: Write, character: Character, ambush: Ambush) -> Iterator[None]:
    """What is done inside has that round's ambush, and leaves this round's action alone."""
    fight, place = running_fight(write), combatant_for(write, character)
    if fight is None or place is None:
        yield
        return
    spent = {"acted_in": place.acted_in, "attacked_in": place.attacked_in}
    write.set(place, acted_in=0, attacked_in=[])
    fight.ambush_then = ambush
    yield
    fight.ambush_then = None
    write.set(place, **spent)


def ambush_now(scope: CampaignScope) -> Ambush:
    fight = running_fight(scope)
    return fight.ambush_now if fight else Ambush.NONE


def _already_acted(fight: Encounter, character: Character) -> Refusal:
    return Refusal(
        f"{character} has already acted in round {fight.round}. "
        "Wait for the next round, or ask the Referee to do it."
    )


def engage(write: Write, character: Character) -> list[str]:
    """Called whenever a character is attacked or acts in a fight. Returns lines for the log."""
    write.mention(character)
    return break_concentration(write, character)


# In the first round of the monsters' ambush, every sheet in the fight has the lower Evasion.
def ambushed(scope: CampaignScope, character: Character, sheet: Sheet) -> Sheet:
    caught = ambush_now(scope) == Ambush.BY_MONSTERS and combatant_for(scope, character)
    return in_an_ambush(sheet) if caught else sheet
