"""Five-foot squares, the walls and doors on their edges, and walking among them."""

from collections.abc import Callable, Collection, Container, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from heapq import heappop, heappush
from itertools import islice, product
from math import ceil, dist, floor
from typing import cast

FEET = 5
LONGEST_SIDE = 256
# A map is kept in patches of this many squares each way, so that only those nearby are read.
PATCH = 16
ACROSS = LONGEST_SIDE // PATCH

Square = tuple[int, int]
Point = tuple[float, float]
# A square and one of its sides.
Edge = tuple[Square, int]

# A square is one byte: a bit for a wall on each side, its ground, and whether it is lit.
NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
WALLS, GROUND, LIT = 15, 112, 128
STEPS = {NORTH: (0, -1), EAST: (1, 0), SOUTH: (0, 1), WEST: (-1, 0)}
SIDES = {step: side for side, step in STEPS.items()}
OPPOSITE = {NORTH: SOUTH, EAST: WEST, SOUTH: NORTH, WEST: EAST}
_AROUND = (*STEPS.values(), (1, -1), (1, 1), (-1, 1), (-1, -1))
SOLID_ROCK = bytes(PATCH * PATCH)

# A terrain lays its squares out column by column, inside a rim of rock.
_RIM = 2
COLUMN = LONGEST_SIDE + 2 * _RIM
# Rock is always 0 there, so this is no square's byte.
UNREAD = 1
_BARE_ROCK = bytes(cell if cell & GROUND else 0 for cell in range(256))
_NOTHING_READ = b"".join(
    bytes([UNREAD if 0 <= x < LONGEST_SIDE else 0] * LONGEST_SIDE).center(COLUMN, b"\0")
    for x in range(-_RIM, LONGEST_SIDE + _RIM)
)


class Ground(IntEnum):
    ROCK = 0
    FLOOR = 16
    WATER = 32
    # On the square's north-west corner. It blocks nothing.
    COLUMN = 48
    # Named for the way down.
    STAIRS_NORTH = 64
    STAIRS_EAST = 80
    STAIRS_SOUTH = 96
    STAIRS_WEST = 112


STAIRS = {
    NORTH: Ground.STAIRS_NORTH,
    EAST: Ground.STAIRS_EAST,
    SOUTH: Ground.STAIRS_SOUTH,
    WEST: Ground.STAIRS_WEST,
}


class DoorKind(StrEnum):
    DOOR = "door"
    PORTCULLIS = "portcullis"


@dataclass(frozen=True, slots=True)
class Door:
    """A way through the wall on one edge."""

    edge: Edge
    kind: str = DoorKind.DOOR
    open: bool = False
    secret: bool = False
    # While it is secret, its whole square is rock.
    fills_square: bool = False


# A patch's bytes and doors.
Contents = tuple[bytes, tuple[Door, ...]]


def distance(a: Square, b: Square) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def beyond(square: Square, side: int) -> Square:
    dx, dy = STEPS[side]
    return square[0] + dx, square[1] + dy


def from_behind(edge: Edge) -> Edge:
    return beyond(*edge), OPPOSITE[edge[1]]


def edge_between(a: Square, b: Square) -> Edge | None:
    side = SIDES.get((b[0] - a[0], b[1] - a[1]))
    return None if side is None else (a, side)


def rectangle(a: Square, b: Square) -> list[Square]:
    (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
    return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]


def patch_of(square: Square) -> int:
    return square[1] // PATCH * ACROSS + square[0] // PATCH


def place_in_patch(square: Square) -> int:
    return square[0] % PATCH * PATCH + square[1] % PATCH


def corner_of(patch: int) -> Square:
    return patch % ACROSS * PATCH, patch // ACROSS * PATCH


def squares_of(patch: int) -> Iterator[Square]:
    """In the order of `place_in_patch`."""
    x, y = corner_of(patch)
    return product(range(x, x + PATCH), range(y, y + PATCH))


def in_patches(cells: Mapping[Square, int]) -> dict[int, bytes]:
    patches: dict[int, bytearray] = {}
    for square, cell in cells.items():
        if (number := patch_of(square)) not in patches:
            patches[number] = bytearray(SOLID_ROCK)
        patches[number][place_in_patch(square)] = cell
    return {number: bytes(patch) for number, patch in sorted(patches.items())}


def place_of(square: Square) -> int:
    """In a terrain's `cells`."""
    return (square[0] + _RIM) * COLUMN + square[1] + _RIM


