import json

import pytest

from campaigns.log.actions import Undo
from campaigns.members.actions import (
    ClosePlace,
    FreePlace,
    OpenPlace,
    RemoveMember,
    SayNew,
    TakeOverPlace,
    join,
)
from campaigns.models import Invite, Membership
from campaigns.scope import Forbidden
from characters.health.actions import ChangeGold
from characters.models import Character
from characters.sheet.actions.status import HandOver, Lend
from play.sessions.actions.sessions import OpenSession
from rules.engine.refusal import Refusal
from tests.factories.accounts import UserFactory
from tests.factories.archives import as_file, exported, imported
from tests.factories.campaigns import MembershipFactory
from tests.factories.characters import CharacterFactory
from tests.fixtures.table import Person
from treasure_trek.archive.campaign_import import import_campaign
from treasure_trek.archive.character_import import read_character


class Moved:
    def __init__(self, table):
        MembershipFactory(campaign=table.campaign, name="Cora", role="referee")
        self.referee = Person(imported(exported(table.referee.scope)).member)
        self.campaign = self.referee.member.campaign

    def place(self, name):
        return Membership.objects.get(campaign=self.campaign, name=name, imported=True)

    def newcomer(self, name):
        invite = Invite.objects.get(campaign=self.campaign)
        return Person(join(UserFactory(username=name), invite).member)

    def played_by(self, person):
        found = Character.objects.filter(campaign=self.campaign, player__user=person.user)
        return sorted(found.values_list("name", flat=True))


@pytest.fixture
def moved(table):
    return Moved(table)


def test_a_newcomer_takes_over_a_place_and_keeps_what_they_made_meanwhile(moved):
    anna = moved.newcomer("Anna")
    CharacterFactory(player=anna.member, name="Pip")
    page = anna.get("campaign").text
    assert "That is me: Anna" in page
    assert "That is me: Cora" not in page
    reply = anna.post("claim_place", moved.place("Anna").id, page=anna.url("campaign"))
    assert "That is me" not in reply.text
    assert moved.played_by(anna) == ["Brannoc O'Dell", "Pip"]
    with pytest.raises(Forbidden, match="You have your place"):
        anna.do(TakeOverPlace(moved.place("Ben").id))
    with pytest.raises(Refusal, match="not free"):
        moved.newcomer("Eve").do(TakeOverPlace(moved.place("Anna").id))


def test_a_referees_place_is_never_taken_over_as_one(moved):
    cora = moved.newcomer("Cora")
    for place in (moved.place("Cora"), moved.referee.member):
        with pytest.raises(Forbidden):
            cora.do(TakeOverPlace(place.id))
    with pytest.raises(Forbidden):
        cora.do(OpenPlace(moved.place("Cora").id))
    moved.referee.do(OpenPlace(moved.place("Cora").id))
    cora.do(TakeOverPlace(moved.place("Cora").id))
    assert not cora.scope.is_referee


def test_the_referee_puts_a_wrong_takeover_right(moved):
    ben, annas = moved.newcomer("Benedict"), moved.place("Anna").id
    ben.do(TakeOverPlace(annas))
    assert ben.post("free_place", annas).status_code == 403
    moved.referee.do(FreePlace(annas))
    assert (moved.played_by(ben), ben.scope.member.name) == ([], "Benedict")
    ben.do(TakeOverPlace(moved.place("Ben").id))
    assert moved.played_by(ben) == ["Zoë"]


def test_a_removed_member_stays_out_when_the_place_they_took_is_freed(moved):
    eve, annas = moved.newcomer("Eve"), moved.place("Anna").id
    eve.do(TakeOverPlace(annas))
    moved.referee.do(RemoveMember(annas))
    moved.referee.do(FreePlace(annas))
    assert eve.get("campaign").status_code == 404
    assert Membership.objects.get(user=eve.user).removed
    moved.newcomer("Anna").do(TakeOverPlace(annas))


