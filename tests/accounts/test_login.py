from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth import get_user
from django.db.models import F

from tests.factories.accounts import PASSWORD, UserFactory

pytestmark = pytest.mark.django_db


def log_in(client, name, password=PASSWORD, fields=None, **request):
    values = {"username": name, "password": password, **(fields or {})}
    return client.post("/accounts/login/", values, **request)


def mistype(client, name, times=10, **request):
    return [log_in(client, name, "not it", **request) for _ in range(times)][-1]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Zoë", "ZOË"),
        ("Zoë", "zoe\u0308"),
        ("O'Dell", "o’dell"),
        ("Mary Ann", "  mary   ann "),
        ("<b>x</b>", "<B>X</B>"),
    ],
)
def test_a_name_works_however_it_is_typed(client, name, typed):
    user = UserFactory(username=name)
    assert log_in(client, typed).url == "/"
    assert get_user(client) == user


@pytest.mark.parametrize("name", ["Zoë", "nobody", "a\0b", "x" * 100_000, ""], ids=range(5))
def test_a_wrong_login_is_explained(client, name):
    UserFactory(username="Zoë")
    reply = log_in(client, name, "my wrong guess")
    assert 'class="refusal"' in reply.text
    assert "my wrong guess" not in reply.text
    assert get_user(client).is_anonymous


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("/rules/?q=rope", "/rules/?q=rope"),
        ("https://elsewhere.example/", "/"),
        ("//elsewhere.example/", "/"),
        ("http://testserver//elsewhere.example/", "/"),
        ("javascript:alert(1)", "/"),
        ("/a\nb", "/"),
    ],
)
def test_login_leads_only_to_pages_of_this_site(client, asked, given):
    assert log_in(client, UserFactory().username, fields={"next": asked}).url == given


def test_ten_mistakes_lock_out_that_name_and_not_the_network(client):
    UserFactory(username="Zoë")
    other = UserFactory()
    mistype(client, "Zoë", 5)
    mistype(client, "ZOË", 5)
    reply = log_in(client, "zoë")
    assert reply.status_code == 429
    assert "Try again in 10 minutes" in reply.text
    assert get_user(client).is_anonymous
    log_in(client, other.username)
    assert get_user(client) == other


def test_a_lock_wears_off(client):
    user = UserFactory()
    mistype(client, user.username)
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=11))
    assert log_in(client, user.username).status_code == 302


def test_a_login_forgives_earlier_mistakes(client):
    user = UserFactory(username="Zoë")
    mistype(client, "Zoë", 9)
    log_in(client, "Zoë")
    assert mistype(client, user.username, 9).status_code == 200


def test_behind_a_proxy_the_address_is_the_one_that_the_proxy_saw(client, settings):
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    name = UserFactory().username
    mistype(client, name, headers={"X-Forwarded-For": "192.0.2.1"})
    disguised = {"X-Forwarded-For": "192.0.2.7, 192.0.2.1"}
    assert log_in(client, name, headers=disguised).status_code == 429
    assert log_in(client, name, headers={"X-Forwarded-For": "192.0.2.7"}).status_code == 302


def test_without_a_proxy_a_forwarded_address_is_ignored(client):
    name = UserFactory().username
    mistype(client, name)
    assert log_in(client, name, headers={"X-Forwarded-For": "192.0.2.7"}).status_code == 429


def test_logging_out_takes_a_post(client):
    client.force_login(UserFactory())
    assert client.get("/accounts/logout/").status_code == 405
    assert "You are logged out." in client.post("/accounts/logout/", follow=True).text
    assert get_user(client).is_anonymous
