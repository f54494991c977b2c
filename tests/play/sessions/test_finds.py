from decimal import Decimal

import pytest

from campaigns.log.actions import Undo
from campaigns.log.queries import lines
from campaigns.models import Entry, EntryKind
from campaigns.scope import Forbidden
from campaigns.write import Action, Outcome
from characters.gear.actions.items import EditItem
from characters.gear.actions.loadout import MergeBundles, SplitBundle
from characters.gear.actions.party_stash import DropFromParty, SellForParty, TakeFromParty
from characters.magic.actions.items import Enchant
from characters.models import Item
from characters.sheet.actions.status import MarkDead
from play.models import Claim
from play.sessions.actions.awards import AmendSession
from play.sessions.actions.finds import (
    AcceptAll,
    AcceptFind,
    CorrectFind,
    LogKill,
    LogTreasure,
    RejectFind,
)
from play.sessions.actions.sessions import EndSession, OpenSession, ShareEvenly
from play.sessions.amendments import Amendment
from play.sessions.finds import record_kill
from play.sessions.queries import haul_of
from rules.engine.refusal import Refusal
from tests.factories.sessions import approve, find_named, play_session


class KillGoblin(Action):
    kind = EntryKind.COMBAT

    def run(self, write):
        record_kill(write, "Goblin", 5)
        return Outcome("A goblin fell.")


@pytest.fixture
def playing(table):
    table.referee.do(OpenSession())
    return table


def haul():
    return str(haul_of(Claim.objects.all(), 2))


def purse(table):
    table.refresh()
    return table.party.purse


def test_a_players_finds_count_only_once_accepted(playing, stock):
    playing.anna.post("log_treasure", data={"coins": "on", "value": "1,200 gp", "name": "Chest"})
    playing.ben.post("log_treasure", data={"value": "400", "name": "Gem"})
    playing.ben.post("log_kill", data={"name": "GOBLINS", "count": "5"})
    assert (haul(), purse(playing), Item.objects.count()) == ("0 × 1 = 0", 0, 0)
    accepted = playing.referee.do(AcceptAll())
    gem = Item.objects.get()
    assert (haul(), purse(playing)) == ("1,600 × 1.25 = 2,000", 1200)
    assert (gem.name, gem.category, gem.place, gem.price) == ("Gem", "treasure", "party", 400)
    playing.referee.do(Undo(accepted.id))
    assert (haul(), purse(playing), Item.objects.count()) == ("0 × 1 = 0", 0, 0)


def test_coins_can_go_straight_to_their_finder(playing):
    entry = playing.referee.do(LogTreasure(Decimal(100), finder_id=playing.brannoc.id))
    assert entry.text == "The party found Coins (100 GP), kept by Brannoc O'Dell."
    assert (purse(playing), playing.brannoc.gold, haul()) == (0, 196, "100 × 1 = 100")


def test_nothing_is_logged_without_a_session(table):
    with pytest.raises(Refusal, match="Ask the Referee to open one"):
        table.anna.do(LogTreasure(Decimal(5)))
    table.referee.do(KillGoblin())
    assert not Claim.objects.exists()


