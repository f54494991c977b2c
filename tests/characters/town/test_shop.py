from decimal import Decimal

import pytest

from campaigns.scope import Forbidden
from characters.gear import display
from characters.models import Item
from characters.town.actions import Buy, Sell
from rules.engine.gear import Quality
from rules.models import Equipment
from tests.characters.gear_checks import do_undo_redo, evasion, names_at, refused
from tests.factories.characters import stock_item
from tests.fixtures.open_page import OpenPage, loaded_afresh

pytestmark = pytest.mark.usefixtures("stock")


def test_brannocs_shopping_packs_itself_and_fills_the_backpack(table):
    brannoc = table.brannoc
    stock_item(brannoc, "Longsword", "hands", Quality.SOLID)
    for key in ("backpack", "leather", "shield", "rations", "rope", "waterskin", "torch", "torch"):
        do_undo_redo(table, table.anna, Buy(brannoc.id, f"site-{key}"))
    assert brannoc.gold == 35
    assert names_at(brannoc, "worn") == ["Backpack", "Decent Leather"]
    assert names_at(brannoc, "hands") == ["Decent Shield", "Solid Longsword"]
    assert names_at(brannoc, "body") == ["Rations ×7", "Rope", "Torch", "Torch", "Waterskin"]
    assert evasion(table, brannoc) == -5


@pytest.mark.parametrize(("quality", "left"), [(4, "92.5"), (6, "89"), (8, "78.5"), (10, "61")])
def test_a_dagger_is_sold_in_four_qualities(table, quality, left):
    do_undo_redo(table, table.anna, Buy(table.brannoc.id, "site-dagger", Quality(quality)))
    assert table.brannoc.gold == Decimal(left)
    assert Item.objects.values_list("quality", "made_quality").get() == (quality, quality)


def test_any_number_is_bought_at_once_and_each_is_packed(table):
    entry = do_undo_redo(table, table.anna, Buy(table.brannoc.id, "site-torch", count=14))
    assert entry.text == (
        "Brannoc O'Dell bought Torch ×14 for 28 GP (4 in the Body slot, 4 in Waist slot 1, "
        "4 in Waist slot 2 and 2 in the stash), and has 68 GP."
    )
    bundles = table.anna.do(Buy(table.brannoc.id, "site-arrows", quoted=Decimal(10), count=2))
    assert "Arrows ×40 for 20 GP (in the stash)" in bundles.text


def test_a_number_that_cannot_be_paid_for_or_read_buys_nothing(table):
    assert "Zoë lacks 1 GP" in refused(table.ben, Buy(table.zoe.id, "site-torch", count=4)).message
    for count in ("0", "some", "501"):
        data = {"ref": "site-torch", "count": count}
        assert table.ben.post("buy", table.zoe.id, data=data).status_code == 422
    assert not Item.objects.exists()


def test_a_purchase_redraws_only_the_wares_that_it_changes(transactional_db, table, monkeypatch):
    drawn = []
    monkeypatch.setattr(display, "facts_of", lambda thing: drawn.append(thing.name))
    table.anna.do(Buy(table.brannoc.id, "site-torch"))
    page = OpenPage(table.anna, table.anna.url("shop", table.brannoc.id))
    assert len(drawn) == 8
    table.anna.do(Buy(table.brannoc.id, "site-torch", count=2))
    page.update()
    assert drawn[8:] == ["Waterskin"]
    assert page.text == loaded_afresh(table.anna, page.address)


def test_a_buyer_is_told_what_she_lacks(table):
    assert "Zoë lacks 13 GP" in refused(table.ben, Buy(table.zoe.id, "site-longsword")).message


def test_a_changed_price_is_offered_and_never_charged_unseen(table):
    Equipment.objects.filter(name="Longsword").update(price=25)
    refusal = refused(table.anna, Buy(table.brannoc.id, "site-longsword", quoted=Decimal(20)))
    assert "from 20 to 25 GP" in refusal.message
    assert refusal.offers[0][1:] == ("quoted", "25")


def test_nobody_buys_an_unpriced_or_unknown_thing_or_for_another_player(table):
    Equipment.objects.filter(name="Horse").update(price=None)
    assert "not for sale" in refused(table.anna, Buy(table.brannoc.id, "site-horse")).message
    assert "not in" in refused(table.anna, Buy(table.brannoc.id, "site-moon")).message
    assert isinstance(refused(table.ben, Buy(table.brannoc.id, "site-torch")), Forbidden)


def test_away_from_town_only_the_referee_trades(table, kit):
    table.set(table.party, away_from_town=True)
    for action in (Buy(table.brannoc.id, "site-torch"), Sell(table.brannoc.id, kit.rope.id)):
        assert "away from town" in refused(table.anna, action).message
        table.referee.do(action)


def test_a_character_not_yet_accepted_can_shop(table):
    table.set(table.brannoc, status="pending")
    do_undo_redo(table, table.anna, Buy(table.brannoc.id, "site-torch"))
    assert table.brannoc.gold == 94


def test_equipment_sells_for_half_at_its_current_quality(table, kit):
    table.set(kit.sword, quality=6)
    do_undo_redo(table, table.anna, Sell(table.brannoc.id, kit.sword.id))
    assert table.brannoc.gold == 106


def test_part_of_a_bundle_can_be_sold(table):
    arrows = stock_item(table.brannoc, "Arrows")
    do_undo_redo(table, table.anna, Sell(table.brannoc.id, arrows.id, count=8))
    assert (table.brannoc.gold, names_at(table.brannoc, "stash")) == (98, ["Arrows ×12"])


def test_part_of_a_repriced_bundle_is_not_sold_unseen(table):
    arrows = stock_item(table.brannoc, "Arrows", count=20, price=8)
    sale = Sell(table.brannoc.id, arrows.id, quoted=Decimal(5), count=10)
    assert "from 5 to 4 GP" in refused(table.anna, sale).message
    assert "for 2 GP" in table.anna.do(Sell(table.brannoc.id, arrows.id, None, Decimal(4), 10)).text


def test_unpriced_and_hidden_things_need_the_referees_price(table, kit):
    gem = stock_item(table.brannoc, "Garlic", price=4321, value_hidden=True)
    table.set(kit.donkey, price=None)
    for item in (kit.donkey, gem):
        message = refused(table.anna, Sell(table.brannoc.id, item.id, quoted=Decimal(1))).message
        assert "Ask the Referee" in message
        assert "4,321" not in message
        named = Sell(table.brannoc.id, item.id, price=Decimal(10))
        assert isinstance(refused(table.anna, named), Forbidden)
        do_undo_redo(table, table.referee, named)
    assert table.brannoc.gold == 116


def test_a_full_backpack_is_sold_with_its_contents_or_without(table, kit):
    sell = Sell(table.brannoc.id, kit.backpack.id)
    assert [offer.value for offer in refused(table.anna, sell).offers] == ["keep", "along"]
    do_undo_redo(table, table.anna, Sell(table.brannoc.id, kit.backpack.id, contents="along"))
    assert (table.brannoc.gold, names_at(table.brannoc, "body")) == (109, [])


def test_kept_contents_that_no_longer_fit_go_to_the_stash(table, kit):
    do_undo_redo(table, table.anna, Sell(table.brannoc.id, kit.backpack.id, contents="keep"))
    assert table.brannoc.gold == Decimal("98.5")
    assert names_at(table.brannoc, "body") == ["Torch", "Torch", "Waterskin"]
    assert names_at(table.brannoc, "stash") == ["Rations ×7", "Rope"]
