"""What stands in the way of a Scholar's Linguist and Freespell."""

from campaigns.seat import Seat
from characters.magic.spell_sources import why_no_casting
from characters.models import Character, Lock
from play.combat.turns import combatant_for
from rules.engine.experience import MAX_LEVEL
from rules.engine.sheet import Sheet
from rules.engine.traits import Trait


def locks_of(seat: Seat, character: Character, trait: Trait) -> list[Lock]:
    held = seat.rows(Lock, character_id=character.id, level=character.level)
    return [lock for lock in held if lock.trait == trait.key]


def locked_until(character: Character) -> str:
    return "for good" if character.level == MAX_LEVEL else f"until level {character.level + 1}"


def why_no_freespell(seat: Seat, character: Character, sheet: Sheet) -> str | None:
    if combatant_for(seat, character):
        return "Freespell works only out of combat. Wait until the fight is over."
    return why_no_casting(seat, character, sheet.loadout)
