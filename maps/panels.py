"""The map as SVG. Each patch is a panel of its own, so a move sends only those whose fog moved.

A new panel is sent with all of its parent. So patches lie in regions, which are always there.
"""

from collections.abc import Callable, Iterable
from functools import reduce
from operator import or_
from typing import NamedTuple

from markupsafe import Markup

from campaigns.models import Entry, Party
from campaigns.panels import Context, panel
from campaigns.scope import CampaignScope
from maps.ink import area, ink
from maps.models import Map, Patch
from maps.queries import floor_among, memory_of, terrain_of
from maps.sight.fog import version_of
from rules.engine.grid import LONGEST_SIDE, PATCH, Square, corner_of
from rules.engine.squares import Squares
from web.addresses import url

_EVERY_SQUARE = (1 << PATCH**2) - 1
# In squares.
_REGION = 4 * PATCH
_REGIONS_ACROSS = LONGEST_SIDE // _REGION
# A patch's number, a bit for each square to draw, and a party's memory of its doors.
Known = tuple[int, int, int | None]


class Drawing(NamedTuple):
    extent: Markup
    rock: Markup
    regions: list[Markup]
    pictured: bool
    is_empty: bool


def drawing(scope: CampaignScope, map: Map, party: Party | None, *, tight: bool = False) -> Drawing:
    """What a party has seen, or with no party all of it.

    The whole is as large as the map, or if it is to be `tight`, as its floor.
    """
    doors: dict[int, int] = {}
    if party is None:
        scope.require_referee()
        known = {patch.number: _EVERY_SQUARE for patch in scope.rows(Patch, map_id=map.id)}
        shown = Squares([(0, 0), (map.width - 1, map.height - 1)])
        if tight:
            terrain = terrain_of(scope, map, with_secrets=True)
            shown = reduce(or_, (floor_among(terrain, *each) for each in known.items()), Squares())
    else:
        memory = memory_of(scope, party, map)
        known, doors, shown = memory.bits, memory.open_doors, Squares.in_patches(memory.bits)
    regions = [
        _region(scope, map, party and party.id, n, tuple((p, known[p], doors.get(p)) for p in held))
        for n, held in enumerate(_by_region(known))
    ]
    rock = Markup() if map.pictured else _rock(scope, tuple(known))
    return Drawing(_extent(scope, shown.bounds()), rock, regions, map.pictured, not known)


def _by_region(patches: Iterable[int]) -> list[list[int]]:
    """Every region that a map could have, so that their number tells nothing of its size."""
    regions: list[list[int]] = [[] for _ in range(_REGIONS_ACROSS**2)]
    for number in patches:
        x, y = corner_of(number)
        regions[y // _REGION * _REGIONS_ACROSS + x // _REGION].append(number)
    return regions


@panel("maps/extent.html", cached=True)
def _extent(scope: CampaignScope, bounds: tuple[Square, Square]) -> Context:
    (left, top), (right, bottom) = bounds
    return {"box": (left - 1, top - 1, right - left + 3, bottom - top + 3)}


@panel("maps/rock.html", cached=True)
def _rock(scope: CampaignScope, patches: tuple[int, ...]) -> Context:
    return {"patches": patches}


@panel("maps/region.html", cached=True)
def _region(
    scope: CampaignScope, map: Map, party_id: int | None, number: int, patches: tuple[Known, ...]
) -> Context:
    return {"number": number, "patches": [_patch(scope, map, party_id, *each) for each in patches]}


@panel("maps/patch.html", cached=True)
def _patch(
    scope: CampaignScope,
    map: Map,
    party_id: int | None,
    number: int,
    bits: int,
    open_doors: int | None,
) -> Context:
    terrain = terrain_of(scope, map, with_secrets=party_id is None)
    floor, picture = floor_among(terrain, number, bits), ""
    if map.pictured and party_id is None:
        picture = url("whole_tile", map.campaign_id, map.id, number)
    elif map.pictured and party_id and floor:
        address = url("seen_tile", map.campaign_id, map.id, party_id, number)
        picture = f"{address}?v={version_of(floor)}"
    return {
        "number": number,
        "corner": corner_of(number),
        "side": PATCH,
        "ink": ink(terrain, floor, open_doors),
        "picture": picture,
        "with_secrets": party_id is None,
    }


@panel("maps/board.html", cached=True)
def board(
    scope: CampaignScope,
    map: Map,
    party: Party,
    overlay: Callable[[CampaignScope, Map, Party, bool], Markup],
    for_players: bool = False,
    controls: bool = True,
) -> Context:
    """`overlay` gives a cached panel, an `<svg>` that lies on top and keeps its own secrets."""
    for_players = for_players or not scope.is_referee
    return {
        "map_id": map.id,
        "drawing": drawing(scope, map, party if for_players else None),
        "explored": "" if for_players else _explored(scope, map, party),
        "overlay": overlay(scope, map, party, for_players),
        "controls": controls,
    }


@panel("maps/explored.html", cached=True)
def _explored(scope: CampaignScope, map: Map, party: Party) -> Context:
    """Shows the Referee how far the party's knowledge goes."""
    known = memory_of(scope, party, map).bits
    regions = (tuple((n, known[n]) for n in held) for held in _by_region(known))
    return {"regions": [_explored_region(scope, *each) for each in enumerate(regions)]}


@panel("maps/explored_region.html", cached=True)
def _explored_region(
    scope: CampaignScope, number: int, patches: tuple[tuple[int, int], ...]
) -> Context:
    return {"number": number, "path": area(Squares.in_patches(dict(patches)))}


@panel("maps/drawing/overlay.html", cached=True)
def drawing_overlay(scope: CampaignScope, map: Map, party: Party, for_players: bool) -> Context:
    return {"map": map, "starts": terrain_of(scope, map).is_floor(map.start)}


@panel("maps/referee_tools.html")
def referee_tools(scope: CampaignScope, map: Map) -> Context | None:
    return {"map": map} if scope.is_referee else None


@panel("maps/library_link.html")
def library_link(scope: CampaignScope) -> Context | None:
    return {} if scope.is_referee else None


def page_of_new_map(entry: Entry) -> str:
    return url("map", entry.campaign_id, entry.created(Map)[0])
