"""Rolling an item's quality die."""

from dataclasses import dataclass

from rules.engine.dice import check_faces
from rules.engine.gear import Item, Quality
from rules.engine.refusal import Refusal

_LADDER = sorted(Quality)


@dataclass(frozen=True, slots=True)
class Wear:
    roll: int
    before: Quality
    after: Quality

    @property
    def worsened(self) -> bool:
        return self.after < self.before

    @property
    def destroyed(self) -> bool:
        return self.after == Quality.DESTROYED


def step_down(quality: Quality) -> Quality:
    return _LADDER[max(_LADDER.index(quality) - 1, 0)]


def step_up(quality: Quality) -> Quality:
    return _LADDER[min(_LADDER.index(quality) + 1, len(_LADDER) - 1)]


def wear_die(item: Item) -> Quality:
    """The item's quality, which is also the number of sides to roll."""
    if item.quality is None:
        raise Refusal(f"{item.name} has no quality die, so it never wears out.")
    if item.destroyed:
        raise Refusal(f"{item.name} is already destroyed, so there is nothing to roll.")
    return Quality(item.quality)


def roll_wear(item: Item, roll: int) -> Wear:
    before = wear_die(item)
    check_faces([roll], [int(before)])
    return Wear(roll, before, step_down(before) if roll == 1 else before)
