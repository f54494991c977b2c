import re

import pytest

from accounts.models import ApiToken
from accounts.tokens import issue_token, token_with
from tests.factories.accounts import UserFactory

pytestmark = pytest.mark.django_db


@pytest.fixture
def user(client):
    user = UserFactory()
    client.force_login(user)
    return user


def test_a_token_is_shown_once_and_kept_only_as_a_digest(client, user):
    reply = client.post("/accounts/tokens/", {"name": "<b>Bot</b>"})
    secret = re.search(r"trek_[\w-]{43}", reply.text)[0]
    assert "no-store" in reply["Cache-Control"]
    assert token_with(secret).user == user
    assert secret[5:] not in str(ApiToken.objects.values().get())
    later = client.get("/accounts/").text
    assert secret not in later
    assert "&lt;b&gt;Bot&lt;/b&gt;" in later
    assert "last used" in later


def test_only_its_owner_can_revoke_a_token(client, user):
    mine, theirs = issue_token(user, "Bot"), issue_token(UserFactory(), "Bot")
    for token in ApiToken.objects.all():
        client.post(f"/accounts/tokens/{token.id}/revoke/")
    assert token_with(mine) is None
    assert token_with(theirs) is not None


def test_a_deactivated_accounts_tokens_are_dead(user):
    secret = issue_token(user, "Bot")
    user.is_active = False
    user.save()
    assert token_with(secret) is None


@pytest.mark.parametrize("name", ["", "x" * 61, "nul\0", "Bot"])
def test_a_bad_or_repeated_name_is_refused(client, user, name):
    issue_token(user, "Bot")
    assert client.post("/accounts/tokens/", {"name": name}).status_code == 422
    assert ApiToken.objects.count() == 1


def test_twenty_tokens_are_the_most(client, user):
    for number in range(20):
        issue_token(user, f"Bot {number}")
    assert "can have 20 tokens" in client.post("/accounts/tokens/", {"name": "More"}).text
