from django.http import HttpResponse
from django.urls import path

from campaigns.views.pages import reused_page
from campaigns.views.request import Request
from campaigns.views.seating import page_view
from campaigns.views.slots import Tab, add_tab
from characters.views.pages import character_context


@page_view
def sheet(request: Request, character_id: int) -> HttpResponse:
    seat = request.seat
    return reused_page(
        request, "characters/sheet.html", lambda: character_context(seat, character_id)
    )


character_urls = [path("", sheet, name="sheet")]
add_tab("character", Tab(10, "Sheet", "sheet", "scroll-text"))
