from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from campaigns.cache.store import remembered
from campaigns.models import Party
from campaigns.scope import CampaignScope
from characters.models import Character
from characters.queries import can_edit
from maps.models import Door, Map, PartyMap, Patch, Seen, Token
from rules.engine import grid
from rules.engine.grid import Contents, Square, Terrain
from rules.engine.squares import Squares, squares_where

# Patches are read in blocks of this many squares each way, which spares most moves a second query.
_BLOCK = 3 * grid.PATCH


def map_of(scope: CampaignScope, party: Party) -> Map | None:
    found = scope.rows(PartyMap, party_id=party.id)
    return scope.get(Map, found[0].map_id) if found else None


def party_to_show(scope: CampaignScope, party_id: int) -> Party | None:
    """The party, if this member may see what it has seen."""
    mine = (c.party_id for c in scope.rows(Character) if can_edit(scope, c))
    allowed = scope.is_referee or party_id == scope.party_id or party_id in mine
    return scope.find(Party, party_id) if allowed else None


def terrain_of(scope: CampaignScope, map: Map, *, with_secrets: bool = False) -> Terrain:
    """It keeps what it has read, so make another once a door or the drawing has changed."""
    read: dict[int, Contents] = {}

    def fetch(number: int) -> Contents:
        if number not in read:
            block = _block_around(number)
            key = ("terrain", map.id, block[0])
            read.update(remembered(scope.campaign, key, lambda: _contents(scope, map, block)))
        return read[number]

    return Terrain(fetch, lit=map.lit, partly_lit=map.lit_squares > 0, with_secrets=with_secrets)


def _contents(scope: CampaignScope, map: Map, block: tuple[int, ...]) -> dict[int, Contents]:
    patches, doors = scope.rows(Patch, map_id=map.id, number=block), defaultdict(list)
    for door in scope.rows(Door, patch_id=tuple(p.id for p in patches)) if patches else ():
        doors[door.patch_id].append(door.as_rule())
    drawn = {p.number: (bytes.fromhex(p.cells), tuple(doors[p.id])) for p in patches}
    return {number: drawn.get(number, (grid.SOLID_ROCK, ())) for number in block}


@cache
def _block_around(number: int) -> tuple[int, ...]:
    xs, ys = (
        range(at := each // _BLOCK * _BLOCK, min(at + _BLOCK, grid.LONGEST_SIDE), grid.PATCH)
        for each in grid.corner_of(number)
    )
    return tuple(grid.patch_of((x, y)) for y in ys for x in xs)


def doors_by_edge(scope: CampaignScope, map: Map) -> dict[grid.Edge, Door]:
    """From both sides, secret ones too."""
    doors = scope.rows(Door, map_id=map.id)
    return {edge: door for door in doors for edge in (door.edge, grid.from_behind(door.edge))}


def tokens_on(scope: CampaignScope, map: Map) -> list[Token]:
    return scope.rows(Token, map_id=map.id)


def tokens_among(scope: CampaignScope, map: Map, squares: Collection[Square]) -> list[Token]:
    """Those on these squares, without reading the rest of the map's."""
    if not squares:
        return []
    xs, ys = (tuple(sorted(set(each))) for each in zip(*squares, strict=True))
    return [t for t in scope.rows(Token, map_id=map.id, x=xs, y=ys) if t.square in squares]


def bit_of(square: Square) -> int:
    return 1 << grid.place_in_patch(square)


def bit_of_edge(edge: grid.Edge) -> int:
    return edge[1] << 4 * grid.place_in_patch(edge[0])


def is_floor(cell: int) -> int:
    return cell & grid.GROUND


def floor_among(terrain: Terrain, patch: int, bits: int) -> Squares:
    """The floor of a patch whose bits are set."""
    return squares_where(terrain, Squares.in_patches({patch: bits}), is_floor)


@dataclass(frozen=True)
class Memory:
    """The floor squares that a party has seen."""

    terrain: Terrain
    # By patch number.
    bits: dict[int, int]
    open_doors: dict[int, int]

    def __contains__(self, square: Any) -> bool:
        known = self.bits.get(grid.patch_of(square), 0) & bit_of(square)
        return bool(known) and self.terrain.is_floor(square)

    def __iter__(self) -> Iterator[Square]:
        for patch, bits in self.bits.items():
            yield from floor_among(self.terrain, patch, bits)

    def was_open(self, door: grid.Door) -> bool:
        """When it was last in sight."""
        return bool(self.open_doors.get(grid.patch_of(door.edge[0]), 0) & bit_of_edge(door.edge))


def memory_of(scope: CampaignScope, party: Party, map: Map) -> Memory:
    rows = scope.rows(Seen, party_id=party.id, map_id=map.id)
    bits = {row.number: known for row in rows if (known := int(row.squares, 16))}
    open_doors = {row.number: int(row.open_doors, 16) for row in rows}
    return Memory(terrain_of(scope, map), dict(sorted(bits.items())), open_doors)
