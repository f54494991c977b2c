"""The two replies to a form: it was done, or it was refused."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import unquote, urljoin, urlsplit

from django.core.exceptions import PermissionDenied
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django_htmx.http import HttpResponseClientRedirect, push_url

from web.addresses import form_page, route_of
from web.pages import PageResponse, ShownDie, flash, is_htmx, render_page, render_template
from web.unsent import Unsent

Offer = tuple[str, str, str | int]  # a button's label, and the field that it adds
_MOST_REDIRECTS = 3


@dataclass(frozen=True)
class Problem:
    text: str
    field: str | None = None


def done(
    request: HttpRequest,
    message: str,
    *,
    undo_url: str | None = None,
    to: str | None = None,
    dice: Iterable[ShownDie] = (),
) -> HttpResponse:
    """Shows `to`, or else the page that the form was on, with the message if there is one."""
    if message:
        flash(request, message, undo_url, dice)
    shown = form_page(request)
    address = to or shown
    return revisit(request, address, shown) if is_htmx(request) else HttpResponseRedirect(address)


def refuse(
    request: HttpRequest,
    reason: BaseForm | str,
    field: str | None = None,
    *,
    offers: Sequence[Offer] = (),
    quote: str | None = None,
    status: int = 422,
) -> HttpResponse:
    """Says what is wrong and keeps what was typed. An offer sends the form again with a field."""
    form = reason if isinstance(reason, BaseForm) else None
    problems = _problems(form) if form is not None else [Problem(str(reason), field)]
    context = {"problems": problems, "offers": offers, "quote": quote}
    if is_htmx(request):
        return HttpResponse(render_template("web/problems.html", context), status=status)
    unsent = Unsent.of(request)
    resend = {"unsent": unsent, "fields": unsent.fields(form, [each.field for each in problems])}
    return render_page(request, "web/refused.html", context | resend, status)


def _problems(form: BaseForm) -> list[Problem]:
    return [
        Problem(str(text), form.add_prefix(name) if name in form.fields else None)
        for name, texts in form.errors.items()
        for text in texts
    ]


# Answers an action with the page that shows it, sparing the browser a second request.


def revisit(request: HttpRequest, address: str, shown: str) -> HttpResponse:
    """The page at `address`, or the nearest above it if the action has taken that away.

    `shown` is the address that the browser shows now.
    """
    for candidate in _upwards(address):
        try:
            if response := _follow(request, candidate, shown):
                return response
        except (Http404, PermissionDenied):
            continue
    return HttpResponseClientRedirect("/")


def _upwards(address: str) -> Iterator[str]:
    yield address
    path = urlsplit(address).path
    if path != address:
        yield path
    for parent in PurePosixPath(path).parents:
        yield f"{parent}/".replace("//", "/")


def _follow(request: HttpRequest, address: str, shown: str) -> HttpResponse | None:
    for _ in range(_MOST_REDIRECTS):
        response = get_page(request, address)
        if response.status_code >= 400:
            return None
        if isinstance(response, PageResponse):
            return response if address == shown else push_url(response, address)
        if not isinstance(response, HttpResponseRedirect):
            break
        address = urljoin(address, response.url)
    return HttpResponseClientRedirect(address)


def get_page(request: HttpRequest, address: str) -> HttpResponse:
    """Calls a page's view. The shallow copy shares the user, session and messages."""
    parts = urlsplit(address)
    visit = copy(request)
    visit.method = "GET"
    visit.path = visit.path_info = unquote(parts.path)
    visit.GET, visit.POST = QueryDict(parts.query), QueryDict()
    # META stays the same object, since the CSRF middleware keeps its state there.
    visit.META["QUERY_STRING"] = parts.query
    visit.resolver_match = match = route_of(visit.path_info)
    response: HttpResponse = match.func(visit, *match.args, **match.kwargs)
    return response
