"""Sets of squares that are quick to unite, store and draw, however many they hold."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from functools import cache, reduce
from operator import or_

from rules.engine import grid
from rules.engine.grid import LONGEST_SIDE, PATCH, Door, Square, Terrain

_A_PATCH_HIGH = (1 << PATCH) - 1
_EVERY_ROW = (1 << LONGEST_SIDE) - 1


class Squares(Set[Square]):
    """Each column is a number, with a bit for each row."""

    def __init__(self, squares: Iterable[Square] = ()) -> None:
        self.columns: dict[int, int] = {}
        for x, y in squares:
            self.columns[x] = self.columns.get(x, 0) | 1 << y

    @staticmethod
    def in_columns(columns: Mapping[int, int]) -> "Squares":
        made = Squares()
        made.columns = {x: rows for x, rows in columns.items() if rows}
        return made

    @staticmethod
    def in_patches(patches: Mapping[int, int]) -> "Squares":
        """The reverse of `patches`."""
        columns: dict[int, int] = defaultdict(int)
        for number, bits in patches.items():
            x, y = grid.corner_of(number)
            for across in range(PATCH):
                columns[x + across] |= (bits >> across * PATCH & _A_PATCH_HIGH) << y
        return Squares.in_columns(columns)

    def patches(self) -> dict[int, int]:
        """By number, each with a bit at the `place_in_patch` of each square."""
        patches: dict[int, int] = defaultdict(int)
        for x, rows in self.columns.items():
            top = ((rows & -rows).bit_length() - 1) // PATCH * PATCH
            first, shift = grid.patch_of((x, 0)), x % PATCH * PATCH
            for y in range(top, rows.bit_length(), PATCH):
                if bits := rows >> y & _A_PATCH_HIGH:
                    patches[first + y // PATCH * grid.ACROSS] |= bits << shift
        return dict(patches)

    def __contains__(self, square: object) -> bool:
        assert isinstance(square, tuple)
        x, y = square
        return bool(y >= 0 and self.columns.get(x, 0) >> y & 1)

    def __iter__(self) -> Iterator[Square]:
        for x, rows in sorted(self.columns.items()):
            for top, end in _runs(rows):
                for y in range(top, end):
                    yield x, y

    def __len__(self) -> int:
        return sum(rows.bit_count() for rows in self.columns.values())

    def __bool__(self) -> bool:
        return bool(self.columns)

    def __or__(self, other: Set[Square]) -> "Squares":  # type: ignore[override]
        both = {x: rows | self.columns.get(x, 0) for x, rows in _columns(other).items()}
        return Squares.in_columns(self.columns | both)

    def __and__(self, other: Set[Square]) -> "Squares":
        theirs = _columns(other)
        return Squares.in_columns({x: n & theirs.get(x, 0) for x, n in self.columns.items()})

    def __sub__(self, other: Set[Square]) -> "Squares":
        theirs = _columns(other)
        return Squares.in_columns({x: n & ~theirs.get(x, 0) for x, n in self.columns.items()})

    def bounds(self) -> tuple[Square, Square]:
        """The top left and bottom right corners. With no squares, both are the origin."""
        xs, rows = self.columns or [0], reduce(or_, self.columns.values(), 0) or 1
        return (min(xs), (rows & -rows).bit_length() - 1), (max(xs), rows.bit_length() - 1)

    def inner(self) -> "Squares":
        """Those with another on all four sides."""
        at = self.columns.get
        return Squares.in_columns(
            {x: n & n << 1 & n >> 1 & at(x - 1, 0) & at(x + 1, 0) for x, n in self.columns.items()}
        )

    def widened(self) -> "Squares":
        """With all that share a side with one of them."""
        at, own = self.columns.get, self.columns or [0]
        return Squares.in_columns(
            {
                x: ((n := at(x, 0)) | n << 1 | n >> 1 | at(x - 1, 0) | at(x + 1, 0)) & _EVERY_ROW
                for x in range(max(min(own) - 1, 0), min(max(own) + 2, LONGEST_SIDE))
            }
        )

    def rectangles(self) -> Iterator[tuple[int, int, int, int]]:
        """Left, top, width and height. They cover each square once."""
        begun: dict[tuple[int, int], int] = {}
        at = self.columns.get
        for x in range(min(self.columns, default=0), max(self.columns, default=0) + 2):
            if at(x) != at(x - 1):
                ended = begun
                begun = {run: ended.pop(run, x) for run in _runs(at(x, 0))}
                for (top, end), left in ended.items():
                    yield left, top, x - left, end - top


def _columns(squares: Set[Square]) -> dict[int, int]:
    return (squares if isinstance(squares, Squares) else Squares(squares)).columns


def _runs(rows: int) -> Iterator[tuple[int, int]]:
    """The first row of each unbroken run, and the one after its last."""
    while rows:
        lowest = rows & -rows
        carried = rows + lowest
        yield lowest.bit_length() - 1, (carried & -carried).bit_length() - 1
        rows &= carried


def squares_where(terrain: Terrain, among: Squares, test: Callable[[int], object]) -> Squares:
    """Those whose byte passes a test. Its answers are kept, so it must be a named function."""
    digits, columns = _digits(test), {}
    for x, rows in among.columns.items():
        above, top = grid.place_of((x, -1)), (rows & -rows).bit_length() - 1
        upwards = terrain.line(slice(above + rows.bit_length(), above + top, -1))
        columns[x] = int(upwards.translate(digits), 2) << top & rows
    return Squares.in_columns(columns)


@cache
def _digits(test: Callable[[int], object]) -> bytes:
    return bytes(b"01"[bool(test(cell))] for cell in range(256))


def doors_beside(terrain: Terrain, squares: Squares) -> list[Door]:
    doors = (door for patch in squares.widened().patches() for door in terrain.patch(patch)[1])
    near = (d for d in doors if d.edge[0] in squares or grid.beyond(*d.edge) in squares)
    return [door for door in near if terrain.door(*door.edge)]
