"""Pages are rendered with nothing of the request's own in them, so that they can be reused.

Templates leave HTML comments as markers, which escaped text cannot forge.
"""

from collections.abc import Mapping
from secrets import token_urlsafe

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token

from treasure_trek.web.templating import render_template
from treasure_trek.web.toasts import toasts_html

_GUARD = b"<!--guard-->"
_HEADERS = {"Cache-Control": "private, no-cache", "Vary": "HX-Request"}
_COLOR_SCHEMES = {"light": "only light", "dark": "dark"}


class PageResponse(HttpResponse):
    """A page that the browser can morph into the one it shows."""


def is_htmx(request: HttpRequest) -> bool:
    return request.META.get("HTTP_HX_REQUEST") == "true"


def render_page(
    request: HttpRequest,
    template: str,
    context: Mapping[str, object] | None = None,
    status: int = 200,
) -> HttpResponse:
    return page_response(request, page_html(request, template, context), status)


def page_html(
    request: HttpRequest, template: str, context: Mapping[str, object] | None = None
) -> str:
    """HTML that depends on the context, the address, `is_htmx`, and being logged in or staff."""
    frame = {
        "fragment": is_htmx(request),
        "logged_in": request.user.is_authenticated,
        "staff": request.user.is_staff,
        "here": request.path,
        "route": request.resolver_match and request.resolver_match.url_name,
        "query": request.GET,
    }
    return render_template(template, {**frame, **(context or {})})


def page_response(request: HttpRequest, html: str, status: int = 200) -> HttpResponse:
    """Fills in the markers of `page_html`."""
    body = html.encode()
    if not is_htmx(request):
        body = body.replace(b"<!--theme-->", _theme(request).encode(), 1)
    before, toasts, after = body.rpartition(b"<!--toasts-->")
    if toasts:
        body = before + toasts_html(request).encode() + after
    if _GUARD in body:
        body = body.replace(_GUARD, _guard(request).encode())
    return PageResponse(body, status=status, headers=_HEADERS)


def _guard(request: HttpRequest) -> str:
    return (
        f'<input type="hidden" name="csrfmiddlewaretoken" value="{get_token(request)}">'
        f'<input type="hidden" name="key" value="{token_urlsafe(16)}">'
    )


def _theme(request: HttpRequest) -> str:
    scheme = _COLOR_SCHEMES.get(request.COOKIES.get("theme", ""), "light dark")
    return f'<meta name="color-scheme" content="{scheme}">'
