"""Who declares when, who acts when, and how a group shares out its attacks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

T = TypeVar("T")
MONSTER_FATE = 10


class Ambush(StrEnum):
    NONE = "none"
    BY_PARTY = "party"
    BY_MONSTERS = "monsters"


@dataclass(frozen=True, slots=True)
class Actor:
    """A character, or a group of like monsters. `place` is where the Referee has put them."""

    id: int
    guile: int
    fate: int = MONSTER_FATE
    is_monster: bool = False
    place: int | None = None


def ambush_in(round_number: int, ambush: str) -> Ambush:
    return Ambush(ambush) if round_number == 1 else Ambush.NONE


def usual_order(actors: Iterable[Actor]) -> list[Actor]:
    """Quickest first. Anyone whom the Referee has not placed goes ahead of the first slower one."""
    by_speed = sorted(actors, key=_slowness)
    order = sorted((a for a in by_speed if a.place is not None), key=lambda a: a.place or 0)
    for actor in (a for a in by_speed if a.place is None):
        slower = (i for i, other in enumerate(order) if _slowness(other) > _slowness(actor))
        order.insert(next(slower, len(order)), actor)
    return order


def declaring_order(actors: Iterable[Actor]) -> list[Actor]:
    return usual_order(actors)[::-1]


def acting_order(actors: Iterable[Actor], ambush: Ambush = Ambush.NONE) -> list[Actor]:
    order = usual_order(actors)
    if ambush == Ambush.NONE:
        return order
    return sorted(order, key=lambda actor: actor.is_monster != (ambush == Ambush.BY_MONSTERS))


def _slowness(actor: Actor) -> tuple[int, int, bool, int]:
    return -actor.guile, -actor.fate, actor.is_monster, actor.id


def spread(attacks: int, targets: Sequence[T], round_number: int = 1) -> list[T]:
    """A target for each attack, as evenly as may be. The odd ones move along each round."""
    first = (round_number - 1) * attacks
    return [targets[(first + index) % len(targets)] for index in range(attacks)]
