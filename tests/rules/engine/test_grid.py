"""Walking and sight on the grid, on drawn examples and on seeded random maps."""

from fractions import Fraction
from itertools import chain, pairwise, product
from math import floor
from random import Random

import pytest

from rules.engine import grid, sight
from rules.engine.grid import EAST, NORTH, SOUTH, WEST, Door, Ground, Terrain, rectangle
from rules.engine.sight import Viewer
from rules.engine.squares import Squares

SEEDS = range(25)
# Across the corner where four patches meet.
AREA = rectangle((12, 12), (20, 20))


def terrain_of(floor, walls=(), doors=(), lit_squares=(), fetched=None, **options):
    cells = dict.fromkeys(floor, Ground.FLOOR) | dict.fromkeys(lit_squares, Ground.FLOOR | grid.LIT)
    for edge in [*walls, *(door.edge for door in doors)]:
        for square, side in (edge, grid.from_behind(edge)):
            cells[square] = cells.get(square, 0) | side
    patches = grid.in_patches(cells)

    def fetch(number):
        if fetched is not None:
            fetched.append(number)
        here = [door for door in doors if grid.patch_of(door.edge[0]) == number]
        return patches.get(number, grid.SOLID_ROCK), tuple(here)

    return Terrain(fetch, partly_lit=bool(lit_squares), **options)


class Cave:
    """A random map, which also keeps what blocks sight in a form of its own."""

    def __init__(self, seed):
        self.random = random = Random(seed)
        self.floor = [square for square in AREA if random.random() > 0.08]
        edges = random.sample(list(product(AREA, (EAST, SOUTH))), random.randrange(5, 45))
        doors = [
            Door(edge, random.choice(list(grid.DoorKind)), *random.choice(self.STATES))
            for edge in edges[::3]
        ]
        clear = {d.edge for d in doors if not d.secret and (d.open or d.kind == "portcullis")}
        self.opaque = {frozenset((edge[0], grid.beyond(*edge))) for edge in set(edges) - clear}
        self.lit = random.sample(self.floor, 6 * (seed % 2))
        self.terrain = terrain_of(self.floor, edges, doors, self.lit)

    STATES = [(False, False), (True, False), (False, True)]

    def slowly_in_line(self, a, b):
        """Follows the line in tiny steps, a hair to one side of any corner and then the other."""
        dx, dy, hair = b[0] - a[0], b[1] - a[1], Fraction(1, 10_000)
        for side in (hair, -hair):
            x, y = a[0] + Fraction(1, 2) - dy * side, a[1] + Fraction(1, 2) + dx * side
            crossings = sorted(
                [((line - x) / dx, 0) for line in range(min(a[0], b[0]) + 1, max(a[0], b[0]) + 1)]
                + [((line - y) / dy, 1) for line in range(min(a[1], b[1]) + 1, max(a[1], b[1]) + 1)]
            )
            here = [floor(x), floor(y)]
            for _, axis in crossings:
                before = tuple(here)
                here[axis] += 1 if (dx, dy)[axis] > 0 else -1
                if tuple(here) not in self.floor or {before, tuple(here)} in self.opaque:
                    break
            else:
                return True
        return False


@pytest.mark.parametrize("seed", SEEDS)
def test_sight_agrees_with_following_each_line(seed):
    cave = Cave(seed)
    for origin in cave.random.sample(cave.floor, 5):
        expected = {square for square in cave.floor if cave.slowly_in_line(origin, square)}
        assert sight.field_of_view(cave.terrain, origin) == expected
        assert {s for s in AREA if sight.in_line(cave.terrain, origin, s)} == expected
        near = {square for square in expected if grid.distance(origin, square) <= 3}
        assert sight.field_of_view(cave.terrain, origin, 3) == near


