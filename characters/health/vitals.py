"""Changing HP, and what HP is derived from. Every action that does either comes through here."""

from typing import Any

from campaigns.write import Write
from characters.health.setbacks import note_setback
from characters.models import Character, Status
from rules.engine.hit_points import hp_after_new_maximum, max_hp
from rules.engine.refusal import Refusal

MOST_HP_AT_ONCE = 999
MAXIMUM_HP_FIELDS = ("brawn", "kind", "character_class", "hp_dice", "hp_adjustment")


def maximum_hp(character: Character) -> int:
    return max_hp(character.as_rule()).total


def check_points(amount: int) -> None:
    if not 0 <= amount <= MOST_HP_AT_ONCE:
        raise Refusal(f"Give a number of HP, up to {MOST_HP_AT_ONCE}.", "amount")


def hurt(write: Write, character: Character, damage: int) -> None:
    """`damage` is what is left after any armor."""
    if damage:
        note_setback(write, character, f"{damage} damage")
    write.add(character, hp=-damage)
    if damage and character.stabilized_at is not None:
        write.set(character, stabilized_at=None, critical_since=write.campaign.clock)


def heal(write: Write, character: Character, amount: int) -> int:
    """Returns the HP regained."""
    if character.status == Status.DEAD:
        raise Refusal(f"{character} is dead, and past healing.")
    if character.is_critical and not write.is_referee:
        raise Refusal(
            f"{character} is Critical. Healing works again after being stabilized and resting "
            "for 4 hours, or when the Referee applies it."
        )
    regained = max(min(amount, maximum_hp(character) - character.hp), 0)
    write.add(character, hp=regained)
    return regained


def revise(write: Write, character: Character, **values: Any) -> None:
    """Set fields that may change maximum HP, and move current HP with it."""
    before = maximum_hp(character)
    write.set(character, **values)
    hp = hp_after_new_maximum(character.hp, before, maximum_hp(character))
    write.add(character, hp=hp - character.hp)


def standing(character: Character) -> str:
    """`14 of 19 HP`, to end a log line with."""
    return (
        "0 HP, Critical"
        if character.is_critical
        else f"{character.hp} of {maximum_hp(character)} HP"
    )