def square_at(place: int) -> Square:
    return place // COLUMN - _RIM, place % COLUMN - _RIM


class Terrain:
    """Each square's byte. A patch is fetched when one of its squares is first looked at.

    `lit` is for the whole map, and `partly_lit` says whether any square has its own light.
    Only `with_secrets` has the squares that secret doors fill.
    """

    def __init__(
        self,
        fetch: Callable[[int], Contents],
        *,
        lit: bool = False,
        partly_lit: bool = False,
        with_secrets: bool = False,
    ) -> None:
        self._fetch, self._doors = fetch, dict[Edge, Door]()
        self.lit, self.partly_lit, self.with_secrets = lit, partly_lit, with_secrets
        self.cells = bytearray(_NOTHING_READ)
        self.fetched: dict[int, Contents] = {}

    def patch(self, number: int) -> Contents:
        if number not in self.fetched:
            self.fetched[number] = self._fetch(number)
        return self.fetched[number]

    def with_doors(self, is_open: Callable[[Door], bool]) -> "Terrain":
        """The same ground, with other doors open."""

        def fetch(number: int) -> Contents:
            cells, doors = self.patch(number)
            return cells, tuple(replace(door, open=is_open(door)) for door in doors)

        return Terrain(fetch)

    def __getitem__(self, square: Square) -> int:
        x, y = square
        if not (0 <= x < LONGEST_SIDE and 0 <= y < LONGEST_SIDE):
            return Ground.ROCK
        if self.cells[place := (x + _RIM) * COLUMN + y + _RIM] == UNREAD:
            self._lay(patch_of(square))
        return self.cells[place]

    def line(self, places: slice) -> bytearray:
        while (unread := (line := self.cells[places]).find(UNREAD)) >= 0:
            self._lay(patch_of(square_at(places.start + unread * places.step)))
        return line

    def _lay(self, number: int) -> None:
        cells, doors = self.patch(number)
        cells, place = cells.translate(_BARE_ROCK), place_of(corner_of(number))
        for start in range(0, PATCH * PATCH, PATCH):
            self.cells[place : place + PATCH] = cells[start : start + PATCH]
            place += COLUMN
        for door in doors:
            if self.with_secrets or not door.secret:
                self._doors[door.edge] = self._doors[from_behind(door.edge)] = door
            elif door.fills_square:
                self.cells[place_of(door.edge[0])] = Ground.ROCK

    def is_floor(self, square: Square) -> bool:
        return bool(self[square] & GROUND)

    def door(self, square: Square, side: int) -> Door | None:
        """A door that leads to rock is no door."""
        leads_on = self[square] & GROUND and self[beyond(square, side)] & GROUND
        return self._doors.get((square, side)) if leads_on else None

    def is_walled(self, square: Square, side: int) -> bool:
        """Whether a wall runs along this side of a floor square, with or without a door in it."""
        return bool(self[square] & side or not self[beyond(square, side)] & GROUND)

    def blocks_sight(self, square: Square, side: int) -> bool:
        if not self.is_walled(square, side):
            return False
        door = self.door(square, side)
        return door is None or not (door.open or door.kind == DoorKind.PORTCULLIS)

    def blocks_movement(self, square: Square, side: int) -> bool:
        if not self.is_walled(square, side):
            return False
        door = self.door(square, side)
        return door is None or not door.open

    def can_step(self, a: Square, b: Square) -> bool:
        """To one of the eight squares around. A diagonal needs both ways round its corner."""
        dx, dy = b[0] - a[0], b[1] - a[1]
        if not (dx and dy):
            return not self.blocks_movement(a, SIDES[dx, dy])
        across, down, blocked = SIDES[dx, 0], SIDES[0, dy], self.blocks_movement
        return not (
            blocked(a, across)
            or blocked(a, down)
            or blocked((b[0], a[1]), down)
            or blocked((a[0], b[1]), across)
        )


# Walking.


def _walk(
    terrain: Terrain,
    start: Square,
    steps: int,
    foes: Container[Square] = (),
    allowed: Container[Square] | None = None,
) -> Iterator[tuple[Square, Square, int]]:
    """Each square within reach, the one before it and its steps, nearest first."""
    yield start, start, 0
    found, latest = {start}, [start]
    for taken in range(1, steps + 1):
        earlier, latest = latest, []
        # Straight steps first, so that a route does not zigzag for nothing.
        for (dx, dy), here in product(_AROUND, earlier):
            there = here[0] + dx, here[1] + dy
            if there in found or there in foes or not (allowed is None or there in allowed):
                continue
            if terrain.can_step(here, there):
                found.add(there)
                latest.append(there)
                yield there, here, taken
        if not latest:
            return


