import re
from decimal import Decimal

import pytest

from campaigns.homebrew.actions import AddRow, ChangeRow
from campaigns.homebrew.queries import EQUIPMENT, KITS
from campaigns.models import Entry
from campaigns.scope import Forbidden
from characters.models import Item
from characters.town.actions import Buy, BuyKit
from rules.models import Equipment
from tests.characters.gear_checks import do_undo_redo, names_at, refused
from tests.factories.characters import stock_item

pytestmark = pytest.mark.usefixtures("stock")
DELVER = "site-delver"


def offers(person, character):
    return re.findall(r"Buy (.*?) kit for (.*?) GP", person.get("kits", character.id).text)


def own_kit(table, contents):
    table.referee.do(AddRow(KITS, {"name": "Ours", "contents": contents}))
    return KITS.rows(table.referee.scope, name="Ours")[0].ref


def test_a_kit_is_bought_worn_and_packed_as_one_action(table):
    brannoc = table.brannoc
    stock_item(brannoc, "Longsword", "hands")
    entry = do_undo_redo(table, table.anna, BuyKit(brannoc.id, DELVER))
    assert entry.text == "Brannoc O'Dell bought the Delver kit for 77 GP, and has 19 GP."
    assert entry.details[:2] == [
        "Torch ×4, Tinderbox, Waterskin, Large Sack, Iron Spikes ×12: in the Body slot",
        "Decent Leather, Backpack: worn",
    ]
    assert names_at(brannoc, "worn") == ["Backpack", "Decent Leather"]
    assert names_at(brannoc, "hands") == ["Decent Longsword", "Decent Shield"]
    assert (names_at(brannoc, "waist_1"), names_at(brannoc, "waist_2")) == (
        ["Rations ×7"],
        ["Rope"],
    )
    small = ["Iron Spikes ×12", "Large Sack", "Tinderbox", *["Torch"] * 4, "Waterskin"]
    assert names_at(brannoc, "body") == small
    assert "Nothing in the Delver kit" in refused(table.anna, BuyKit(brannoc.id, DELVER)).message


def test_a_weapon_that_only_a_fighter_can_use_makes_way_for_one_in_the_kit(table):
    stock_item(table.zoe, "Greatsword", "hands")
    assert "Only a Fighter can use the Greatsword" in table.ben.get("kits", table.zoe.id).text
    do_undo_redo(table, table.ben, BuyKit(table.zoe.id, DELVER))
    assert names_at(table.zoe, "hands") == ["Poor Dagger"]
    assert (names_at(table.zoe, "stash"), table.zoe.gold) == (["Decent Greatsword"], Decimal("1.5"))


def test_kits_that_come_to_the_same_things_are_offered_once(table):
    table.set(table.zoe, gold=2)
    assert offers(table.ben, table.zoe) == [("Delver", "2")]
    table.set(table.zoe, gold=1)
    assert "No kit to offer" in table.ben.get("kits", table.zoe.id).text


def test_the_stock_kits_name_only_what_the_shop_sells(table):
    assert len(offers(table.referee, table.brannoc)) == 4
    assert "does not sell" not in table.referee.get("kits", table.brannoc.id).text


def test_a_kit_follows_the_shop_and_tells_only_the_referee_what_is_missing(table):
    table.referee.do(AddRow(EQUIPMENT, {"name": "Vorpalspoon", "price": 1, "retired": True}))
    ref = own_kit(table, "torch x2\nVorpalspoon\nRope\nGarlic\nMoon\nRations x8")
    table.referee.do(ChangeRow(EQUIPMENT, "site-torch", {"name": "Brand", "price": Decimal(3)}))
    Equipment.objects.filter(name="Rope").update(retired=True)
    Equipment.objects.filter(name="Garlic").update(price=None)
    brannoc = table.brannoc
    assert "sell: Vorpalspoon, Rope, Garlic, Moon." in table.referee.get("kits", brannoc.id).text
    assert "for 16 GP" in table.anna.do(BuyKit(brannoc.id, ref)).text
    assert sorted(map(str, Item.objects.all())) == ["Brand", "Brand", "Rations", "Rations"]
    assert "Vorpalspoon" not in table.anna.get("kits", brannoc.id).text
    assert not Entry.objects.filter(secret=False, text__contains="campaign's kits").exists()


def test_a_kit_that_has_changed_is_never_bought_unseen(table):
    ref = own_kit(table, "Rope")
    page = table.anna.get("kits", table.brannoc.id).text
    [seen] = re.findall(rf'value="{ref}"><input type="hidden" name="seen" value="(.*?)"', page)
    table.referee.do(ChangeRow(KITS, ref, {"contents": "Lantern"}))
    refusal = refused(table.anna, BuyKit(table.brannoc.id, ref, seen))
    assert (refusal.quote, refusal.offers[0].label) == ("Lantern", "Buy that for 10 GP")
    table.anna.do(BuyKit(table.brannoc.id, ref, refusal.offers[0].value))


def test_no_kit_is_sold_hidden_away_from_town_or_for_another_player(table):
    buy = BuyKit(table.brannoc.id, DELVER)
    assert isinstance(refused(table.ben, buy), Forbidden)
    table.set(table.party, away_from_town=True)
    assert "away from town" in refused(table.anna, buy).message
    table.referee.do(ChangeRow(KITS, DELVER, {"retired": True}))
    assert "not in the campaign's tables" in refused(table.referee, buy).message


def test_the_sheet_offers_a_kit_until_its_player_has_bought_some_gear(table):
    def is_offered(person):
        return "Choose a kit" in person.get("sheet", table.brannoc.id).text

    assert (is_offered(table.anna), is_offered(table.ben)) == (True, False)
    table.anna.do(Buy(table.brannoc.id, "site-torch"))
    assert not is_offered(table.anna)
