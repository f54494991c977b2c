from decimal import Decimal

import pytest

from adventures.hoards.actions import (
    CarryFind,
    CorrectLoot,
    CountItem,
    CountLoot,
    RemoveLoot,
    RevealHoard,
    TakeCoins,
    TakeLoot,
)
from adventures.models import Loot, Section
from adventures.places.actions import EnterRoom
from adventures.places.treasure import RevealTreasure
from campaigns.log.actions import Undo
from campaigns.scope import Forbidden
from characters.gear.actions.loadout import DropItem, GiveItem, MoveItem, SplitBundle
from characters.models import Item
from characters.sheet.actions.status import MarkDead
from characters.town.actions import Sell
from play.models import Claim, GameSession
from play.sessions.actions.awards import AmendSession, ApproveSession
from play.sessions.actions.finds import AcceptFind, CorrectFind, LogTreasure, RejectFind
from play.sessions.actions.sessions import EndSession, OpenSession, ResumeSession
from play.sessions.amendments import Amendment
from play.time.actions import SetAwayFromTown
from rules.engine.refusal import Refusal
from rules.engine.valuables import usual_size
from tests.factories.archives import as_file, exported, imported
from tests.factories.campaigns import PartyFactory
from tests.factories.characters import stock_item
from tests.factories.hoards import into_the_barrow, revealed
from tests.factories.sessions import approve
from tests.fixtures.open_page import OpenPage
from tests.fixtures.table import lay_table
from treasure_trek.archive.character_import import read_character

HOARD = "1,200 sp, 45 gp, jet reliquary 500 gp, 3 garnets 50 gp each"


@pytest.fixture
def barrow(table):
    """The table, in a session, with the hoard lying before it."""
    table.referee.do(OpenSession())
    table.porch, table.tomb = into_the_barrow(table)
    table.coins, table.reliquary, table.garnets = revealed(table, HOARD)
    return table


def take(table, loot_id, count=1):
    return table.anna.do(TakeLoot(table.brannoc.id, loot_id, count))


def held(name):
    return Item.objects.filter(name=name).latest("id")


def awarded(table):
    """Ends and approves the session, opens the next, and gives the treasure that it counted."""
    approve(table)
    treasure = GameSession.objects.filter(campaign=table.campaign).latest("number").treasure
    table.referee.do(OpenSession())
    return treasure


def purse(table):
    return table.referee.scope.party.purse


def test_a_revealed_hoard_is_neither_in_the_purse_nor_in_the_award(barrow):
    assert list(Loot.objects.order_by("id").values_list("name", "count", "value", "size")) == [
        ("1,200 sp and 45 gp", 1, 165, None),
        ("Jet reliquary", 1, 500, 4),
        ("Garnet", 3, 50, 1),
    ]
    assert (purse(barrow), Item.objects.count(), awarded(barrow)) == (0, 0, 0)


def test_one_tap_in_a_rooms_text_puts_its_hoard_before_the_party(barrow):
    at = Section.objects.get(id=barrow.porch).body.index("12 gp")
    entry = barrow.referee.do(RevealTreasure(barrow.porch, f"{at} 12 gp"))
    assert entry.text == "The party found 12 gp."
    barrow.ben.do(TakeCoins(entry.created(Loot)[0]))
    assert purse(barrow) == 12


def test_coins_count_when_taken_and_valuables_when_carried_out(barrow):
    barrow.ben.do(TakeCoins(barrow.coins))
    take(barrow, barrow.garnets)
    take(barrow, barrow.garnets)
    assert (purse(barrow), Claim.objects.get().value) == (165, 165)
    assert (held("Garnet").count, held("Garnet").place) == (2, "body")
    assert (awarded(barrow), barrow.brannoc.exp, barrow.zoe.exp) == (265, 265, 265)
    assert awarded(barrow) == 0


