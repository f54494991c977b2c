from django.http import HttpResponse
from django.urls import path

from campaigns.views.pages import reused_page
from campaigns.views.request import Request
from campaigns.views.seating import page_view
from campaigns.views.slots import Tab, add_tab


@page_view
def party(request: Request) -> HttpResponse:
    return reused_page(request, "play/party.html", dict)


campaign_urls = [path("party/", party, name="party")]
add_tab("campaign", Tab(20, "Party", "party", "users"))
