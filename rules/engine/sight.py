"""Who sees which squares. Sight runs from centre to centre, and can graze the end of a wall."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

from rules.engine.clock import INFRAVISION_FEET
from rules.engine.grid import (
    COLUMN,
    FEET,
    GROUND,
    LIT,
    LONGEST_SIDE,
    OPPOSITE,
    SIDES,
    STEPS,
    UNREAD,
    WALLS,
    Square,
    Terrain,
    distance,
    patch_of,
    place_of,
    square_at,
)
from rules.engine.squares import Squares, squares_where

LIGHT_FEET = 30
TORCH = LIGHT_FEET // FEET
INFRAVISION = INFRAVISION_FEET // FEET

# Each eighth of the view: the way outwards, and the way from its axis to its diagonal.
_OCTANTS = [
    (outwards, sideways)
    for outwards in STEPS
    for sideways in STEPS
    if sideways not in (outwards, OPPOSITE[outwards])
]
# Slopes that nothing has blocked yet. Equal fractions divide to equal floats, so they are exact.
Beam = tuple[float, float]
# More than a product's rounding error, and far less than the gap between two slopes.
_HAIR = 1e-9
_STRIDES = {side: dx * COLUMN + dy for side, (dx, dy) in STEPS.items()}
_WALLED = bytes(cell for cell in range(256) if cell & GROUND and cell & WALLS)
# A stretch of rock, or a square with a wall.
_OBSTACLE = re.compile(b"\0+|[%s]" % re.escape(_WALLED))
# What is seen is marked in binary digits, laid out as a terrain's cells are.
_UNSEEN, _SEEN = b"0" * COLUMN**2, b"1" * COLUMN


class Viewer(NamedTuple):
    square: Square
    infravision: bool = False


def field_of_view(terrain: Terrain, origin: Square, radius: int = LONGEST_SIDE) -> Squares:
    """The floor in line of sight. It looks only at those squares and the ones beside them."""
    if not terrain.is_floor(origin):
        return Squares()
    # One move asks for everyone's view, for each screen. Each lasts while its patches are the same.
    kept = _last_view(origin, radius, terrain.with_secrets, terrain.patch(patch_of(origin)))
    for crossed, fingerprint, seen in kept[:]:
        if hash(tuple(map(terrain.patch, crossed))) == fingerprint:
            return seen
    fresh = Terrain(terrain.patch, with_secrets=terrain.with_secrets)
    seen = _view(fresh, origin, radius)
    kept[:] = [(tuple(fresh.fetched), hash(tuple(fresh.fetched.values())), seen)]
    return seen


@lru_cache(maxsize=256)
def _last_view(*key: object) -> list[tuple[tuple[int, ...], int, Squares]]:
    """Holds the last one worked out from a square."""
    return []


def _view(terrain: Terrain, origin: Square, radius: int) -> Squares:
    seen = bytearray(_UNSEEN)
    seen[place_of(origin)] = _SEEN[0]
    for outwards, sideways in _OCTANTS:
        _sweep(terrain, origin, outwards, sideways, radius, (0.0, 1.0), seen)
    (left, _), (right, _) = square_at(seen.find(b"1")), square_at(seen.rfind(b"1"))
    top, bottom = max(origin[1] - radius, 0), min(origin[1] + radius, LONGEST_SIDE - 1)
    feet = enumerate(range(place_of((left, bottom)), place_of((right, bottom)) + 1, COLUMN), left)
    high = bottom - top + 1
    return Squares.in_columns({x: int(seen[at : at - high : -1], 2) << top for x, at in feet})


def _sweep(
    terrain: Terrain,
    origin: Square,
    outwards: int,
    sideways: int,
    radius: int,
    beam: Beam,
    seen: bytearray,
) -> None:
    """Shadow casting: at each depth, walls cut slopes out of the beams that have come that far."""
    axis, onward, step = place_of(origin), _STRIDES[outwards], _STRIDES[sideways]
    front, flank, beams = OPPOSITE[outwards], OPPOSITE[sideways], [beam]
    for depth in range(1, radius + 1):
        axis, near, far = axis + onward, 2 * depth - 1, 2 * depth + 1
        arriving, beams = beams, []
        for low, high in arriving:
            first, last = int(low * near + 1) // 2, min(int(high * far + 1) // 2, depth)
            places = slice(axis + first * step, axis + (last + 1) * step, step)
            if UNREAD in (row := terrain.cells[places]):
                row = terrain.line(places)
            left = [(low, high)]
            for found in _OBSTACLE.finditer(row):
                start, end = found.span()
                cell, offset = row[start], first + start
                if not cell:
                    left = _without(left, (2 * offset - 1) / far, (2 * (first + end) - 1) / near)
                    continue
                square, edge = square_at(axis + offset * step), (2 * offset - 1) / near
                if cell & front and terrain.blocks_sight(square, front):
                    left = _without(left, edge, (2 * offset + 1) / near)
                if offset and cell & flank and terrain.blocks_sight(square, flank):
                    left = _without(left, (2 * offset - 1) / far, edge)
            for low_left, high_left in left:
                # The centres in the beam. Rock is never among them, being in its own shadow.
                start, end = ceil(low_left * depth - _HAIR), floor(high_left * depth + _HAIR) + 1
                if start < end:
                    seen[axis + start * step : axis + end * step : step] = _SEEN[: end - start]
            beams += left
        if not beams:
            return


def _without(beams: list[Beam], start: float, end: float) -> list[Beam]:
    left = []
    for low, high in beams:
        if low < start:
            left.append((low, min(high, start)))
        if high > end:
            left.append((max(low, end), high))
    return left


def in_line(terrain: Terrain, a: Square, b: Square) -> bool:
    """Whether nothing blocks sight between two squares, light aside."""
    if not (terrain.is_floor(a) and terrain.is_floor(b)):
        return False
    if a == b:
        return True
    dx, dy = b[0] - a[0], b[1] - a[1]
    across, down = SIDES[1 if dx > 0 else -1, 0], SIDES[0, 1 if dy > 0 else -1]
    seen = bytearray(_UNSEEN)
    for outwards, sideways, depth, offset in (
        (across, down, abs(dx), abs(dy)),
        (down, across, abs(dy), abs(dx)),
    ):
        if offset <= depth:
            beam = max(offset / depth - 1e-6, 0), min(offset / depth + 1e-6, 1)
            _sweep(terrain, a, outwards, sideways, depth, beam, seen)
    return seen[place_of(b)] == _SEEN[0]


def adjacent(terrain: Terrain, a: Square, b: Square) -> bool:
    """For melee and point-blank: the next square, with no wall between."""
    return distance(a, b) == 1 and in_line(terrain, a, b)


def can_see(terrain: Terrain, viewer: Viewer, square: Square, lights: Iterable[Square]) -> bool:
    return in_line(terrain, viewer.square, square) and (
        terrain.lit
        or bool(terrain[square] & LIT)
        or (viewer.infravision and distance(viewer.square, square) <= INFRAVISION)
        or any(distance(at, square) <= TORCH and in_line(terrain, at, square) for at in lights)
    )


def visible(terrain: Terrain, viewers: Iterable[Viewer], lights: Collection[Square]) -> Squares:
    """All that any of the viewers can see, given the squares that hold a light."""
    viewers, seen, lit = list(viewers), Squares(), Squares()
    if terrain.lit:
        for viewer in viewers:
            seen |= field_of_view(terrain, viewer.square)
        return seen
    standing = {viewer.square for viewer in viewers}
    far_sighted = {viewer.square for viewer in viewers if viewer.infravision}
    # Sight is symmetric, so whoever holds a light sees all that it falls on.
    for light in standing.intersection(lights) - far_sighted:
        seen |= field_of_view(terrain, light, TORCH)
    for light in (lying := set(lights) - standing):
        lit |= field_of_view(terrain, light, TORCH)
    for square, infravision in viewers:
        if infravision:
            seen |= field_of_view(terrain, square, INFRAVISION)
        if terrain.partly_lit:
            view = field_of_view(terrain, square)
            seen |= view & lit | squares_where(terrain, view, is_lit)
        elif lit := lit - seen:
            furthest = max(distance(square, light) for light in lying) + TORCH
            seen |= field_of_view(terrain, square, furthest) & lit
    return seen


def is_lit(cell: int) -> int:
    return cell & LIT
