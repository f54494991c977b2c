import pytest
from django.contrib.auth import get_user

from accounts import signup
from accounts.forms import SignUpForm
from accounts.models import SiteSettings, User
from tests.factories.accounts import UserFactory, sign_up_values

pytestmark = pytest.mark.django_db

SIGN_UP = "/accounts/sign-up/"


@pytest.fixture
def opened():
    SiteSettings.objects.create(pk=1, open_sign_up=True)


def test_sign_up_is_by_invitation_at_first(client):
    reply = client.post(SIGN_UP, sign_up_values("Zoë"))
    assert reply.status_code == 403
    assert "invite link" in reply.text
    assert not User.objects.exists()


def test_the_admin_opens_sign_up(client, admin_client):
    page = admin_client.get("/admin/accounts/sitesettings/").url
    admin_client.post(page, {"open_sign_up": "on"})
    client.post(SIGN_UP, sign_up_values("  Mary   Ann "))
    user = get_user(client)
    assert (user.username, user.is_staff) == ("Mary Ann", False)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        (sign_up_values("ZOË"), "already has that name"),
        (sign_up_values("Zo\u200bë"), "hidden character"),
        (sign_up_values("x" * 81), "at most 80 characters"),
        (sign_up_values("a\0b"), "Null characters"),
        (sign_up_values("Ann", "short"), "too short"),
        (sign_up_values("Ann", "password"), "too common"),
        (sign_up_values("Ann") | {"password2": "something else"}, "didn’t match"),
    ],
)
def test_a_bad_sign_up_is_explained(client, opened, values, message):
    UserFactory(username="Zoë")
    reply = client.post(SIGN_UP, values)
    assert reply.status_code == 422
    assert message in reply.text
    assert User.objects.count() == 1


def test_a_name_taken_at_the_last_moment_is_refused():
    form = SignUpForm(sign_up_values("zoë"))
    assert form.is_valid()
    UserFactory(username="Zoë")
    assert form.save_if_valid() is None
    assert "already has that name" in form.errors["username"][0]


def test_open_sign_up_has_an_hourly_limit(client, opened, monkeypatch):
    monkeypatch.setattr(signup, "MOST_SIGN_UPS_AN_HOUR", 2)
    UserFactory.create_batch(2)
    assert "Try again in an hour" in client.post(SIGN_UP, sign_up_values("Zoë")).text
    assert User.objects.count() == 2
