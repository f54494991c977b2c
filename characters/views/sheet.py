from django.http import HttpResponse, HttpResponseRedirect
from django.urls import path

from campaigns.seat import Seat
from campaigns.views.pages import page, reused_page
from campaigns.views.request import Request
from campaigns.views.seating import page_view
from campaigns.views.slots import Context, Tab, add_tab
from characters.daily import used_today
from characters.models import Character
from characters.sheets import effects_of, plays
from characters.views.pages import character_context
from treasure_trek.web.addresses import url


@page_view
def sheet(request: Request, character_id: int) -> HttpResponse:
    return reused_page(
        request, "characters/sheet.html", lambda: _context(request.seat, character_id)
    )


def _context(seat: Seat, character_id: int) -> Context:
    character = seat.get(Character, character_id)
    return {
        **character_context(seat, character_id),
        "effects": effects_of(seat, character),
        "spent": used_today(seat, character),
    }


@page_view
def my_sheet(request: Request) -> HttpResponse:
    """Straight to a player's sheet, if they have just the one."""
    seat = request.seat
    mine = [each for each in seat.rows(Character) if each.in_play and plays(seat, each)]
    if len(mine) == 1:
        return HttpResponseRedirect(url("sheet", seat.campaign.id, mine[0].id))
    return page(request, "characters/mine.html", {"characters": mine})


character_urls = [path("", sheet, name="sheet")]
campaign_urls = [path("characters/", my_sheet, name="my_sheet")]
add_tab("character", Tab(10, "Sheet", "sheet", "scroll-text"))
add_tab("campaign", Tab(10, "My sheet", "my_sheet", "user", lambda seat: not seat.is_referee))