def test_what_was_left_earns_its_exp_in_the_session_that_comes_back_for_it(barrow):
    barrow.referee.do(EnterRoom(barrow.porch))
    with pytest.raises(Refusal, match="does not lie where the party is"):
        take(barrow, barrow.reliquary)
    assert awarded(barrow) == 0
    barrow.referee.do(EnterRoom(barrow.tomb))
    take(barrow, barrow.reliquary)
    assert awarded(barrow) == 500


def test_a_valuable_dropped_and_taken_again_earns_once(barrow):
    def drop():
        return barrow.anna.do(DropItem(barrow.brannoc.id, held("Garnet").id)).created(Loot)[0]

    take(barrow, barrow.garnets, 3)
    lying = drop()
    assert awarded(barrow) == 0
    take(barrow, lying, 3)
    assert awarded(barrow) == 150
    take(barrow, drop(), 3)
    assert awarded(barrow) == 0


def test_pieces_count_whether_given_stashed_or_sold(barrow):
    take(barrow, barrow.garnets, 3)
    stack, brannoc = held("Garnet").id, barrow.brannoc.id
    barrow.anna.do(GiveItem(brannoc, stack, barrow.zoe.id, 1))
    barrow.referee.do(Sell(brannoc, stack, Decimal(10), count=1))
    barrow.referee.do(MoveItem(brannoc, stack, "party"))
    assert (awarded(barrow), awarded(barrow)) == (150, 0)


def test_what_is_taken_or_sold_between_sessions_counts_in_the_next(table):
    into_the_barrow(table)
    coins, ring = revealed(table, "30 gp, ring 70 gp")
    table.anna.do(TakeCoins(coins))
    take(table, ring)
    table.referee.do(Sell(table.brannoc.id, held("Ring").id))
    table.referee.do(OpenSession())
    assert (purse(table), awarded(table), awarded(table)) == (30, 100, 0)


def test_the_referee_may_count_what_was_left_and_it_never_counts_again(barrow):
    take(barrow, barrow.garnets)
    barrow.referee.do(MarkDead(barrow.brannoc.id))
    barrow.referee.do(EndSession())
    left = barrow.referee.get("session").text.partition('id="loot-left"')[2].partition("</ul>")[0]
    assert [left.count(name) for name in ("<b>Jet", "<b>Garnet ×2", "<b>Garnet<")] == [1, 1, 1]
    assert "1,200 sp" not in left
    [counted] = barrow.referee.do(CountLoot(barrow.reliquary)).created(Loot)
    barrow.referee.do(CountItem(held("Garnet").id))
    barrow.referee.do(ResumeSession())
    barrow.ben.do(TakeLoot(barrow.zoe.id, counted))
    assert (awarded(barrow), awarded(barrow)) == (550, 0)


def test_loot_lost_after_play_resumes_does_not_count(barrow):
    take(barrow, barrow.reliquary)
    barrow.referee.do(EndSession())
    take(barrow, barrow.garnets, 2)
    assert sorted(Claim.objects.values_list("value", flat=True)) == [100, 500]
    barrow.referee.do(ResumeSession())
    barrow.anna.do(DropItem(barrow.brannoc.id, held("Jet reliquary").id))
    assert awarded(barrow) == 100


def test_undoing_a_take_puts_it_back_but_not_once_it_is_counted(barrow):
    barrow.anna.do(Undo(barrow.anna.do(TakeCoins(barrow.coins)).id))
    assert (purse(barrow), Claim.objects.count()) == (0, 0)
    take(barrow, barrow.garnets)
    second = take(barrow, barrow.garnets)
    ended = barrow.referee.do(EndSession())
    with pytest.raises(Refusal, match="First undo “Session 1 ended"):
        barrow.referee.do(Undo(second.id))
    barrow.referee.do(Undo(ended.id))
    barrow.referee.do(Undo(second.id))
    assert (Loot.objects.get(id=barrow.garnets).count, awarded(barrow)) == (2, 50)


