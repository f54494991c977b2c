import pytest

from campaigns.actions.claiming import ClaimPlace, FreePlace, OpenPlace
from campaigns.actions.joining import join
from campaigns.actions.members import RemoveMember
from campaigns.models import Invite, Membership
from campaigns.seat import Forbidden
from characters.models import Character
from rules.engine.refusal import Refusal
from tests.factories.accounts import UserFactory
from tests.factories.archives import exported, imported
from tests.factories.campaigns import MembershipFactory
from tests.factories.characters import CharacterFactory
from tests.fixtures.table import Person


class Moved:
    def __init__(self, table):
        MembershipFactory(campaign=table.campaign, name="Cora", role="referee")
        self.referee = Person(imported(exported(table.referee.seat)).member)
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


def test_a_newcomer_claims_a_place_and_keeps_what_they_made_meanwhile(moved):
    anna = moved.newcomer("Anna")
    CharacterFactory(player=anna.member, name="Pip")
    page = anna.get("campaign").text
    assert "That is me: Anna" in page
    assert "That is me: Cora" not in page
    reply = anna.post("claim_place", moved.place("Anna").id, page=anna.url("campaign"))
    assert "That is me" not in reply.text
    assert moved.played_by(anna) == ["Brannoc O'Dell", "Pip"]
    with pytest.raises(Forbidden, match="You have your place"):
        anna.do(ClaimPlace(moved.place("Ben").id))
    with pytest.raises(Refusal, match="not free"):
        moved.newcomer("Eve").do(ClaimPlace(moved.place("Anna").id))


def test_a_referees_place_is_never_claimed_as_one(moved):
    cora = moved.newcomer("Cora")
    for place in (moved.place("Cora"), moved.referee.member):
        with pytest.raises(Forbidden):
            cora.do(ClaimPlace(place.id))
    with pytest.raises(Forbidden):
        cora.do(OpenPlace(moved.place("Cora").id))
    moved.referee.do(OpenPlace(moved.place("Cora").id))
    cora.do(ClaimPlace(moved.place("Cora").id))
    assert not cora.seat.is_referee


def test_the_referee_puts_a_wrong_claim_right(moved):
    ben, annas = moved.newcomer("Benedict"), moved.place("Anna").id
    ben.do(ClaimPlace(annas))
    assert ben.post("free_place", annas).status_code == 403
    moved.referee.do(FreePlace(annas))
    assert (moved.played_by(ben), ben.seat.member.name) == ([], "Benedict")
    ben.do(ClaimPlace(moved.place("Ben").id))
    assert moved.played_by(ben) == ["Zoë"]


def test_a_removed_claimant_stays_out_when_the_place_is_freed(moved):
    eve, annas = moved.newcomer("Eve"), moved.place("Anna").id
    eve.do(ClaimPlace(annas))
    moved.referee.do(RemoveMember(annas))
    moved.referee.do(FreePlace(annas))
    assert eve.get("campaign").status_code == 404
    assert Membership.objects.get(user=eve.user).removed
    moved.newcomer("Anna").do(ClaimPlace(annas))


def test_a_deleted_accounts_place_is_not_for_claiming(table):
    table.set(table.ben.member, user=None)
    with pytest.raises(Refusal, match="not free"):
        table.anna.do(ClaimPlace(table.ben.member.id))
