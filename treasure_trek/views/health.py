"""/healthz, and what people see while the database is away or will not write."""

import sys

from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.views.decorators.cache import never_cache

from treasure_trek.hosting.backend.base import DatabaseWrapper
from treasure_trek.hosting.data_folder import DataFolder
from treasure_trek.hosting.environment import outside_database_url
from treasure_trek.hosting.outages import Outage, outage_of
from treasure_trek.web import errors
from treasure_trek.web.pages import is_htmx

ADVICE = "Try again in a moment. If it goes on, tell whoever hosts this site."
PLAIN = "text/plain; charset=utf-8"


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        # It changes nothing, but is refused wherever a real change would be.
        cursor.execute("UPDATE django_migrations SET name = name WHERE false")
    if not outside_database_url() and DataFolder.chosen().is_full():
        return HttpResponse("The data folder's disk is full.\n", content_type=PLAIN, status=503)
    return HttpResponse("ok\n", content_type=PLAIN)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's handler of uncaught errors, which unlike a middleware also hears the middleware."""
    outage = outage_of(sys.exception())
    if outage is None:
        return errors.server_error(request)
    if outage is Outage.REFUSING_WRITES:
        DatabaseWrapper.reconnect_all()
    response = _outage_reply(request, outage)
    response["Retry-After"] = "5"
    return response


def _outage_reply(request: HttpRequest, outage: Outage) -> HttpResponse:
    message = f"{outage.value}. {ADVICE}"
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message, "field": None}, status=503)
    if is_htmx(request) or request.path == "/healthz":
        return HttpResponse(message, content_type=PLAIN, status=503)
    return errors.error_page(request, 503, outage.value, ADVICE)


site_urls = [path("healthz", healthz, name="healthz")]