def test_an_amendment_reprices_each_piece_and_counts_nothing_twice(barrow):
    take(barrow, barrow.garnets, 3)
    awarded(barrow)
    barrow.referee.do(AmendSession(1, Amendment(values={Claim.objects.get().id: Decimal(240)})))
    assert (held("Garnet").count, held("Garnet").price) == (3, 80)
    assert (awarded(barrow), barrow.brannoc.exp) == (0, 240)


def test_with_no_room_a_player_is_offered_something_to_put_down(barrow, stock):
    brannoc = barrow.brannoc
    for place in ("body", "waist_1", "waist_2"):
        stock_item(brannoc, "Dagger", place, size=8)
    pole = stock_item(brannoc, "Greatsword", "hands")
    reply = barrow.anna.post("take_loot", brannoc.id, barrow.reliquary)
    assert reply.status_code == 422
    assert "no room for Jet reliquary (Size 1)" in reply.text
    assert "Put down Decent Greatsword" in reply.text
    barrow.anna.post("take_loot", brannoc.id, barrow.reliquary, data={"put_down": pole.id})
    assert (held("Greatsword").place, held("Jet reliquary").place) == ("ground", "hands")


def test_a_mount_bears_what_no_slot_can(barrow, stock):
    donkey = stock_item(barrow.brannoc, "Donkey", "stable")
    take(barrow, *revealed(barrow, "marble statue 900 gp"))
    assert held("Marble statue").container_id == donkey.id


def test_two_who_reach_for_one_gem_do_not_both_get_it(at_once):
    table = lay_table()
    into_the_barrow(table)
    for _ in range(5):
        [gem] = revealed(table, "opal 100 gp")
        results = at_once(
            lambda gem=gem: table.anna.do(TakeLoot(table.brannoc.id, gem)),
            lambda gem=gem: table.ben.do(TakeLoot(table.zoe.id, gem)),
        )
        [refusal] = [each for each in results if isinstance(each, Exception)]
        winner = table.zoe if refusal is results[0] else table.brannoc
        assert refusal.message == f"{winner} has already taken Opal."
    assert sum(Item.objects.values_list("count", flat=True)) == 5


def test_a_hoard_comes_and_goes_on_an_open_phone(barrow):
    phone = OpenPage(barrow.ben, barrow.ben.url("sheet", barrow.zoe.id))
    assert "Jet reliquary" in phone.text
    barrow.referee.do(RemoveLoot(barrow.reliquary))
    revealed(barrow, "ivory comb 20 gp")
    phone.update()
    assert "Ivory comb" in phone.text
    assert "Jet reliquary" not in phone.text
    barrow.referee.do(EnterRoom(barrow.porch))
    phone.update()
    assert "Ivory comb" not in phone.text


def test_the_room_remembers_what_was_taken_and_left(barrow):
    take(barrow, barrow.garnets, 2)
    barrow.referee.do(EnterRoom(barrow.porch))
    page = barrow.referee.get("section", barrow.tomb).text
    assert "Taken from here: Garnet ×2." in page
    assert "<b>Garnet</b>" in page


def test_another_party_cannot_take_what_lies_before_this_one(barrow):
    barrow.set(barrow.zoe, party=PartyFactory(campaign=barrow.campaign, name="At home"))
    assert "Treasure lies here" not in barrow.ben.get("party").text
    replies = [
        barrow.ben.post("take_loot", barrow.zoe.id, barrow.garnets),
        barrow.ben.post("take_coins", barrow.coins),
    ]
    assert all("does not lie where the party is" in reply.text for reply in replies)


def test_a_hidden_value_stays_hidden_until_the_award(barrow):
    def seen():
        pages = (barrow.anna.get(name).text for name in ("party", "session", "history"))
        return "4,321" in "".join(pages) or b"4321" in exported(barrow.anna.scope)

    barrow.referee.do(LogTreasure(Decimal(4321), "Idol", coins=False, size=2))
    idol = Loot.objects.get(name="Idol").id
    assert seen()
    barrow.referee.do(CorrectLoot(idol, "Idol", Decimal(4321), 1, 2, value_hidden=True))
    assert not seen()
    take(barrow, idol)
    barrow.referee.do(EndSession())
    assert not seen()
    barrow.referee.do(ApproveSession())
    assert not held("Idol").value_hidden


