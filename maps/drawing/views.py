"""The Referee's list of maps, and the page for drawing one."""

from django.http import HttpResponseBase

from campaigns.ordering import OrderForm, in_order
from campaigns.pages import (
    Page,
    Request,
    cached_page,
    cleaned,
    referee_action,
    referee_page,
    submit,
)
from maps.drawing.actions import ChangeMap, DeleteMap, Draw, NewMap, OrderMaps, SetStart
from maps.forms import MapForm, SquaresForm
from maps.importing.files import MOST_BYTES, TOO_LARGE
from maps.models import Map, PartyMap
from maps.panels import board, drawing_overlay, page_of_new_map, referee_tools
from rules.engine.drawing import Tool
from rules.engine.refusal import Refusal
from web.addresses import url


@referee_page
@cached_page
def maps(request: Request) -> Page:
    scope = request.scope
    on = {row.party_id: row.map_id for row in scope.rows(PartyMap)}
    listed = [
        (map, [party for party in scope.parties if on.get(party.id) == map.id])
        for map in in_order(scope.rows(Map))
    ]
    return Page(
        "maps/drawing/list.html",
        {
            "maps": listed,
            "names": [(map.id, map.name) for map, _ in listed],
            "most_bytes": MOST_BYTES,
            "too_large": TOO_LARGE,
        },
    )


@referee_action
def order_maps(request: Request) -> HttpResponseBase:
    return submit(request, OrderMaps(**cleaned(OrderForm(request.POST))))


@referee_page
@cached_page
def map_page(request: Request, map_id: int) -> Page:
    scope = request.scope
    map = scope.get(Map, map_id)
    context = {
        "map": map,
        "board": board(scope, map, scope.party, drawing_overlay),
        "fog_tools": referee_tools(scope, map) if request.GET.get("tools") == "fog" else "",
        "in_use": bool(scope.rows(PartyMap, party_id=scope.party_id, map_id=map.id)),
    }
    return Page("maps/drawing/page.html", context)


@referee_action
def new_map(request: Request) -> HttpResponseBase:
    data = cleaned(MapForm(request.POST))
    action = NewMap(data["name"], data["width"], data["height"], outdoors=data["lit"])
    return submit(request, action, to=page_of_new_map)


@referee_action
def draw_on_map(request: Request, map_id: int) -> HttpResponseBase:
    tool = request.POST.get("tool", "")
    if tool not in (*Tool, "start"):
        raise Refusal("Choose a tool first.")
    a, b = cleaned(SquaresForm(request.POST))["squares"]
    return submit(
        request, SetStart(map_id, a) if tool == "start" else Draw(map_id, Tool(tool), a, b)
    )


@referee_action
def change_map(request: Request, map_id: int) -> HttpResponseBase:
    return submit(request, ChangeMap(map_id, **cleaned(MapForm(request.POST))))


@referee_action
def delete_map(request: Request, map_id: int) -> HttpResponseBase:
    return submit(request, DeleteMap(map_id), to=url("maps", request.scope.campaign.id))
