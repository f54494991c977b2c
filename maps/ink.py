"""Squares, walls and doors as SVG paths, one unit to a square."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from maps.queries import bit_of_edge, is_floor
from rules.engine import grid
from rules.engine.grid import EAST, NORTH, SOUTH, WEST, Ground, Terrain
from rules.engine.sight import is_lit
from rules.engine.squares import Squares, squares_where

_STAIRS = {ground: side for side, ground in grid.STAIRS.items()}
# Clockwise from a symbol that is drawn on, or leading to, a square's north side.
_TURNS = {NORTH: 0, EAST: 90, SOUTH: 180, WEST: 270}


class Symbol(NamedTuple):
    """One of the shapes in `templates/maps/parts.html`, turned about the middle of a square."""

    name: str
    x: int
    y: int
    turn: int = 0


class Ink(NamedTuple):
    floor: str
    water: str
    lit: str
    walls: str
    symbols: list[Symbol]


def area(squares: Squares) -> str:
    return "".join(f"M{x} {y}h{w}v{h}h-{w}z" for x, y, w, h in squares.rectangles())


def ink(terrain: Terrain, floor: Squares, open_doors: int | None) -> Ink:
    """Only what can be seen from these squares: a wall looks the same whatever is behind it.

    `open_doors` is a party's memory of their patch. Without it, doors are drawn as they are now.
    """
    across, down, symbols, doors = set(), set(), [], set()
    where = partial(squares_where, terrain, floor)
    enclosed = squares_where(terrain, floor.widened(), is_floor).inner()
    for square in floor - (where(_is_bare) & enclosed):
        (x, y), cell = square, terrain[square]
        ground = cell & grid.GROUND
        if ground in _STAIRS:
            symbols.append(Symbol("stairs", x, y, _TURNS[_STAIRS[Ground(ground)]]))
        elif ground == Ground.COLUMN:
            symbols.append(Symbol("column", x, y))
        for side, (dx, dy) in grid.STEPS.items():
            if not cell & side and terrain[x + dx, y + dy] & grid.GROUND:
                continue
            door = terrain.door(square, side)
            if door and open_doors is not None:
                door = replace(door, open=bool(open_doors & bit_of_edge((square, side))))
            if door:
                doors.add(Symbol(_door_name(door), *door.edge[0], _TURNS[door.edge[1]]))
            if door and not door.secret:
                continue
            if side in (NORTH, SOUTH):
                across.add((y + (side == SOUTH), x))
            else:
                down.add((x + (side == EAST), y))
    walls = [f"M{x} {y}h{n}" for y, x, n in _runs(across)]
    walls += [f"M{x} {y}v{n}" for x, y, n in _runs(down)]
    water, lit = area(where(_is_water)), area(where(is_lit))
    return Ink(area(floor), water, lit, "".join(walls), symbols + sorted(doors))


def _is_water(cell: int) -> bool:
    return cell & grid.GROUND == Ground.WATER


def _is_bare(cell: int) -> bool:
    """Without a wall or a symbol."""
    return cell & ~grid.LIT in (Ground.FLOOR, Ground.WATER)


def _door_name(door: grid.Door) -> str:
    return "secret" if door.secret else f"open-{door.kind}" if door.open else door.kind


def _runs(places: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int, int]]:
    """From pairs of a line and a place along it: each line, first place and length of a run."""
    lines: dict[int, set[int]] = defaultdict(set)
    for line, place in places:
        lines[line].add(place)
    for line, held in sorted(lines.items()):
        starts = sorted(place for place in held if place - 1 not in held)
        ends = sorted(place for place in held if place + 1 not in held)
        for start, end in zip(starts, ends, strict=True):
            yield line, start, end - start + 1
