from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from accounts.models import User
from campaigns.seat import Seat


class Request(HttpRequest):
    """The type of a request inside a campaign."""

    user: User
    htmx: HtmxDetails
    seat: Seat
