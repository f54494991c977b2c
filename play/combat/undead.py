"""The undead of the running fight, as a Cleric faces them."""

from dataclasses import dataclass
from decimal import Decimal

from campaigns.seat import Seat
from play.combat.fights import group_of, standing_foes
from play.models import Foe, MonsterGroup


@dataclass(frozen=True)
class Undead:
    foe: Foe
    group: MonsterGroup

    @property
    def hit_dice(self) -> Decimal:
        return self.group.hit_dice


def standing_undead(seat: Seat) -> list[Undead]:
    """Weakest first."""
    everyone = (Undead(foe, group_of(seat, foe)) for foe in standing_foes(seat))
    return sorted((each for each in everyone if each.group.undead), key=lambda each: each.hit_dice)
