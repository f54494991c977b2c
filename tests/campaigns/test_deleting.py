from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.actions.deleting import DeleteCampaign
from campaigns.actions.invites import RenewInvite
from campaigns.actions.undo import Undo
from campaigns.invites import invite_with, token_of
from campaigns.models import Campaign, Entry, Invite, Role
from campaigns.purging import purge_expired
from characters.actions.vitals import ChangeGold
from characters.models import Character, Item
from play.actions.claims import LogTreasure
from play.actions.sessions import OpenSession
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


def test_after_thirty_days_it_cannot_be_brought_back(table):
    table.referee.do(DeleteCampaign())
    deleted_days_ago(table, 30.1)
    assert "Sunken" not in table.referee.client.get("/").text
    assert "over 30 days ago" in table.referee.post("restore_campaign").text


@pytest.mark.django_db(transaction=True)
def test_purging_erases_all_of_an_expired_campaign_and_nothing_else(table, stock):
    other = CharacterFactory()
    pack = stock_item(table.brannoc, "Backpack")
    stock_item(table.brannoc, "Torch", "inside", container=pack)
    table.referee.do(OpenSession())
    table.referee.do(LogTreasure(10))
    table.referee.do(Undo(table.anna.do(ChangeGold(table.brannoc.id, 4)).id))
    deleted_days_ago(table, 29.9)
    purge_expired()
    assert Campaign.objects.count() == 2

    deleted_days_ago(table, 30.1)
    purge_expired()
    assert (Campaign.objects.get(), Character.objects.get()) == (other.campaign, other)
    assert not Entry.objects.exists()
    assert not Item.objects.exists()
    assert table.anna.client.get("/accounts/").status_code == 200


@pytest.mark.django_db(transaction=True)
def test_the_server_purges_by_itself(table, request):
    deleted_days_ago(table, 31)
    request.getfixturevalue("production_server")
    assert wait_until(lambda: not Campaign.objects.exists(), 30)
