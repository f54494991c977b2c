"""Addresses of pages and static files, cheap enough to ask for in a loop."""

from functools import cache, lru_cache
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import HttpRequest, QueryDict
from django.http.request import split_domain_port
from django.urls import ResolverMatch, resolve, reverse
from django.utils.http import url_has_allowed_host_and_scheme

from web.network import address_for_phones, is_local_only, origin

_ANY_ID = 918273645546372819


def url(name: str, *args: int | str) -> str:
    """`reverse`, done once for each route rather than once for each id."""
    shape = tuple([None if type(arg) is int else str(arg) for arg in args])
    return _format_string(name, shape).format(*args)


@lru_cache(maxsize=4096)
def _format_string(name: str, shape: tuple[str | None, ...]) -> str:
    stand_ins = [_ANY_ID + place if arg is None else arg for place, arg in enumerate(shape)]
    address = reverse(name, args=stand_ins)
    for place, arg in enumerate(shape):
        if arg is None:
            address = address.replace(str(_ANY_ID + place), f"{{{place}}}")
    return address


def route_of(path: str) -> ResolverMatch:
    """`resolve`, done once for each address, since Django tries hundreds of routes in turn."""
    # The admin has a route for any address, and long ones would fill the memory.
    return _kept_route(path) if len(path) < 200 else resolve(path)


@lru_cache(maxsize=4096)
def _kept_route(path: str) -> ResolverMatch:
    match = resolve(path)
    match.tried = None  # It is large, and only the debug page shows it.
    return match


@cache
def static(path: str) -> str:
    return staticfiles_storage.url(path)


def with_query(query: QueryDict, **changes: object) -> str:
    """The query string with some values replaced; None removes one."""
    changed = query.copy()
    for name, value in changes.items():
        changed.setlist(name, [] if value is None else [str(value)])
    return f"?{changed.urlencode()}"


def local_address(request: HttpRequest, address: str | None) -> str | None:
    """The path and query of an address on this site; None for any other."""
    if not address or not address.isprintable():
        return None
    if not url_has_allowed_host_and_scheme(address, request.get_host()):
        return None
    local = urlsplit(address)._replace(scheme="", netloc="").geturl()
    # http://this.site//other.site/ passes the first check.
    return local if local.startswith("/") and url_has_allowed_host_and_scheme(local, None) else None


def form_page(request: HttpRequest) -> str:
    """The page that a request was sent from."""
    claims = (
        request.POST.get("back"),
        request.META.get("HTTP_HX_CURRENT_URL"),
        request.META.get("HTTP_REFERER"),
    )
    return next(filter(None, (local_address(request, claim) for claim in claims)), "/")


def shareable_url(request: HttpRequest, path: str) -> str | None:
    """The address of `path` for another device; None if no other device can reach this server."""
    if settings.PUBLIC_URL:
        host, _ = split_domain_port(settings.PUBLIC_URL.partition("://")[2])
        return None if is_local_only(host) else f"{settings.PUBLIC_URL}{path}"
    host, _ = split_domain_port(request.get_host())
    if not is_local_only(host):
        return request.build_absolute_uri(path)
    if settings.LISTENING_ON and (address := address_for_phones(settings.LISTENING_ON)):
        return origin("http", address, int(request.get_port())) + path
    return None
