from django.http import HttpRequest

from accounts.models import User
from campaigns.seat import Seat


class Request(HttpRequest):
    """The type of a request inside a campaign."""

    user: User
    seat: Seat