def _head_for(
    terrain: Terrain,
    start: Square,
    goal: Square,
    steps: int,
    foes: Container[Square],
    allowed: Container[Square] | None,
) -> Iterator[tuple[Square, Square, int]]:
    """As `_walk`, but by A*, so that crossing a field does not mean searching it."""
    found, waiting = set[Square](), [(0, 0.0, 0, start, start)]
    while waiting:
        *_, taken, here, previous = heappop(waiting)
        may_enter = here not in found and here not in foes and (allowed is None or here in allowed)
        if found and not (may_enter and terrain.can_step(previous, here)):
            continue
        found.add(here)
        yield here, previous, taken
        for dx, dy in _AROUND:
            there = here[0] + dx, here[1] + dy
            if there not in found and (least := taken + 1 + distance(there, goal)) <= steps:
                heappush(waiting, (least, dist(there, goal), taken + 1, there, here))


def reach(
    terrain: Terrain,
    start: Square,
    steps: int,
    *,
    foes: Container[Square] = (),
    allowed: Container[Square] | None = None,
) -> dict[Square, int]:
    """The steps to each square, nearest first. Friends can be passed, so theirs are among them."""
    return {square: taken for square, _, taken in _walk(terrain, start, steps, foes, allowed)}


def route(
    terrain: Terrain,
    start: Square,
    goal: Square | Collection[Square],
    steps: int,
    *,
    foes: Container[Square] = (),
    allowed: Container[Square] | None = None,
) -> list[Square] | None:
    """A shortest way to a square, or to the nearest of a set, leaving out the start."""
    before: dict[Square, Square] = {}
    if isinstance(goal, tuple):
        squares = _head_for(terrain, start, cast(Square, goal), steps, foes, allowed)
    else:
        squares = _walk(terrain, start, steps, foes, allowed)
    for square, previous, _ in squares:
        before[square] = previous
        if square == goal or square in goal:
            way = []
            while square != start:
                way.append(square)
                square = before[square]
            return way[::-1]
    return None


def free_squares(
    terrain: Terrain, start: Square, count: int, taken: Container[Square]
) -> list[Square]:
    """The nearest that can be walked to from `start`, which is the first if it is free."""
    near = (square for square, _, _ in _walk(terrain, start, LONGEST_SIDE**2))
    return list(islice((s for s in near if s not in taken and terrain.is_floor(s)), count))


# Fitting a straight wall to the edges of squares.


def edges_crossed(a: Point, b: Point) -> Iterator[Edge]:
    """The edges where a wall from `a` to `b` crosses the line between two squares' centres.

    A wall exactly through a centre counts as just east and south of it, so that it leaves no gap.
    """
    (ax, ay), (bx, by) = ((x + 1.1e-7, y + 1.7e-8) for x, y in (a, b))
    for y in _centres_between(ay, by):
        x = ax + (bx - ax) * (y + 0.5 - ay) / (by - ay)
        yield (floor(x + 0.5), y), WEST
    for x in _centres_between(ax, bx):
        y_at = ay + (by - ay) * (x + 0.5 - ax) / (bx - ax)
        yield (x, floor(y_at + 0.5)), NORTH


def edges_overlapped(a: Point, b: Point) -> list[Edge]:
    """The edges of a doorway: those that it crosses, and all that it lies along."""
    edges = list(edges_crossed(a, b))
    (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
    if right - left < 0.1:
        edges += [((floor(left + 0.5 + 1e-7), y), WEST) for y in _spanned(top, bottom)]
    elif bottom - top < 0.1:
        edges += [((x, floor(top + 0.5 + 1e-7)), NORTH) for x in _spanned(left, right)]
    elif not edges:  # Small and askew: the edge nearest its middle.
        x, y = (left + right) / 2, (top + bottom) / 2
        upright = bottom - top > right - left
        edges = [((round(x), floor(y)), WEST) if upright else ((floor(x), round(y)), NORTH)]
    return sorted(set(edges))


def _centres_between(a: float, b: float) -> range:
    return range(max(ceil(min(a, b) - 0.5), 0), min(ceil(max(a, b) - 0.5), LONGEST_SIDE))


def _spanned(low: float, high: float) -> range:
    # Map makers' doors often stick out of their square by a rounding error.
    return range(max(floor(low + 0.02), 0), min(ceil(high - 0.02), LONGEST_SIDE))
