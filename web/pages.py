"""A page is drawn once, with nothing of the request's own in it, and sent in one of three ways.

A browser that loads it gets a whole document. htmx gets `#page` when it comes from another page,
and otherwise only the panels that have changed: its `Shown` header says what it has.
"""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from secrets import token_urlsafe
from typing import Any, cast
from urllib.parse import urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template import engines
from django.template.backends.jinja2 import Jinja2
from django_htmx.http import HttpResponseClientRedirect
from jinja2 import Environment
from markupsafe import Markup, escape

from web.addresses import form_page, static
from web.fragments import GUARD, Fragment, Outline, digest

_TITLE = re.compile(rb"<title>.*?</title>", re.DOTALL)
_PARTIAL = b'<hx-partial hx-target="#%b" hx-swap="outerMorph">%b</hx-partial>'
_HIDDEN = '<input type="hidden" name="{}" value="{}">'
_HEADERS = {"Cache-Control": "private, no-cache", "Vary": "HX-Request, Shown"}
ShownDie = tuple[int, int, bool]  # sides, value, typed

_MOST_DICE = 12


class PageResponse(HttpResponse):
    """One of the app's own pages."""

    # The version of the whole page, and then of each part of it.
    shown: str


def is_htmx(request: HttpRequest) -> bool:
    return request.META.get("HTTP_HX_REQUEST") == "true"


def render_page(
    request: HttpRequest,
    template: str,
    context: Mapping[str, object] | None = None,
    status: int = 200,
) -> HttpResponse:
    html = page_html(request, template, context)
    return page_response(request, Fragment(Outline.of([html])), status)


def page_html(
    request: HttpRequest, template: str, context: Mapping[str, object] | None = None
) -> str:
    """HTML that depends on the context, the address, and being logged in or staff."""
    # An error may come before any middleware has run, and its page must not need the database.
    user = None if context and "logged_in" in context else request.user
    frame = {
        "logged_in": user and user.is_authenticated,
        "staff": user and user.is_staff,
        "here": request.path,
        "address": request.get_full_path() if request.method == "GET" else "",
        "route": request.resolver_match and request.resolver_match.url_name,
        "query": request.GET,
    }
    return render_template(template, {**frame, **(context or {})})


def page_response(
    request: HttpRequest,
    page: Fragment,
    status: int = 200,
    hidden: Callable[[], Mapping[str, str]] = dict,
) -> HttpResponse:
    """`hidden` gives more fields for every form."""
    earlier = request.META.get("HTTP_SHOWN", "").split()
    release = _release()
    if earlier and release not in earlier and request.method == "GET":
        return HttpResponseClientRedirect(request.get_full_path())
    # A page that a form has drawn is shown at the form's own address.
    at = request.path if request.method != "POST" else urlsplit(form_page(request)).path
    path = digest(at.encode())
    versions = " ".join([release, path, *page.versions])
    toasts = waiting_toasts(request) if status < 500 else []
    fields = hidden() if page.has_form else None
    shown = f"{digest((versions + repr(fields)).encode())} {versions}"
    title = b"".join(_TITLE.findall(page.parts[0].partition(b"<header")[0]))
    context = {
        "title": Markup(title.decode()),
        "shown": shown,
        "toasts": toasts,
        # The last message stays until its reader acts again or goes to another page.
        "moved_on": request.META["REQUEST_METHOD"] == "POST" or path not in earlier,
        # Whose drafts the page may show. An error may come before the login is known.
        "user": (status < 400 and request.user.pk) or "",
    }
    # The page goes in last, since it is large, and a template would copy it several times.
    if not is_htmx(request):
        scheme = _color_scheme(request.COOKIES.get("theme", ""))
        frame, html = render_template("web/document.html", context | {"scheme": scheme}), page.html
    else:
        frame = render_template("web/swap.html", context)
        panels = (_PARTIAL % (e.outline.id.encode(), e.html) for e in page.lacking(set(earlier)))
        html = b"".join(panels) if path in earlier else page.html
    html = frame.encode().replace(b"<!--page-->", html.replace(title, b"", 1), 1)
    guard = "" if fields is None and not toasts else _guard(request, fields or {})
    response = PageResponse(html.replace(GUARD, guard.encode()), status=status, headers=_HEADERS)
    response.shown = shown
    return response


def theme_response(theme: str) -> HttpResponse:
    """Changes the theme of the page that is shown."""
    meta = f'<meta id="theme" name="color-scheme" content="{_color_scheme(theme)}">'
    return HttpResponse(_PARTIAL % (b"theme", meta.encode()), headers=_HEADERS)


def _color_scheme(theme: str) -> str:
    return {"light": "only light", "dark": "dark"}.get(theme, "light dark")


@cache
def _release() -> str:
    return digest((static("app.js") + static("app.css")).encode())


# The message after an action. It waits in Django's messages until a page shows it.


def flash(
    request: HttpRequest, text: str, undo_url: str | None = None, dice: Iterable[ShownDie] = ()
) -> None:
    extras = {"undo_url": undo_url, "dice": list(dice)[:_MOST_DICE]}
    messages.success(request, text, extra_tags=json.dumps(extras))


def waiting_toasts(request: HttpRequest) -> list[dict[str, Any]]:
    waiting = messages.get_messages(request)
    # Iterating an empty store would still cost every reply a Set-Cookie.
    if "HTTP_LIVE" in request.META or not waiting:
        return []
    return [{"text": each.message, **json.loads(each.extra_tags or "{}")} for each in waiting]


def render_template(name: str, context: Mapping[str, object]) -> str:
    return _environment().get_template(name).render(context)


@cache
def _environment() -> Environment:
    return cast(Environment, cast(Jinja2, engines["jinja2"]).env)


def _guard(request: HttpRequest, more: Mapping[str, str]) -> str:
    token = request.META.get("STREAM_TOKEN") or get_token(request)
    if "HTTP_LIVE" in request.META:  # A stream is not compressed, so one mask can serve it all.
        request.META["STREAM_TOKEN"] = token
    fields = {"csrfmiddlewaretoken": token, "key": token_urlsafe(16), **more}
    return "".join(_HIDDEN.format(name, escape(value)) for name, value in fields.items())
