import io
import logging
import re
import subprocess

import httpx
import pytest
from django.contrib.auth.models import Group
from django.db import connection
from django.http import HttpResponse
from django.urls import path

from tests.factories.accounts import PASSWORD
from tests.fixtures.server import LOGIN
from treasure_trek.hosting.logs import DiscreetFormatter

TOKEN = "k3vQ9-a-secret-token"


def failing(request, token):
    raise ValueError(f"no luck with {token}")


def clashing(request):
    Group.objects.bulk_create([Group(name=TOKEN), Group(name=TOKEN)])


def quoting(request):
    with connection.cursor() as cursor:
        cursor.execute(request.POST["statement"], [TOKEN])


def repeating(request):
    raise ValueError(request.headers, request.POST)


urlpatterns = [
    path("quote/", quoting),
    path("repeat/", repeating),
    path("join/<str:token>/", failing),
    path("clash/", clashing),
    path("reset/<str:token>/", lambda request, token: HttpResponse()),
]
pytestmark = [pytest.mark.slow, pytest.mark.urls(__name__), pytest.mark.django_db]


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


@pytest.mark.parametrize(
    ("statement", "kept"),
    [
        ("SELECT %s FROM nowhere", 'relation "nowhere" does not exist'),
        ("SELECT ('{' || %s)::json", "invalid input syntax for type json"),
        ("DO $$ BEGIN PERFORM %s, 1 / 0; END $$", "division by zero"),
        (
            "INSERT INTO auth_group (name) SELECT E'\\n\\n' || %s FROM generate_series(1, 2)",
            "unique",
        ),
    ],
)
def test_the_statement_that_postgres_quotes_is_left_out(client, log, statement, kept):
    assert client.post("/quote/", {"statement": statement}).status_code == 500
    assert kept in log.getvalue()
    assert ", in quoting" in log.getvalue()
    assert TOKEN[:5] not in log.getvalue()


def test_an_error_that_repeats_its_request_gives_away_nothing(client, log):
    client.cookies["sessionid"] = "secret1-of-a-login"
    headers = {
        "Authorization": "Bearer secret2-of-a-bot",
        "Referer": "http://testserver/join/secret3-of-an-invite/",
    }
    client.post("/repeat/", {"new_password1": "secret4!"}, headers=headers)
    for stand_in in ("<cookie sessionid>", "Bearer <token>", "/join/<str:token>/", "<password>"):
        assert stand_in in log.getvalue()
    assert not re.search(r"secret\d", log.getvalue())


@pytest.mark.usefixtures("migrated")
def test_a_broken_database_puts_no_secret_in_either_log(installation):
    person = {"username": "Zoë", "password": PASSWORD}
    server = installation.serve("--workers", "1")
    server.set_up(person)
    with (
        server.logged_in(person) as browser,
        httpx.Client(base_url=server.url, timeout=60) as newcomer,
    ):
        secrets = [PASSWORD, *browser.cookies.values()]
        installation.sql("ALTER TABLE accounts_session ADD CHECK (user_id IS NULL) NOT VALID")
        form = {"csrfmiddlewaretoken": newcomer.get(LOGIN).cookies["csrftoken"]}
        assert newcomer.post(LOGIN, data=form | person).status_code == 500
        installation.sql("ALTER TABLE accounts_session RENAME session_data TO gone")
        assert browser.get("/").status_code == 500
        browser.get("/campaigns/1/live/")
    logs = server.output.partition("Ctrl-C stops it")[2], installation.cluster.log.read_text()
    for text in logs:
        assert "violates check constraint" in text
        assert 'column "session_data" does not exist' in text
        assert [secret for secret in secrets if secret in text] == []
        # Nor the key of the login that failed, which no browser was given.
        assert not re.search(r"\b[a-z0-9]{32,40}\b", text)


def test_another_postgres_that_logs_failed_statements_gets_no_cookie(
    installation, migrated, loopback_postgres
):
    with migrated.cluster.shared() as own:
        tables = subprocess.check_output([own.programs["pg_dump"], "--no-owner", own.url])
    psql = [own.programs["psql"], "-qXv", "ON_ERROR_STOP=1", loopback_postgres.url]
    subprocess.run(psql, input=tables, check=True)
    person = {"username": "Zoë", "password": PASSWORD}
    installation.environment["DATABASE_URL"] = loopback_postgres.url
    server = installation.serve("--workers", "1")
    server.set_up(person)
    with server.logged_in(person) as browser:
        secrets = [PASSWORD, loopback_postgres.password, *browser.cookies.values()]
        installation.sql("REVOKE DELETE ON accounts_session FROM trek")
        form = {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        assert browser.post("/accounts/logout/", data=form).status_code >= 500
    logs = server.output + loopback_postgres.log.read_text()
    assert 'STATEMENT:  DELETE FROM "accounts_session"' in logs
    assert [secret for secret in secrets if secret in logs] == []