def test_a_players_find_in_a_place_lies_there_once_it_is_accepted(barrow):
    [claim] = barrow.ben.do(LogTreasure(Decimal(80), "Mask", coins=False)).created(Claim)
    entry = barrow.referee.do(AcceptFind(claim))
    assert entry.details == ["Mask lies there until someone takes it."]
    assert (Loot.objects.get(name="Mask").room_id, awarded(barrow)) == (barrow.tomb, 0)


def test_outside_a_place_a_hoard_counts_at_once_and_can_be_carried(table):
    table.referee.do(OpenSession())
    table.referee.do(SetAwayFromTown(True))
    table.referee.do(RevealHoard("2d6x10 ep, 3 garnets 50 gp each"), treasure="3 4")
    assert (purse(table), held("Garnet").place, held("Garnet").count) == (35, "party", 3)
    assert "Nobody is carrying Garnet ×3" in table.anna.get("party").text
    table.anna.do(CarryFind(table.brannoc.id, held("Garnet").id, 3))
    assert (held("Garnet").owner_id, held("Garnet").place) == (table.brannoc.id, "body")
    with pytest.raises(Refusal, match="no longer waiting"):
        table.ben.do(CarryFind(table.zoe.id, held("Garnet").id))
    assert awarded(table) == 185


def test_a_find_of_several_pieces_is_corrected_and_rejected_whole(table):
    table.referee.do(OpenSession())
    [claim] = table.referee.do(RevealHoard("3 garnets 50 gp each")).created(Claim)
    table.referee.do(CorrectFind(claim, "Garnet", Decimal(90)))
    assert (held("Garnet").count, held("Garnet").price) == (3, 30)
    table.referee.do(RejectFind(claim))
    assert not Item.objects.exists()
    table.referee.do(AcceptFind(claim))
    assert (held("Garnet").count, held("Garnet").price) == (3, 30)


def test_a_line_that_cannot_be_read_is_named_and_changes_nothing(barrow):
    reply = barrow.referee.post("reveal_hoard", data={"line": "45 gp, a lovely hat"})
    assert (reply.status_code, Loot.objects.count()) == (422, 3)
    assert "a lovely hat" in reply.text


def test_a_player_takes_only_for_their_own_character(barrow):
    with pytest.raises(Forbidden):
        barrow.ben.do(TakeLoot(barrow.brannoc.id, barrow.garnets))


def test_loot_in_hand_still_earns_after_an_import(barrow):
    take(barrow, barrow.garnets, 2)
    barrow.anna.do(SplitBundle(barrow.brannoc.id, held("Garnet").id, 1))
    copy = imported(exported(barrow.referee.scope))
    assert [item.exp_due for item in copy.rows(Item)] == [True, True]
    arrival = barrow.referee.do(
        read_character(as_file(exported(barrow.anna.scope, barrow.brannoc)))
    )
    assert [Item.objects.get(id=pk).exp_due for pk in arrival.created(Item)] == [False, False]


@pytest.mark.parametrize(
    ("name", "quarters"),
    [
        ("Ring of gold", 1),
        ("Star rubies", 1),
        ("Moonstones", 1),
        ("Millstone", 4),
        ("Jade idol", 4),
        ("Jade statue with pearls", 12),
    ],
)
def test_a_valuables_size_goes_by_its_noun(name, quarters):
    assert usual_size(name) == quarters


def test_like_pieces_that_two_characters_keep_are_not_taken_for_duplicates(barrow):
    take(barrow, barrow.garnets, 3)
    barrow.anna.do(GiveItem(barrow.brannoc.id, held("Garnet").id, barrow.zoe.id, 1))
    barrow.referee.do(EndSession())
    page = barrow.referee.get("session").text
    assert (page.count("kept by"), page.count("Duplicate?")) == (2, 0)
