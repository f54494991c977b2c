"""What stops a character from doing anything: 0 HP, or a condition such as Asleep."""

from campaigns.seat import Seat
from characters.models import Character
from characters.sheets import effects_of
from rules.engine.conditions import DISABLING, is_among
from rules.engine.refusal import Refusal


def why_unable(
    seat: Seat, character: Character, deed: str = "act", stopping: frozenset[str] = DISABLING
) -> str | None:
    if not character.hp:
        return f"{character} is down at 0 HP, and cannot {deed} until healed."
    for effect in effects_of(seat, character):
        if is_among(effect.label, stopping):
            return f"{character} cannot {deed} while {effect}. That has to end first."
    return None


def require_able(seat: Seat, character: Character, deed: str = "act") -> None:
    if reason := why_unable(seat, character, deed):
        raise Refusal(reason)
