"""Torches and lanterns: how long they burn, and where."""

from rules.engine.gear import Place, Use
from rules.spans import HOUR, MINUTE

# Of a torch, or of one flask of oil.
BURN_TIME = HOUR
LOW = 10 * MINUTE
INFRAVISION_FEET = 60
LIGHTS = (Use.TORCH, Use.LANTERN)
BURNS_IN = (Place.HANDS, Place.GROUND)


def seconds_unlit(use: str, kept: int | None) -> int:
    """What an unlit light holds. A new torch is whole, and a new lantern is dry."""
    if kept is not None:
        return kept
    return BURN_TIME if use == Use.TORCH else 0


def is_low(seconds_left: int) -> bool:
    return seconds_left <= LOW


def flasks_needed(burns_until: int, now: int) -> int:
    """To keep a lantern alight from when its oil gives out until past `now`."""
    return max((now - burns_until) // BURN_TIME + 1, 0)
