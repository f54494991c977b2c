"""What each drawing tool does to the squares between two that were picked."""

from collections.abc import Iterable
from enum import StrEnum
from itertools import pairwise

from rules.engine import grid
from rules.engine.grid import GROUND, LIT, STEPS, Edge, Ground, Square, Terrain
from rules.engine.refusal import Refusal


class Tool(StrEnum):
    ROOM = "room"
    CORRIDOR = "corridor"
    DOOR = "door"
    SECRET_DOOR = "secret_door"
    PORTCULLIS = "portcullis"
    STAIRS = "stairs"
    WALL = "wall"
    LIGHT = "light"
    ERASE = "erase"


class Canvas:
    """Changes to a terrain, which is left as it was. A wall is kept only between two floors."""

    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self.changed: dict[Square, int] = {}

    def __getitem__(self, square: Square) -> int:
        return self.changed[square] if square in self.changed else self._terrain[square]

    def is_floor(self, square: Square) -> bool:
        return bool(self[square] & GROUND)

    def lay(self, squares: Iterable[Square], ground: Ground) -> None:
        for square in squares:
            self.changed[square] = self[square] & ~GROUND | ground

    def dig(self, squares: Iterable[Square]) -> set[Square]:
        """Returns those that were rock."""
        rock = {square for square in squares if not self[square] & GROUND}
        self.changed |= dict.fromkeys(rock, Ground.FLOOR)
        return rock

    def wall(self, edge: Edge, standing: bool = True) -> None:
        both = edge, grid.from_behind(edge)
        if all(self.is_floor(square) for square, _ in both):
            for square, side in both:
                self.changed[square] = self[square] | side if standing else self[square] & ~side

    def light(self, squares: Iterable[Square], lit: bool) -> None:
        for square in filter(self.is_floor, squares):
            self.changed[square] = self[square] | LIT if lit else self[square] & ~LIT

    def room(self, a: Square, b: Square) -> None:
        """It joins any floor that it overlaps. Drawn wholly on floor, it is four walls."""
        inside = grid.rectangle(a, b)
        dug, (left, top), (right, bottom) = self.dig(inside), inside[0], inside[-1]
        for side, ends in (
            (grid.NORTH, ((left, top), (right, top))),
            (grid.EAST, ((right, top), (right, bottom))),
            (grid.SOUTH, ((left, bottom), (right, bottom))),
            (grid.WEST, ((left, top), (left, bottom))),
        ):
            for square in grid.rectangle(*ends):
                if square in dug or not dug:
                    self.wall((square, side))

    def corridor(self, a: Square, b: Square) -> list[Edge]:
        """The longer leg comes first. Returns the edges that it runs through."""
        bend = (b[0], a[1]) if abs(b[0] - a[0]) >= abs(b[1] - a[1]) else (a[0], b[1])
        legs = [grid.rectangle(a, bend), grid.rectangle(bend, b)]
        self.dig(legs[0] + legs[1])
        pairs = (pair for leg in legs for pair in pairwise(leg))
        return [edge for pair in pairs if (edge := grid.edge_between(*pair))]

    def stairs(self, top: Square, foot: Square) -> None:
        dx, dy = foot[0] - top[0], foot[1] - top[1]
        down = (1 if dx > 0 else -1, 0) if abs(dx) > abs(dy) else (0, -1 if dy < 0 else 1)
        self.lay(grid.rectangle(top, foot), grid.STAIRS[grid.SIDES[down]])

    def erase(self, squares: Iterable[Square], leaving: Ground) -> None:
        for square in squares:
            for side in STEPS:
                if self[square] & side:
                    self.wall((square, side), standing=False)
            self.changed[square] = leaving


def doorway(a: Square, b: Square) -> Edge:
    edge = grid.edge_between(a, b)
    if edge is None:
        raise Refusal("A door goes between two squares that are side by side.")
    return edge
