from django.http import HttpResponse, JsonResponse
from django.urls import path

from campaigns.live.permit import permit_for
from campaigns.views.request import Request
from campaigns.views.seating import page_view


@page_view
def live(request: Request) -> HttpResponse:
    """Says what this request's event stream may hear. `campaigns.live` serves the stream."""
    return JsonResponse(vars(permit_for(request.user.pk, request.seat)))


campaign_urls = [path("live/", live, name="live")]
