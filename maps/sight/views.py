"""Showing a map to a party: its picture, its printed copy, and the Referee's tools in play."""

from collections.abc import Callable

from django.http import Http404, HttpResponse, HttpResponseBase

from campaigns.pages import Request, cleaned, page, page_view, referee_action, referee_page, submit
from campaigns.pictures.store import CACHED_FOR_A_YEAR, picture_data, picture_response
from campaigns.write import Action
from maps.forms import SquaresForm
from maps.models import Map, Patch
from maps.panels import drawing
from maps.queries import floor_among, map_of, memory_of, party_to_show
from maps.sight.actions import Cover, LeaveMap, Point, Reveal, ShowMap, UseDoor
from maps.sight.fog import fogged, version_of
from rules.engine.refusal import Refusal
from web.addresses import url

_TOOLS: dict[str, Callable[..., Action]] = {
    "door": UseDoor,
    "reveal": Reveal,
    "cover": Cover,
    "point": Point,
}


@referee_action
def show_map(request: Request, map_id: int) -> HttpResponseBase:
    return submit(request, ShowMap(map_id), to=url("grid", request.scope.campaign.id))


@referee_action
def leave_map(request: Request, map_id: int) -> HttpResponseBase:
    return submit(request, LeaveMap(map_id))


@referee_action
def use_map_tool(request: Request, map_id: int) -> HttpResponseBase:
    if (action := _TOOLS.get(request.POST.get("tool", ""))) is None:
        raise Refusal("Choose Door, Point, Reveal or Cover first.")
    return submit(request, action(map_id, *cleaned(SquaresForm(request.POST))["squares"]))


@referee_page
def whole_tile(request: Request, map_id: int, number: int) -> HttpResponse:
    for patch in request.scope.rows(Patch, map_id=map_id, number=number):
        return picture_response(request.scope, patch.picture)
    raise Http404


@page_view
def seen_tile(request: Request, map_id: int, party_id: int, number: int) -> HttpResponse:
    scope = request.scope
    party, map = party_to_show(scope, party_id), scope.find(Map, map_id)
    memory = memory_of(scope, party, map) if party and map else None
    # One answer for all that is unseen, whether or not it is there.
    if not memory or not (seen := floor_among(memory.terrain, number, memory.bits.get(number, 0))):
        raise Http404
    [patch] = scope.rows(Patch, map_id=map_id, number=number)
    if (tile := picture_data(scope, patch.picture)) is None:
        raise Http404
    current = request.GET.get("v") == version_of(seen)
    headers = CACHED_FOR_A_YEAR if current else {"Cache-Control": "no-store"}
    return HttpResponse(fogged(tile, number, seen), content_type="image/jpeg", headers=headers)


@page_view
def print_seen_map(request: Request) -> HttpResponse:
    scope = request.scope
    map = map_of(scope, scope.party)
    context = {"map": map, "drawing": map and drawing(scope, map, scope.party)}
    return page(request, "maps/print.html", context | {"for_players": True})


@referee_page
def print_map(request: Request, map_id: int) -> HttpResponse:
    map = request.scope.get(Map, map_id)
    context = {"map": map, "drawing": drawing(request.scope, map, None, tight=True)}
    return page(request, "maps/print.html", context | {"for_players": False})
