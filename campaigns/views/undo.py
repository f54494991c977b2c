from django.http import HttpResponseBase
from django.urls import path

from campaigns.actions.undo import Undo
from campaigns.views.acting import submit
from campaigns.views.request import Request
from campaigns.views.seating import action_view


@action_view
def undo(request: Request, entry_id: int) -> HttpResponseBase:
    return submit(request, Undo(entry_id))


campaign_urls = [path("history/<int:entry_id>/undo/", undo, name="undo")]
