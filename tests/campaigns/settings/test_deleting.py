from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.log.actions import Undo
from campaigns.members.actions import RenewInvite
from campaigns.members.queries import invite_with, token_of
from campaigns.models import Campaign, Entry, Invite, Role
from campaigns.settings.actions import DeleteCampaign
from campaigns.settings.purging import purge_expired
from characters.health.actions import ChangeGold
from characters.models import Character, Item
from play.sessions.actions.finds import LogTreasure
from play.sessions.actions.sessions import OpenSession
from tests.factories.characters import CharacterFactory, stock_item
from tests.fixtures.server import wait_until


def deleted_days_ago(table, days):
    table.set(table.campaign, deleted_at=timezone.now() - timedelta(days=days))


def test_a_deleted_campaign_is_gone_for_all_until_a_referee_brings_it_back(table):
    table.set(table.ben.member, role=Role.REFEREE)
    table.referee.do(RenewInvite())
    assert table.anna.post("delete_campaign").status_code == 403

    assert "Recently deleted" in table.referee.post("delete_campaign").text
    assert table.anna.get("party").status_code == table.ben.get("party").status_code == 404
    assert invite_with(token_of(Invite.objects.get())) is None
    assert "Sunken" not in table.anna.client.get("/").text
    assert table.anna.post("restore_campaign").status_code == 404

    deleted_days_ago(table, 29.9)
    assert table.ben.url("restore_campaign") in table.ben.client.get("/").text
    for _ in range(2):
        reply = table.ben.post("restore_campaign", data={"key": "one"}, page="/")
        assert "Ben brought The Sunken Mint back." in reply.text
    assert table.anna.get("sheet", table.brannoc.id).status_code == 200


@pytest.fixture
def check_on(monkeypatch):
    """Checks for expired campaigns on each of these days from now. Gives how many are left."""
    start = timezone.now() + timedelta(minutes=10)

    def check_on(*days):
        for day in days:
            monkeypatch.setattr(timezone, "now", lambda day=day: start + timedelta(days=day))
            purge_expired()
        return Campaign.objects.count()

    return check_on


@pytest.mark.parametrize("days", [[32], [32, 33, 61], [1, 300, 2, 31], [-40, 0, 29], [5, -40, 31]])
def test_one_jump_of_the_clock_erases_nothing(table, check_on, days):
    table.referee.do(DeleteCampaign())
    assert check_on(*days) == 1
    assert table.referee.url("restore_campaign") in table.referee.client.get("/").text
    assert "brought The Sunken Mint back" in table.referee.post("restore_campaign", page="/").text


def test_a_laptop_started_weekly_erases_it_in_the_sixth_week(table, check_on):
    table.referee.do(DeleteCampaign())
    assert check_on(7, 14, 21, 28, 35) == 1
    assert check_on(42) == 0


def test_deleting_it_again_starts_the_wait_again(table, check_on):
    table.referee.do(DeleteCampaign())
    check_on(*range(30))
    table.referee.post("restore_campaign", page="/")
    table.referee.do(DeleteCampaign())
    assert check_on(*range(30, 60)) == 1
    assert check_on(60) == 0


@pytest.mark.django_db(transaction=True)
def test_purging_erases_all_of_an_expired_campaign_and_nothing_else(table, stock, check_on):
    other = CharacterFactory()
    pack = stock_item(table.brannoc, "Backpack")
    stock_item(table.brannoc, "Torch", "inside", container=pack)
    table.referee.do(OpenSession())
    table.referee.do(LogTreasure(10))
    table.referee.do(Undo(table.anna.do(ChangeGold(table.brannoc.id, 4)).id))
    deleted_days_ago(table, 0)
    assert check_on(*range(31)) == 2
    assert check_on(31) == 1
    assert (Campaign.objects.get(), Character.objects.get()) == (other.campaign, other)
    assert not Entry.objects.exists()
    assert not Item.objects.exists()
    assert table.anna.client.get("/accounts/").status_code == 200


@pytest.mark.django_db(transaction=True)
def test_the_server_purges_by_itself(table, request):
    deleted_days_ago(table, 31)
    Campaign.objects.update(checked_at=timezone.now(), longest_gap=timedelta(hours=1))
    request.getfixturevalue("new_server")
    assert wait_until(lambda: not Campaign.objects.exists(), 30)