def test_a_deleted_accounts_place_is_not_for_taking_over(table):
    table.set(table.ben.member, user=None)
    with pytest.raises(Refusal, match="not free"):
        table.anna.do(TakeOverPlace(table.ben.member.id))


def test_a_player_keeps_their_own_characters_when_a_wrong_place_is_taken_back(moved, table):
    eve, annas = moved.newcomer("Eve"), moved.place("Anna").id
    CharacterFactory(player=eve.member, name="Pip")
    eve.do(TakeOverPlace(annas))
    eve.do(read_character(as_file(exported(table.ben.scope, table.zoe))))
    brannoc = Character.objects.get(player=annas, name__startswith="Brannoc")
    eve.do(ChangeGold(brannoc.id, 1))
    for member_id in (moved.referee.member.id, annas):
        moved.referee.do(HandOver(brannoc.id, member_id))
    moved.referee.do(FreePlace(annas))
    assert moved.played_by(eve) == ["Pip", "Zoë"]
    anna = moved.newcomer("Anna")
    anna.do(TakeOverPlace(annas))
    assert moved.played_by(anna) == ["Brannoc O'Dell"]


def test_a_loan_follows_its_borrower_into_a_place_and_out_of_it(moved):
    eve, annas = moved.newcomer("Eve"), moved.place("Anna").id
    zoe = Character.objects.filter(campaign=moved.campaign, name="Zoë")
    moved.referee.do(OpenSession())
    moved.referee.do(Lend(zoe.get().id, eve.member.id))
    eve.do(TakeOverPlace(annas))
    assert zoe.get().borrower.user == eve.user
    moved.referee.do(FreePlace(annas))
    assert zoe.get().borrower.user == eve.user
    eve.do(TakeOverPlace(moved.place("Ben").id))
    assert zoe.get().borrower is None


def test_a_newcomer_is_asked_until_they_say_that_they_are_new(moved):
    eve = moved.newcomer("Eve")
    asked = eve.get("my_sheet").text
    assert ("That is me: Anna" in asked, "Make a character" in asked) == (True, False)
    said = eve.do(SayNew())
    for page in ("campaign", "my_sheet"):
        shown = eve.get(page).text
        assert ("That is me" in shown, "Make a character" in shown) == (False, True)
    assert "That is me: Anna" in moved.newcomer("Anna").get("campaign").text
    eve.do(Undo(said.id))
    assert "That is me: Anna" in eve.get("campaign").text


def test_the_referee_closes_a_place_and_can_undo_that(moved):
    eve, annas = moved.newcomer("Eve"), moved.place("Anna").id
    closed = moved.referee.do(ClosePlace(annas))
    assert "That is me: Anna" not in eve.get("campaign").text
    assert Character.objects.get(player=annas).in_play
    with pytest.raises(Refusal, match="not free"):
        eve.do(TakeOverPlace(annas))
    moved.referee.do(Undo(closed.id))
    eve.do(TakeOverPlace(annas))
    with pytest.raises(Refusal, match="not waiting to be taken over"):
        moved.referee.do(ClosePlace(annas))


def test_a_player_who_imports_their_own_file_keeps_their_place(table):
    scope = imported(exported(table.anna.scope))
    assert (scope.member.name, scope.is_referee) == ("Anna", True)
    assert [each.name for each in scope.rows(Character, player_id=scope.member.id)] == [
        "Brannoc O'Dell"
    ]
    old = Membership.objects.get(campaign=scope.campaign, name=table.referee.member.name)
    assert (old.imported, old.user) == (True, None)


@pytest.mark.parametrize("named_in_the_file", [1, 2])
def test_a_players_file_admits_whoever_brings_it_under_their_own_name(table, named_in_the_file):
    """Release 0.1.0 named the Referee's place in a player's file, and not its maker's."""
    document = json.loads(exported(table.anna.scope)) | {"referee": named_in_the_file}
    for person in (table.referee, table.anna):
        table.set(person.user, username=person.member.name.upper())
        assert import_campaign(person.user, as_file(document)).member.name == person.member.name
