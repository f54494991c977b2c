"""The clock, rests, the party's light, and whether it is in town."""

from collections.abc import Sequence

from django import forms
from django.http import HttpResponseBase
from django.urls import path
from markupsafe import Markup

from campaigns.seat import Seat
from campaigns.views.acting import cleaned, submit
from campaigns.views.pages import piece
from campaigns.views.request import Request
from campaigns.views.reuse import reused
from campaigns.views.seating import referee_action
from campaigns.views.slots import Context, panel
from characters.gear.light import has_light, light_just_failed, who_sees_in_the_dark
from characters.models import Character
from characters.sheets import preload
from play.actions.time import MoveClock, Rest
from play.actions.travel import SetAwayFromTown, SetMountsLeftBehind
from play.sessions.current import present
from play.time.provisions import rations_by_character
from play.views.party import reused_for_each
from rules.engine.clock import format_clock
from rules.engine.wording import listed
from rules.fields import DiceField, SpanField

_LIGHT, _FOOD = "light", "food"


class SpanForm(forms.Form):
    seconds = SpanField()


class RestForm(SpanForm):
    healing = DiceField(required=False)
    rations = forms.BooleanField(required=False)
    lights_out = forms.BooleanField(required=False)

    def clean_healing(self) -> str:
        return "" if self.cleaned_data["healing"] == "0" else str(self.cleaned_data["healing"])


@referee_action
def move_clock(request: Request) -> HttpResponseBase:
    return submit(request, MoveClock(**cleaned(SpanForm(request.POST))))


@referee_action
def rest(request: Request) -> HttpResponseBase:
    return submit(request, Rest(**cleaned(RestForm(request.POST))))


@referee_action
def set_away(request: Request) -> HttpResponseBase:
    return submit(request, SetAwayFromTown(bool(request.POST.get("on"))))


@referee_action
def set_mounts_left(request: Request) -> HttpResponseBase:
    return submit(request, SetMountsLeftBehind(bool(request.POST.get("on"))))


def time_panel(seat: Seat) -> Markup:
    here, campaign = present(seat), seat.campaign
    supplies = dict(zip(here, reused_for_each(seat, "supplies", here, _supplies), strict=True))
    lit = [each.name for each in here if _LIGHT in supplies[each]]
    fixed = {
        "resting": tuple((each.id, each.name) for each in here),
        "hungry": listed([each.name for each in here if _FOOD not in supplies[each]]),
        "any_light": bool(lit),
        "away": campaign.away_from_town,
        "mounts_left": campaign.mounts_left_behind,
    }
    controls = reused(
        seat, "time", tuple(fixed.values()), lambda: piece(seat, "play/time/controls.html", fixed)
    )
    context = {
        "now": format_clock(campaign.clock),
        "light": f"Light: {listed(lit)}." if lit else f"No light. {who_sees_in_the_dark(here)}",
        "controls": Markup(controls),
    }
    return piece(seat, "play/time/panel.html", context)


def _supplies(seat: Seat, characters: Sequence[Character]) -> list[str]:
    """What each has, as words that can be kept so that only a changed character's gear is read."""
    preload(seat, characters)
    return [
        f"{_LIGHT * has_light(seat, each)} {_FOOD * bool(bundles)}"
        for each, bundles in rations_by_character(seat, characters).items()
    ]


@panel("masthead", "play/time/clock.html", order=10)
def clock(seat: Seat) -> Context:
    return {"now": format_clock(seat.campaign.clock)}


@panel("banner", "play/time/away.html", order=50)
def away(seat: Seat) -> Context | None:
    campaign = seat.campaign
    return (
        {}
        if not seat.is_referee and (campaign.away_from_town or campaign.mounts_left_behind)
        else None
    )


@panel("party.top", "play/time/darkness.html", order=8)
@panel("screen.top", "play/time/darkness.html", order=3)
def darkness(seat: Seat) -> Context | None:
    if not any(light_just_failed(seat, each) for each in seat.rows(Character)):
        return None
    here = present(seat)
    if any(_LIGHT in each for each in reused_for_each(seat, "supplies", here, _supplies)):
        return None
    return {"seeing": who_sees_in_the_dark(here)}


campaign_urls = [
    path("time/", move_clock, name="move_clock"),
    path("time/rest/", rest, name="rest"),
    path("away/", set_away, name="set_away"),
    path("mounts-left/", set_mounts_left, name="set_mounts_left"),
]
