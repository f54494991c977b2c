import pytest
from django.test import Client

from accounts.models import User
from tests.factories.accounts import PASSWORD, UserFactory

pytestmark = pytest.mark.django_db

NEW = {"new_password1": "ten foot pole", "new_password2": "ten foot pole"}


@pytest.fixture
def user(client):
    user = UserFactory(username="zoe")
    client.force_login(user)
    return user


@pytest.mark.parametrize("name", ["Zoe", "Zoë O'Dell"])
def test_changing_ones_name(client, user, name):
    client.post("/accounts/name/", {"username": name})
    assert User.objects.named(name.upper()).get().username == name


def test_another_persons_name_is_refused(client, user):
    UserFactory(username="Ann")
    assert client.post("/accounts/name/", {"username": "ANN"}).status_code == 422
    assert User.objects.get(pk=user.pk).username == "zoe"


def test_changing_the_password_keeps_only_this_device_logged_in(client, user):
    other_device = Client()
    other_device.force_login(user)
    reply = client.post("/accounts/password/", {"old_password": PASSWORD, **NEW}, follow=True)
    assert "Password changed." in reply.text
    assert client.get("/accounts/").status_code == 200
    assert other_device.get("/accounts/").status_code == 302


def test_changing_the_password_needs_the_old_one(client, user):
    reply = client.post("/accounts/password/", {"old_password": "a guess", **NEW})
    assert reply.status_code == 422
    assert "ten foot pole" not in reply.text
    assert User.objects.get().check_password(PASSWORD)
