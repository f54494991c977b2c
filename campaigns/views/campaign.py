from django.http import HttpResponse
from django.urls import path

from campaigns.views.pages import page
from campaigns.views.request import Request
from campaigns.views.seating import page_view
from campaigns.views.slots import Tab, add_tab


@page_view
def campaign(request: Request) -> HttpResponse:
    return page(request, "campaigns/campaign.html")


campaign_urls = [path("", campaign, name="campaign")]
add_tab("campaign", Tab(70, "Campaign", "campaign", "castle"))
