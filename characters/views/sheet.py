from collections.abc import Callable

from django.http import HttpResponse, HttpResponseRedirect
from django.urls import path
from markupsafe import Markup

from campaigns import topics
from campaigns.seat import Seat
from campaigns.views.pages import page, piece, reused_page
from campaigns.views.request import Request
from campaigns.views.reuse import reused
from campaigns.views.seating import page_view
from campaigns.views.slots import Context, Tab, add_tab
from characters.daily import used_today
from characters.models import Character
from characters.sheets import effects_of, played_by
from characters.views.pages import character_context
from treasure_trek.web.addresses import url

# The models that no steady part reads, beyond what its version names of its own character.
_PASSING = {
    *(f"characters.{name}" for name in ("character", "setback", "dailyuse", "lock")),
    *(f"characters.{name}" for name in ("knownspell", "preparedspell")),
    *(f"play.{name}" for name in ("roll", "call", "answer", "claim", "incomingattack")),
}


@page_view
def sheet(request: Request, character_id: int) -> HttpResponse:
    return reused_page(
        request, "characters/sheet.html", lambda: _context(request.seat, character_id)
    )


def _context(seat: Seat, character_id: int) -> Context:
    character = seat.get(Character, character_id)
    context = character_context(seat, character_id)
    return {
        **context,
        "steady": _steady_parts(seat, context),
        "effects": effects_of(seat, character),
        "spent": used_today(seat, character),
    }


def _steady_parts(seat: Seat, context: Context) -> Callable[..., Markup]:
    character, campaign = context["character"], seat.campaign
    own = (context["sheet"].character, character.banked_exp, character.status, character.hp > 0)
    stamps = [each for each in campaign.row_stamps.items() if each[0] not in _PASSING]
    calm = [each for each in stamps if not each[0].startswith("play.")]

    def steady(template: str, *, in_fights: bool) -> Markup:
        """A part that shows no one's HP, gold or rolls, which are most of what changes at a table.

        `in_fights` is whether it shows anything of the party's play, such as a monster to attack.
        """
        version = (own, campaign.stamps.get(topics.CAMPAIGN), tuple(stamps if in_fights else calm))
        what = (template, character.id, seat.is_referee, context["editable"])
        return Markup(reused(seat, what, version, lambda: piece(seat, template, context)))

    return steady


@page_view
def my_sheet(request: Request) -> HttpResponse:
    """Straight to a player's sheet, if they have just the one."""
    seat = request.seat
    mine = played_by(seat)
    if len(mine) == 1:
        return HttpResponseRedirect(url("sheet", seat.campaign.id, mine[0].id))
    return page(request, "characters/mine.html", {"characters": mine})


character_urls = [path("", sheet, name="sheet")]
campaign_urls = [path("characters/", my_sheet, name="my_sheet")]
add_tab("character", Tab(10, "Sheet", "sheet", "scroll-text"))
add_tab("campaign", Tab(10, "My sheet", "my_sheet", "user", lambda seat: not seat.is_referee))
