from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.urls import path


def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("UPDATE django_migrations SET name = name WHERE false")
    return HttpResponse("ok\n", content_type="text/plain")


site_urls = [path("healthz", healthz, name="healthz")]
