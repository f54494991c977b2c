"""Lays a slot out as columns of boxes. A row is Size 1, and a quarter of a row is Size 1/4."""

from typing import NamedTuple

from rules.engine.gear import Item
from rules.engine.loadout import Compartment, room_taken
from rules.engine.sizes import QUARTERS

MOST_ROWS = 6
# Of a wagon's empty room, only this many quarters are drawn.
MOST_FREE = 2 * MOST_ROWS * QUARTERS


class Piece(NamedTuple):
    """A rectangle of an item, or with no item of free room. The first one bears the name."""

    item: Item | None
    width: int
    rows: int
    first: bool


def columns_of(compartment: Compartment) -> list[list[Piece]]:
    """A container is drawn in at least two columns, like a pair of saddlebags."""
    rows = min(MOST_ROWS, max(1, -(-(compartment.capacity or 0) // (2 * QUARTERS))))
    per_column = QUARTERS * (rows if compartment.container else MOST_ROWS)
    columns: list[list[Piece]] = []
    filled = 0
    for item, whole in _in_drawing_order(compartment):
        left = whole
        while left:
            if filled % per_column == 0:
                columns.append([])
            width, height = _next_rectangle(left, filled, per_column)
            columns[-1].append(Piece(item, width, height, first=left == whole))
            filled, left = filled + width * height, left - width * height
    return columns


def _in_drawing_order(compartment: Compartment) -> list[tuple[Item | None, int]]:
    """Whole Sizes first and the largest first, so that few items need more than one piece."""
    sized = [(item, room_taken(item)) for item in compartment.items]
    sized.sort(key=lambda pair: (pair[1] % QUARTERS > 0, -pair[1]))
    # What a sack holds weighs on its mount as well.
    in_sacks = compartment.used - sum(size for _, size in sized)
    sack = next((item for item, _ in sized if item.is_sack), None)
    return [
        *((item, size + in_sacks * (item is sack)) for item, size in sized),
        (None, min(compartment.free or 0, MOST_FREE)),
    ]


def _next_rectangle(left: int, filled: int, per_column: int) -> tuple[int, int]:
    if filled % QUARTERS or left < QUARTERS:
        return min(left, QUARTERS - filled % QUARTERS), 1
    return QUARTERS, min(left, per_column - filled % per_column) // QUARTERS
