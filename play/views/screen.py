from django.http import HttpResponse
from django.urls import path

from campaigns.views.pages import page
from campaigns.views.request import Request
from campaigns.views.seating import referee_page
from campaigns.views.slots import Tab, add_tab, for_referees
from characters.models import Character
from play.views.party import cards


@referee_page
def referee_screen(request: Request) -> HttpResponse:
    seat = request.seat
    party = [each for each in seat.rows(Character) if each.in_play]
    return page(request, "play/screen/page.html", {"cards": cards(seat, party)})


campaign_urls = [path("screen/", referee_screen, name="referee_screen")]
add_tab("campaign", Tab(10, "Screen", "referee_screen", "eye", for_referees))
