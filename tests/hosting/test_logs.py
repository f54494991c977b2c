import io
import logging

import pytest
from django.contrib.auth.models import Group
from django.http import HttpResponse
from django.urls import path

from treasure_trek.hosting.logs import DiscreetFormatter

TOKEN = "k3vQ9-a-secret-token"


def failing(request, token):
    raise ValueError(f"no luck with {token}")


def clashing(request):
    Group.objects.bulk_create([Group(name=TOKEN), Group(name=TOKEN)])


urlpatterns = [
    path("join/<str:token>/", failing),
    path("clash/", clashing),
    path("reset/<str:token>/", lambda request, token: HttpResponse()),
]
pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db]


@pytest.fixture
def log(client):
    client.raise_request_exception = False
    handler = logging.StreamHandler(io.StringIO())
    handler.setFormatter(DiscreetFormatter())
    logging.root.addHandler(handler)
    yield handler.stream
    logging.root.removeHandler(handler)


def test_an_error_names_its_route_and_keeps_its_traceback_but_not_its_token(client, log):
    assert client.get(f"/join/{TOKEN}/").status_code == 500
    assert "Internal Server Error: /join/<str:token>/" in log.getvalue()
    assert "ValueError: no luck with <token>" in log.getvalue()
    assert TOKEN not in log.getvalue()


def test_a_mistyped_link_is_not_logged(client, log):
    assert client.get(f"/jion/{TOKEN}/").status_code == 404
    assert log.getvalue() == ""


def test_a_refused_form_is_logged_without_its_token(client, log, settings):
    settings.CSRF_FAILURE_VIEW = "django.views.csrf.csrf_failure"
    client.handler.enforce_csrf_checks = True
    assert client.post(f"/reset/{TOKEN}/").status_code == 403
    assert log.getvalue() == "Forbidden (CSRF cookie not set.): /reset/<str:token>/\n"


def test_the_row_that_postgres_quotes_is_left_out(client, log):
    assert client.get("/clash/").status_code == 500
    assert "violates unique constraint" in log.getvalue()
    assert TOKEN not in log.getvalue()
