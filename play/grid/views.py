from django import forms
from django.http import HttpResponseBase

from campaigns.log.panels import latest_lines
from campaigns.pages import (
    Page,
    Request,
    action_view,
    cached_page,
    cleaned,
    page_view,
    referee_action,
    submit,
)
from maps.forms import SquaresForm
from maps.panels import board, referee_tools
from play.combat.panels import on_screen as fight_on_screen
from play.grid import actions, panels
from play.grid.closing import CloseIn
from play.grid.scene import scene_of
from play.paper.panels import all_that_is_due
from play.screen.panels import desk
from play.time.panels import time_controls
from rules.engine.grid import Square
from rules.engine.money import parse_whole
from rules.fields import WholeField
from web.addresses import url

# Any more would push the room's text off a laptop's screen.
LOG_LINES = 1


class CallerForm(forms.Form):
    character_id = WholeField(1, required=False)


@page_view
@cached_page
def grid(request: Request) -> Page:
    scope = request.scope
    if (scene := scene_of(scope)) is None:
        return Page("play/grid/no_map.html", {})
    tokens, targets = (_ids(request.GET.getlist(name)) for name in ("token", "target"))
    selection = panels.Selection(tokens, next(iter(targets), None))
    context = {
        "board": board(scope, scene.map, scope.party, selection),
        "controls": panels.controls(scope, selection),
    }
    if not scope.is_referee:
        return Page("play/grid/for_players.html", context | {"turns": panels.own_turns(scope)})
    context |= {
        "desk": desk(scope, time_controls(scope)),
        "fight": fight_on_screen(scope),
        "log": latest_lines(scope, LOG_LINES),
        "paper": all_that_is_due(scope),
        "tools": referee_tools(scope, scene.map),
        "extras": panels.referees_extras(scope),
        "turn_offer": panels.turn_offer(scope),
    }
    return Page("play/grid/for_referee.html", context)


def _ids(values: list[str]) -> tuple[int, ...]:
    return tuple(int(each) for each in values if each.isdecimal() and len(each) < 19)


@page_view
@cached_page
def television(request: Request) -> Page:
    scope, scene = request.scope, scene_of(request.scope)
    drawn = scene and board(scope, scene.map, scope.party, panels.Selection(), True, False)
    return Page("play/grid/television.html", {"board": drawn})


def _square(request: Request) -> Square:
    square: Square = cleaned(SquaresForm(request.POST))["squares"][0]
    return square


def _tokens(request: Request) -> tuple[int, ...]:
    return tuple(parse_whole(each) for each in request.POST.getlist("token"))


def _with_nothing_picked(request: Request) -> str:
    return url("grid", request.scope.campaign.id)


@action_view
def walk(request: Request, character_id: int) -> HttpResponseBase:
    action = actions.Walk(character_id, _square(request))
    return submit(request, action, to=_with_nothing_picked(request))


@action_view
def march(request: Request) -> HttpResponseBase:
    return submit(request, actions.March(_square(request)))


@referee_action
def place_tokens(request: Request) -> HttpResponseBase:
    action = actions.PlaceTokens(_tokens(request), _square(request))
    return submit(request, action, to=_with_nothing_picked(request))


@referee_action
def hide_tokens(request: Request) -> HttpResponseBase:
    action = actions.HideTokens(_tokens(request), hidden="show" not in request.POST)
    return submit(request, action, to=_with_nothing_picked(request))


@referee_action
def remove_tokens(request: Request) -> HttpResponseBase:
    return submit(request, actions.RemoveTokens(_tokens(request)), to=_with_nothing_picked(request))


@referee_action
def name_caller(request: Request) -> HttpResponseBase:
    return submit(request, actions.NameCaller(**cleaned(CallerForm(request.POST))))


@referee_action
def open_grid(request: Request) -> HttpResponseBase:
    return submit(request, actions.OpenGrid(), to=_with_nothing_picked(request))


@referee_action
def close_in(request: Request, group_id: int) -> HttpResponseBase:
    return submit(request, CloseIn(group_id))
