"""Turning a case into a request that succeeds, on a generated campaign."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, cached_property
from secrets import token_hex
from typing import Any
from urllib.parse import urlencode, urljoin, urlsplit

from django.contrib.auth.hashers import make_password
from django.core.files import File
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import resolve, reverse

from accounts.models import User
from accounts.tokens import issue_token
from benchmarks.case import Case
from benchmarks.forms import Form, forms_in
from benchmarks.generate import new_user
from benchmarks.routes import routes
from benchmarks.wire import HOST, Reply, Request, Send, in_process
from characters.models import Character
from treasure_trek.demo.cast import Table

CSRF_SECRET = "b" * 32
PASSWORD = "a lantern and ten feet of pole"


class CaseFailed(Exception):
    pass


def cookie_for(user: User | None) -> str:
    client = Client()
    if user:
        client.force_login(user)
    session = f"; sessionid={client.cookies['sessionid'].value}" if user else ""
    return f"csrftoken={CSRF_SECRET}{session}"


def form_post(address: str, values: Mapping[str, Any], cookie: str, page: str | None) -> Request:
    """As htmx sends it from `page`; with none, as a browser does by itself."""
    values = {**values, "csrfmiddlewaretoken": CSRF_SECRET, "key": token_hex(8)}
    if any(isinstance(value, File) for value in values.values()):
        kind, body = MULTIPART_CONTENT, encode_multipart(BOUNDARY, values)
    else:
        kind, body = "application/x-www-form-urlencoded", urlencode(values, doseq=True).encode()
    htmx = {"HX-Request": "true", "HX-Current-URL": f"http://{HOST}{page}"} if page else {}
    return Request("POST", address, {"Cookie": cookie, "Content-Type": kind, **htmx}, body)


def shown_in(html: str) -> str:
    """The `Shown` header of a page that has taken in this HTML."""
    return html.partition(' data-versions="')[2].partition('"')[0]


def from_open_page(request: Request, send: Send) -> Request:
    """Brings the page of a posted form up to date beforehand, as its stream would have."""
    if page := request.headers.get("HX-Current-URL"):
        headers = {"Cookie": request.headers["Cookie"], "HX-Request": "true"}
        reply = send(Request("GET", page.removeprefix(f"http://{HOST}"), headers))
        return replace(request, headers={**request.headers, "Shown": shown_in(reply.body.decode())})
    return request


def succeed(case: Case, request: Request, send: Send) -> Reply:
    """A refusal is quicker than the real thing, so it must never be timed in its place."""
    reply = send(request)
    if reply.status != case.status or "?next=" in reply.headers.get("Location", ""):
        text = " ".join(re.sub("<[^>]*>", " ", reply.body.decode(errors="replace")).split())
        raise CaseFailed(f"{case.name}: {request.address} gave {reply.status}. {text[:300]}")
    return reply


class Stage:
    """One case's people and page. What it is given happens as it is made."""

    def __init__(self, table: Table, case: Case) -> None:
        self.table = table
        self._cookies: dict[User | None, str] = {}
        self._last_reply = ""
        self._prepare(case)
        self.request = self._request(case)

    @property
    def character(self) -> Character:
        return self.named(self._of)

    def named(self, first_name: str) -> Character:
        everyone = Character.objects.filter(campaign_id=self.table.campaign_id).order_by("id")
        return everyone.filter(name__startswith=first_name)[0]

    @cached_property
    def newcomer(self) -> User:
        user = new_user("Nell")
        user.password = _password_hash()
        user.save()
        return user

    def _prepare(self, case: Case) -> None:
        for step in case.given:
            self._of = case.of
            if isinstance(step, Case):
                self._prepare(step)
                reply = succeed(step, self._request(step), in_process)
                self._last_reply = reply.body.decode(errors="replace")
            else:
                step(self)

    def _request(self, case: Case) -> Request:
        self._of = case.of
        if case.address:
            return self._call(case)
        cookie = self._cookie(case.by)
        if case.method == "GET":
            return Request("GET", self._address(case), {"Cookie": cookie})
        page = self._address(case.on)
        values = self._values(case)
        wanted = {name: values.pop(name) for name in routes()[case.route] if name in values}
        form = self._form(case, wanted, page, cookie)
        htmx_page = page if case.status == 200 else None
        return form_post(form.action, form.values | values, cookie, htmx_page)

    def _call(self, case: Case) -> Request:
        headers = {
            "Authorization": f"Bearer {_token_of(self._user(case.by))}",
            "Content-Type": "application/json",
            "Idempotency-Key": token_hex(8),
        }
        body = json.dumps(self._values(case)).encode() if case.values else b""
        return Request(case.method, f"/api/v1/{case.address.format(**self._ids())}", headers, body)

    def _ids(self) -> dict[str, int]:
        return {
            "campaign_id": self.table.campaign_id,
            "character_id": self.character.id,
            "party_id": self.character.party_id,
        }

    def _form(self, case: Case, wanted: dict[str, Any], page: str, cookie: str) -> Form:
        """From the reply to the step before, such as a preview, or else from the page."""
        html = in_process(Request("GET", page, {"Cookie": cookie})).body.decode()
        for form in (*forms_in(self._last_reply), *forms_in(html)):
            form.action = urljoin(page, form.action)
            match = resolve(urlsplit(form.action).path)
            is_its_own = (match.view_name, form.method) == (case.route, case.method)
            if is_its_own and wanted.items() <= match.kwargs.items():
                return form
        raise CaseFailed(f"{case.name}: {page} has no form for {case.route} {wanted or ''}")

    def _address(self, case: Case) -> str:
        query = self._values(case)
        standing = self._ids()
        parameters = {name: query.pop(name, standing.get(name)) for name in routes()[case.route]}
        if case.on:
            query = (
                self._form(case, {}, self._address(case.on), self._cookie(case.by)).values | query
            )
        return reverse(case.route, kwargs=parameters, query=query)

    def _values(self, case: Case) -> dict[str, Any]:
        values = {name: v(self) if callable(v) else v for name, v in case.values.items()}
        return values | (case.more(self) if case.more else {})

    def _cookie(self, by: str) -> str:
        user = self._user(by)
        if user not in self._cookies:
            self._cookies[user] = cookie_for(user)
        return self._cookies[user]

    def _user(self, by: str) -> User | None:
        match by:
            case "referee":
                return User.objects.get(id=self.table.referee.member.user_id)
            case "player":
                return self.character.player.user
            case "admin":
                return User.objects.get_or_create(username="Keeper", defaults=_ADMIN)[0]
        return {"newcomer": lambda: self.newcomer, "nobody": lambda: None}[by]()


_ADMIN = {"is_staff": True, "is_superuser": True}


@cache
def _password_hash() -> str:
    return make_password(PASSWORD)


@cache
def _token_of(user: User) -> str:
    return issue_token(user, "Benchmark", may_act=True)
