from decimal import Decimal

import pytest
from django.utils.html import strip_tags

from campaigns.log.actions import Undo
from campaigns.scope import Forbidden
from characters.gear.actions.items import RollWear
from characters.gear.actions.loadout import DropItem
from characters.models import Item
from characters.town.actions import Repair
from rules.engine.gear import Quality
from rules.models import Equipment
from tests.characters.gear_checks import do_undo_redo, evasion, names_at, refused
from tests.factories.characters import stock_item

pytestmark = pytest.mark.usefixtures("stock")


def test_a_sword_steps_down_on_a_1_and_is_made_solid_again_for_30(table, kit):
    brannoc, roll = table.brannoc, RollWear(table.brannoc.id, kit.sword.id)
    assert "stays Solid" in table.anna.do(roll, wear=8).text
    worn = do_undo_redo(table, table.anna, roll, wear=1)
    assert worn.text == "Brannoc O'Dell's Longsword rolled 1 on its d8 and is now Decent."
    assert refused(table.anna, roll, wear=7).field == "die-wear"
    Equipment.objects.filter(name="Longsword").update(price=25)
    do_undo_redo(table, table.anna, Repair(brannoc.id, kit.sword.id, Decimal(30)))
    assert (brannoc.gold, names_at(brannoc, "hands")[1]) == (66, "Solid Longsword")


def test_a_player_cannot_undo_a_wear_roll_or_roll_for_a_rope(table, kit):
    entry = table.anna.do(RollWear(table.brannoc.id, kit.sword.id), wear=1)
    assert isinstance(refused(table.anna, Undo(entry.id)), Forbidden)
    assert "no quality" in refused(table.anna, RollWear(table.brannoc.id, kit.rope.id)).message


def test_a_destroyed_shield_stops_working_and_can_only_be_discarded(table, kit):
    brannoc = table.brannoc
    for _ in range(2):
        do_undo_redo(table, table.anna, RollWear(brannoc.id, kit.shield.id), wear=1)
    assert evasion(table, brannoc) == -10
    assert "past repair" in refused(table.anna, Repair(brannoc.id, kit.shield.id)).message
    assert "discarded" in do_undo_redo(table, table.anna, DropItem(brannoc.id, kit.shield.id)).text


def test_the_smith_will_not_better_a_dagger_that_was_made_poor(table):
    dagger = stock_item(table.zoe, "Dagger", "hands", Quality.POOR)
    assert "was made Poor" in refused(table.ben, Repair(table.zoe.id, dagger.id)).message
    assert "needs repair" in refused(table.ben, Repair(table.zoe.id)).message


@pytest.mark.parametrize(("one_step", "sword"), [(False, "Solid"), (True, "Decent")])
def test_everything_is_repaired_at_once(table, kit, one_step, sword):
    table.set(table.campaign, repair_one_step=one_step)
    table.set(kit.sword, quality=4)
    table.set(kit.leather, quality=4)
    assert "from 30 to 52.5" in refused(table.anna, Repair(table.brannoc.id, None, 30)).message
    do_undo_redo(table, table.anna, Repair(table.brannoc.id))
    assert table.brannoc.gold == Decimal("43.5")
    assert f"{sword} Longsword" in names_at(table.brannoc, "hands")
    assert "Decent Leather" in names_at(table.brannoc, "worn")


def test_a_repair_needs_the_gold_the_town_and_a_known_price(table, kit):
    repair = Repair(table.brannoc.id, kit.sword.id)
    table.set(kit.sword, quality=6)
    table.set(table.brannoc, gold=20)
    assert "lacks 10 GP" in refused(table.anna, repair).message
    table.set(kit.sword, value_hidden=True)
    assert "30" not in refused(table.anna, repair).message
    table.set(table.party, away_from_town=True)
    assert "away from town" in refused(table.anna, repair).message


def test_all_that_is_declined_for_one_reason_is_listed(table, kit):
    for name in ("Longsword", "Dagger"):
        stock_item(table.brannoc, name, "inside", Quality.SOLID, container=kit.donkey)
    Item.objects.filter(container=kit.donkey).update(quality=Quality.POOR)
    table.set(table.party, mounts_left_behind=True)
    declined = table.anna.get("blacksmith", table.brannoc.id).text.partition("will not work on")[2]
    assert declined.count("<li>Longsword") == 2
    assert "<li>Dagger" in declined


def test_a_quotes_warnings_do_not_run_together(table, kit):
    table.set(kit.shield, quality=4)
    table.set(table.brannoc, gold=0)
    assert "GP. A new Decent one" in strip_tags(table.anna.get("blacksmith", table.brannoc.id).text)
