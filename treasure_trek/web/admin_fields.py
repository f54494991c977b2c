"""Django's admin passes a few fields to the database unchecked, trusting staff not to tamper."""

import re
from collections.abc import Callable
from typing import Any

from django.core.exceptions import BadRequest, RequestDataTooBig
from django.http import HttpRequest, HttpResponse

# A list copies its query string into the link of every row, filter and column.
LONGEST_QUERY = 8_000
_SHAPES = {
    "_selected_action": re.compile(r"[0-9]{1,18}"),
    "_to_field": re.compile(r"\w{1,80}"),
    "term": re.compile(r"[^\0]*"),
}


class AdminFieldsMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self._get_response(request)

    def process_view(self, request: HttpRequest, *route: Any) -> None:
        if not (request.resolver_match and request.resolver_match.app_name == "admin"):
            return
        if len(request.META.get("QUERY_STRING", "")) > LONGEST_QUERY:
            raise RequestDataTooBig("The query string is too long.")
        for name, shape in _SHAPES.items():
            if not all(
                map(shape.fullmatch, request.GET.getlist(name) + request.POST.getlist(name))
            ):
                raise BadRequest(f"The admin's own pages send no such {name}.")