@pytest.mark.parametrize("seed", SEEDS)
def test_sight_is_the_same_in_both_directions(seed):
    cave = Cave(seed)
    pairs = {(a, b) for a in cave.floor for b in sight.field_of_view(cave.terrain, a)}
    assert len(pairs) > len(cave.floor)
    assert pairs == {(b, a) for a, b in pairs}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_party_sees_what_each_member_can(seed):
    cave = Cave(seed)
    viewers = [Viewer(at, cave.random.random() < 0.2) for at in cave.random.sample(cave.floor, 3)]
    lights = [*cave.random.sample(cave.floor, seed % 3), *[viewers[0].square][: seed % 5 == 0]]
    assert sight.visible(cave.terrain, viewers, lights) == {
        square
        for square in cave.floor
        if any(sight.can_see(cave.terrain, viewer, square, lights) for viewer in viewers)
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_crosses_a_closed_wall_at_any_angle(seed):
    random = Random(seed)
    # On half squares too, where a wall runs exactly through centres and corners.
    parts = random.choice((1, 2, 1000))
    corners = [
        tuple(at + random.randrange(4 * parts) / parts for at in start)
        for start in ((1, 1), (12, 1), (12, 12), (1, 12))
    ]
    sides = zip(corners, corners[1:] + corners[:1], strict=True)
    walls = [edge for a, b in sides for edge in grid.edges_crossed(a, b)]
    terrain = terrain_of(rectangle((0, 0), (17, 17)), walls)
    inside = grid.reach(terrain, (8, 8), 50)
    assert len(inside) >= 49
    assert (0, 0) not in inside
    seen = set().union(*(sight.field_of_view(terrain, at) for at in random.sample([*inside], 9)))
    assert seen <= inside.keys()


@pytest.mark.parametrize("seed", SEEDS)
def test_heading_for_a_square_is_as_short_as_searching_for_it(seed):
    cave = Cave(seed)
    start, *foes = cave.random.sample(cave.floor, 4)
    steps = grid.reach(cave.terrain, start, 7, foes=foes)
    for goal in cave.random.sample(cave.floor, 15):
        way = grid.route(cave.terrain, start, goal, 7, foes=foes)
        assert (None if way is None else len(way)) == steps.get(goal)
        assert all(cave.terrain.can_step(*step) for step in pairwise([start, *(way or ())]))


@pytest.mark.parametrize("seed", SEEDS)
def test_squares_agree_with_a_plain_set(seed):
    a, b = (set(Random(seed + n).sample(AREA, 60)) | {(0, 0), (255, 255 - n)} for n in (0, 1))
    held = Squares(a)
    assert (set(held | b), set(held & b), set(held - b)) == (a | b, a & b, a - b)
    assert set(Squares.in_patches(held.patches())) == a
    covered = [rectangle((x, y), (x + w - 1, y + h - 1)) for x, y, w, h in held.rectangles()]
    assert sorted(chain(*covered)) == sorted(a)


def test_a_long_view_follows_a_door_far_away_and_ends_at_the_maps_edge():
    hall = rectangle((0, 255), (255, 255))
    for is_open, length in ((True, 256), (False, 101), (True, 256)):
        terrain = terrain_of(hall, doors=[Door(((100, 255), EAST), open=is_open)])
        assert len(sight.field_of_view(terrain, (0, 255))) == length


def test_in_daylight_each_viewer_adds_what_the_others_cannot_see():
    nook = [*rectangle((0, 0), (3, 0)), (3, 1), (3, 2)]
    apart = rectangle((9, 9), (10, 10))
    day = terrain_of(nook + apart, lit=True)
    assert sight.visible(day, [Viewer((0, 0)), Viewer((3, 0))], []) == set(nook)
    assert len(sight.visible(day, [Viewer((9, 9)), Viewer((10, 9)), Viewer((3, 0))], [])) == 10


def test_a_torch_lights_30_feet_and_infravision_reaches_60():
    field = terrain_of(rectangle((0, 0), (40, 40)))
    at = (20, 20)
    assert len(sight.visible(field, [Viewer(at)], [at])) == 169
    assert len(sight.visible(field, [Viewer(at, infravision=True)], [])) == 625
    assert sight.visible(field, [Viewer(at)], []) == set()


def test_a_far_light_and_a_lit_room_are_seen_across_the_dark():
    hall = rectangle((0, 0), (60, 0))
    assert sight.visible(terrain_of(hall), [Viewer((0, 0))], [(60, 0)]) == set(hall[54:])
    assert sight.visible(terrain_of(hall, lit_squares=[(50, 0)]), [Viewer((0, 0))], []) == {(50, 0)}
    assert len(sight.visible(terrain_of(hall, lit=True), [Viewer((0, 0))], [])) == 61


def test_a_torch_reads_only_the_patch_around_it_however_large_the_map():
    fetched = []
    field = terrain_of(rectangle((0, 0), (199, 199)), fetched=fetched)
    sight.visible(field, [Viewer((104, 104)), Viewer((105, 104))], [(104, 104)])
    assert fetched == [102]


@pytest.mark.parametrize(
    ("door", "seen", "walked"),
    [
        ({}, False, False),
        ({"open": True}, True, True),
        ({"kind": "portcullis"}, True, False),
        ({"kind": "portcullis", "open": True}, True, True),
        ({"secret": True, "open": True}, False, False),
    ],
)
def test_what_each_door_lets_through(door, seen, walked):
    terrain = terrain_of([(15, 0), (16, 0)], doors=[Door(((15, 0), EAST), **door)])
    assert sight.adjacent(terrain, (16, 0), (15, 0)) is seen
    assert terrain.can_step((16, 0), (15, 0)) is walked


def test_the_square_that_a_secret_door_fills_is_rock():
    door = Door(((1, 0), WEST), secret=True, fills_square=True)
    assert sight.field_of_view(terrain_of(rectangle((0, 0), (2, 0)), doors=[door]), (2, 0)) == {
        (2, 0)
    }


def test_a_diagonal_is_one_step_but_not_past_the_end_of_a_wall():
    room = rectangle((0, 0), (4, 4))
    assert grid.reach(terrain_of(room), (0, 0), 4)[4, 4] == 4
    walled = terrain_of(room, [((1, 0), WEST)])
    assert grid.route(walled, (0, 0), (1, 0), 9) == [(0, 1), (1, 1), (1, 0)]
    assert grid.route(walled, (0, 0), (1, 0), 2) is None
    assert not sight.adjacent(walled, (0, 0), (1, 0))


def test_nobody_passes_a_foe_or_leaves_the_squares_allowed():
    corridor = terrain_of(rectangle((0, 0), (5, 0)))
    assert list(grid.reach(corridor, (0, 0), 9, foes={(2, 0)})) == [(0, 0), (1, 0)]
    assert list(grid.reach(corridor, (3, 0), 9, allowed={(4, 0)})) == [(3, 0), (4, 0)]
    assert grid.route(corridor, (2, 0), {(0, 0), (5, 0)}, 9) == [(1, 0), (0, 0)]


def test_free_squares_are_the_nearest_that_nobody_stands_on():
    corridor = terrain_of(rectangle((0, 0), (3, 0)))
    assert grid.free_squares(corridor, (0, 0), 9, {(1, 0)}) == [(0, 0), (2, 0), (3, 0)]


def test_a_doorway_takes_every_edge_that_it_overlaps():
    assert grid.edges_overlapped((5, 1.5), (5, 2.5)) == [((5, 1), WEST), ((5, 2), WEST)]
    assert grid.edges_overlapped((3, 4), (4.001, 4)) == [((3, 4), NORTH)]
    assert grid.edges_overlapped((2.9, 4.1), (3.1, 4.4)) == [((3, 4), WEST)]
