import logging
import re
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.exceptions import BadRequest, MiddlewareNotUsed, RequestDataTooBig
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

View = Callable[[HttpRequest], HttpResponse]
COOKIE = "sent_to_https"
ADVICE = (
    "TREASURE_TREK_URL is an https address, but the proxy does not tell the app that requests "
    "come by HTTPS. The site's host must make it send the header X-Forwarded-Proto: https."
)
# A list copies its query string into the link of every row, filter and column.
LONGEST_QUERY = 8_000
_SHAPES = {
    "_selected_action": re.compile(r"[0-9]{1,18}"),
    "_to_field": re.compile(r"\w{1,80}"),
    "term": re.compile(r"[^\0]*"),
}


def content_security_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = settings.CONTENT_SECURITY_POLICY
        return response

    return middleware


# Ends the endless redirect behind a proxy that does not say when a request came by HTTPS.
def redirect_loop_middleware(get_response: View) -> View:
    if not settings.SECURE_SSL_REDIRECT:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.is_secure() or response.status_code != 301:
            return response
        # A browser sends a secure cookie back only by HTTPS, so it is there already.
        if COOKIE in request.COOKIES:
            logging.getLogger(__name__).warning(ADVICE)
            # Plain text, since a page's style sheet would hit the same redirect.
            return HttpResponseBadRequest(ADVICE, content_type="text/plain")
        response.set_cookie(COOKIE, "1", max_age=10, secure=True, httponly=True)
        add_never_cache_headers(response)
        return response

    return middleware


# Django's admin passes a few fields to the database unchecked, trusting staff not to tamper.
class AdminFieldsMiddleware(MiddlewareMixin):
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
