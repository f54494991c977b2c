from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from treasure_trek.hosting.environment import origin
from treasure_trek.hosting.network import address_for_phones, is_local_only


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