@pytest.mark.parametrize(
    ("address", "data", "message"),
    [
        ("log_treasure", {"coins": "on"}, "Type its value"),
        ("log_treasure", {"coins": "on", "value": "0"}, "above 0"),
        ("log_treasure", {"coins": "on", "value": "-5"}, "cannot be negative"),
        ("log_treasure", {"coins": "on", "value": "NaN"}, "not an amount of gold"),
        ("log_treasure", {"coins": "on", "value": "5", "finder_id": "999999"}, "no longer there"),
        ("log_treasure", {"value": "5", "name": " "}, "Say what was found"),
        ("log_treasure", {"value": "5", "name": "x" * 81}, "at most 80"),
        ("log_kill", {"name": "a\0b", "exp_bonus": "5"}, "Null characters"),
        ("log_kill", {"name": "Rat", "count": "1000", "exp_bonus": "5"}, "from 1 to 999"),
        ("log_kill", {"name": "Snark"}, "Give its EXP bonus"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(playing, address, data, message):
    reply = playing.referee.post(address, data=data)
    assert reply.status_code == 422
    assert message in reply.text
    assert not Claim.objects.exists()


def test_accept_all_leaves_duplicates_unvalued_finds_and_those_it_was_not_shown(playing):
    playing.anna.do(LogTreasure(Decimal(1200), "Chest"))
    playing.ben.do(LogTreasure(Decimal(1200), "Big box"))
    playing.ben.do(LogTreasure(None, "Idol", coins=False))
    assert "Like Chest (1,200 GP)" in playing.referee.get("session").text
    playing.ben.do(LogTreasure(Decimal(7), "Unseen"))
    entry = playing.referee.do(AcceptAll(find_named("Idol").id))
    assert entry.text == "Accepted Chest (1,200 GP). 3 left for a closer look."
    playing.referee.do(AcceptFind(find_named("Big box").id))
    assert purse(playing) == 2400


def test_a_find_is_accepted_once_by_two_referees_at_once(at_once, playing):
    playing.anna.do(LogTreasure(Decimal(50), "Pouch"))
    accept = AcceptFind(find_named("Pouch").id)
    results = at_once(*[lambda: playing.referee.do(accept)] * 2)
    assert sum(isinstance(result, Refusal) for result in results) == 1
    assert purse(playing) == 50


def test_a_correction_moves_the_difference(playing):
    playing.referee.do(LogTreasure(Decimal(1200), "Chest"))
    chest = find_named("Chest").id
    assert 'value="1,200"' in playing.referee.get("claim", chest).text
    playing.referee.post("correct_claim", chest, data={"name": "Chest", "value": "750"})
    assert (purse(playing), haul()) == (750, "750 × 1 = 750")
    playing.referee.do(CorrectFind(chest, "Chest", Decimal(700), playing.zoe.id))
    assert (purse(playing), playing.zoe.gold) == (0, 707)


def test_coins_that_have_been_shared_can_be_left_where_they_are(playing):
    playing.referee.do(LogTreasure(Decimal(1200), "Chest"))
    playing.referee.do(ShareEvenly())
    chest, data = find_named("Chest").id, {"name": "Chest", "value": "750"}
    refused = playing.referee.post("correct_claim", chest, data=data)
    assert "That takes back 450 GP" in refused.text
    assert "Leave the coins" in refused.text
    playing.referee.post("correct_claim", chest, data={**data, "keep_coins": "on"})
    assert (purse(playing), playing.zoe.gold, haul()) == (0, 607, "750 × 1 = 750")


def test_rejecting_takes_back_the_item_and_stays_on_show(playing):
    playing.referee.do(LogTreasure(Decimal(400), "Gem", coins=False))
    rejection = playing.referee.do(RejectFind(find_named("Gem").id))
    assert (Item.objects.count(), haul()) == (0, "0 × 1 = 0")
    assert "Rejected (1)" in playing.anna.get("session").text
    playing.referee.do(Undo(rejection.id))
    assert find_named("Gem").item.price == 400


@pytest.mark.parametrize("parting", [SellForParty, DropFromParty])
@pytest.mark.parametrize("again", [AcceptFind, lambda pk: CorrectFind(pk, "Gem", Decimal(400))])
def test_a_valuable_that_has_gone_is_not_made_again(playing, parting, again):
    do = playing.referee.do
    do(LogTreasure(Decimal(400), "Gem", coins=False))
    gem = find_named("Gem")
    do(parting(gem.item_id))
    rejection = do(RejectFind(gem.id))
    assert "stash" not in do(again(gem.id)).text
    assert (Item.objects.count(), haul()) == (0, "400 × 1 = 400")
    assert "only the EXP" in rejection.text


def test_a_valuable_that_was_taken_back_is_handed_over_again(playing):
    playing.referee.do(LogTreasure(Decimal(400), "Gem", coins=False))
    playing.referee.do(RejectFind(find_named("Gem").id))
    assert "now in the party's stash" in playing.referee.do(AcceptFind(find_named("Gem").id)).text
    assert Item.objects.get() == find_named("Gem").item


@pytest.mark.parametrize("again", [AcceptFind, lambda pk: CorrectFind(pk, "Idol", Decimal(400))])
def test_a_valuable_comes_back_with_its_size_and_its_magic(playing, again):
    do = playing.referee.do
    do(LogTreasure(Decimal(400), "Idol", coins=False, size=8))
    idol = find_named("Idol")
    do(Enchant(idol.item_id, mod_target="evasion", mod_amount=5))
    do(TakeFromParty(playing.zoe.id, idol.item_id))
    do(RejectFind(idol.id))
    do(Undo(do(again(idol.id)).id))
    do(again(idol.id))
    item = Item.objects.get()
    assert (item.size, item.magic, item.price, item.place) == (8, "+5% Evasion", 400, "party")


@pytest.fixture
def stacked_gem(playing):
    """The claim for one of two Gems that Zoë has made into a stack."""
    for _ in range(2):
        playing.referee.do(LogTreasure(Decimal(400), "Gem", coins=False, size=4))
        playing.ben.do(TakeFromParty(playing.zoe.id, find_named("Gem").item_id))
    playing.ben.do(MergeBundles(playing.zoe.id, *(gem.id for gem in Item.objects.order_by("id"))))
    return find_named("Gem").id


def pieces():
    return list(Item.objects.order_by("id").values_list("count", "price"))


def test_a_rejection_takes_one_piece_of_a_stack(playing, stacked_gem):
    rejection = playing.referee.do(RejectFind(stacked_gem))
    assert pieces() == [(1, 400)]
    playing.referee.do(Undo(rejection.id))
    assert pieces() == [(2, 400)]


@pytest.mark.parametrize("order", ["id", "-id"])
@pytest.mark.parametrize("split", [False, True])
def test_each_find_in_a_stack_takes_back_a_piece(playing, stacked_gem, order, split):
    if split:
        playing.ben.do(SplitBundle(playing.zoe.id, Item.objects.get().id, 1))
    for claim, left in zip(Claim.objects.order_by(order), ([(1, 400)], []), strict=True):
        playing.referee.do(RejectFind(claim.id))
        assert pieces() == left


def test_undoing_a_merge_gives_each_find_its_own_item_again(playing, stacked_gem):
    playing.ben.do(Undo(Entry.objects.latest("revision").id))
    assert {claim.item for claim in Claim.objects.all()} == set(Item.objects.all())


def test_a_correction_or_an_amendment_reprices_one_piece_of_a_stack(playing, stacked_gem):
    correction = playing.referee.do(CorrectFind(stacked_gem, "Gem", Decimal(40)))
    assert (pieces(), haul()) == ([(1, 400), (1, 40)], "440 × 1 = 440")
    playing.referee.do(Undo(correction.id))
    approve(playing)
    playing.referee.do(AmendSession(1, Amendment(values={stacked_gem: Decimal(4)})))
    assert pieces() == [(1, 400), (1, 4)]


def test_a_rejected_find_whose_coins_were_left_is_corrected_for_exp_alone(playing):
    playing.referee.do(LogTreasure(Decimal(1200), "Chest"))
    playing.referee.do(ShareEvenly())
    chest = find_named("Chest").id
    playing.referee.do(RejectFind(chest, keep_coins=True))
    playing.referee.do(CorrectFind(chest, "Chest", Decimal(750), keep_coins=True))
    assert (purse(playing), playing.zoe.gold, haul()) == (0, 607, "750 × 1 = 750")


def test_coins_go_to_the_purse_if_their_finder_dies_before_they_are_accepted(playing):
    playing.ben.do(LogTreasure(Decimal(50), "Pouch", finder_id=playing.zoe.id))
    playing.referee.do(MarkDead(playing.zoe.id))
    assert "now in the purse" in playing.referee.do(AcceptFind(find_named("Pouch").id)).text
    assert (purse(playing), playing.zoe.gold) == (50, 7)


def test_a_hidden_value_is_in_no_total_preview_or_log_line(playing):
    playing.referee.do(LogTreasure(Decimal(100), "Pouch"))
    playing.referee.do(LogTreasure(Decimal("731.5"), "Idol", coins=False, value_hidden=True))
    seen = playing.anna.get("session").text
    playing.referee.do(EndSession())
    seen += playing.anna.get("session").text + playing.anna.get("session_recap", 1).text
    seen += repr(
        [(each.text, each.details, each.referee_text) for each in lines(playing.anna.scope)]
    )
    assert "Idol" in seen
    assert not [telling for telling in ("731.5", "831.5", "+831", "831 EXP") if telling in seen]
    assert "831.5" in playing.referee.get("session").text


def test_appraisal_and_approval_each_reveal_a_value(playing):
    for name in ("Idol", "Ring"):
        playing.referee.do(LogTreasure(Decimal(731), name, coins=False, value_hidden=True))
    playing.referee.do(EditItem(find_named("Idol").item_id, {"value_hidden": False}))
    assert playing.anna.get("session").text.count("731 GP") == 1
    approve(playing)
    assert not Item.objects.filter(value_hidden=True).exists()
    assert "Ring (731 GP)" in playing.anna.get("session_recap", 1).text


def test_players_neither_hide_values_nor_see_the_monster_list(playing, stock):
    with pytest.raises(Forbidden):
        playing.anna.do(LogTreasure(Decimal(5), "Gem", coins=False, value_hidden=True))
    assert "Goblin" in playing.referee.get("session").text
    assert "Goblin" not in playing.anna.get("session").text


def test_a_fights_kill_is_undone_after_later_kills(playing):
    first, *_ = [playing.referee.do(KillGoblin()) for _ in range(3)]
    assert "Goblin ×3" in playing.anna.get("session").text
    playing.referee.do(Undo(first.id))
    assert haul() == "0 × 1.1 = 0"


def test_a_fights_kills_are_corrected_together_and_flag_a_typed_copy(playing):
    for _ in range(3):
        playing.referee.do(KillGoblin())
    playing.anna.do(LogKill("goblins", 3))
    assert "Like Goblin ×3" in playing.referee.get("session").text
    playing.referee.do(
        CorrectFind(Claim.objects.earliest("id").id, "Goblin", count=2, exp_bonus=10)
    )
    assert haul() == "0 × 1.2 = 0"


def test_a_kill_is_not_undone_or_corrected_once_approved(playing):
    kill = playing.referee.do(LogKill("Ogre", 1, 20))
    approve(playing)
    play_session(playing, 5)
    for action in (Undo(kill.id), RejectFind(find_named("Ogre").id)):
        with pytest.raises(Refusal, match="Amend its award"):
            playing.referee.do(action)


def test_repricing_a_find_changes_the_award_only_while_it_is_open(playing):
    playing.referee.do(LogTreasure(Decimal(400), "Gem", coins=False))
    gem = find_named("Gem").item_id
    playing.referee.do(EditItem(gem, {"price": Decimal(300)}))
    approve(playing)
    playing.referee.do(EditItem(gem, {"price": Decimal(900)}))
    assert (haul(), playing.zoe.exp) == ("300 × 1 = 300", 300)


def test_the_referees_screen_opens_a_session_and_shows_waiting_finds(table):
    assert "Open a session" in table.referee.get("referee_screen").text
    table.referee.do(OpenSession())
    table.anna.do(LogTreasure(Decimal(30), "Pouch"))
    screen = table.referee.get("referee_screen").text
    assert "Accept Pouch" in screen
    assert "Add coins" in screen


def test_a_find_of_like_name_stays_flagged_when_its_twin_is_corrected(playing):
    playing.anna.do(LogTreasure(Decimal(1200), "Dragon hoard"))
    playing.ben.do(LogTreasure(Decimal(1200), "the dragon hoard"))
    playing.referee.do(CorrectFind(find_named("Dragon hoard").id, "Dragon hoard", Decimal(1150)))
    with pytest.raises(Refusal, match="may be a duplicate"):
        playing.referee.do(AcceptAll())
    playing.refresh()
    assert playing.party.purse == 1150


def test_unnamed_coins_of_different_amounts_are_not_flagged(playing):
    playing.anna.do(LogTreasure(Decimal(10)))
    playing.ben.do(LogTreasure(Decimal(25)))
    playing.referee.do(AcceptAll())
    playing.refresh()
    assert playing.party.purse == 35


def test_unnamed_coins_stay_flagged_when_their_twin_is_corrected(playing):
    playing.anna.do(LogTreasure(Decimal(1200)))
    playing.ben.do(LogTreasure(Decimal(1200)))
    for amount in (1100, 1150):
        playing.referee.do(CorrectFind(find_named("Coins").id, "", Decimal(amount)))
    with pytest.raises(Refusal, match="may be a duplicate"):
        playing.referee.do(AcceptAll())
    playing.refresh()
    assert playing.party.purse == 1150
