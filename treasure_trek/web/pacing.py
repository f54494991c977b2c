from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse

from accounts import pace
from accounts.throttling import client_address
from treasure_trek.web.replies import refuse

View = Callable[..., HttpResponse]


class PacingMiddleware:
    """Holds every posted form to its sender's allowance."""

    def __init__(self, get_response: View) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self._get_response(request)

    def process_view(self, request: HttpRequest, view: View, *route: Any) -> HttpResponse | None:
        # The API learns who is asking from a token, and spends the allowance then.
        if request.method != "POST" or request.path.startswith("/api/"):
            return None
        if request.user.is_authenticated:
            wait = pace.BY_USER.spend(request.user.pk)
        else:
            wait = pace.BY_ADDRESS.spend(client_address(request))
        if not wait:
            return None
        response = refuse(request, pace.too_fast(wait), status=429)
        response["Retry-After"] = str(wait)
        return response
