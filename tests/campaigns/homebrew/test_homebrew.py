from decimal import Decimal

import pytest

from campaigns.homebrew.actions import AddRow, ChangeRow, DropRow
from campaigns.homebrew.queries import (
    EQUIPMENT,
    MONSTERS,
    SPELLS,
    equipment_by_ref,
    equipment_for,
    monster_by_ref,
    monsters_for,
    spells_for,
)
from campaigns.log.actions import Undo
from campaigns.models import HomebrewEquipment
from campaigns.scope import Forbidden, Missing
from rules.engine.refusal import Refusal
from rules.models import Equipment
from tests.fixtures.open_page import OpenPage
from tests.fixtures.table import lay_table

pytestmark = pytest.mark.usefixtures("stock")

SWORD = "site-longsword"
REPRICE = ChangeRow(EQUIPMENT, SWORD, {"price": Decimal(35)})
HIDE = ChangeRow(EQUIPMENT, SWORD, {"retired": True})
ADD_CHALK = AddRow(EQUIPMENT, {"name": "Chalk", "price": Decimal("0.1")})


def names(rows):
    return [row.name for row in rows]


def edit_site_sword(**values):
    Equipment.objects.filter(stock_key="longsword").update(**values)


def test_a_campaign_starts_with_the_sites_rows_in_one_query(table, django_assert_num_queries):
    scope = table.anna.scope
    with django_assert_num_queries(1):
        rows = equipment_for(scope)
    assert len(rows) == 39
    assert (rows[0].name, rows[-1].name) == ("Battle Axe", "Horse")
    site_values = {row.name: row.column_values() for row in Equipment.objects.all()}
    assert {row.name: row.column_values() for row in rows} == site_values


def test_rows_can_be_searched_filtered_and_limited(table):
    scope = table.referee.scope
    assert names(equipment_for(scope, "SWORD")) == ["Greatsword", "Longsword"]
    assert names(equipment_for(scope, "tools thieves’")) == ["Thieves' Tools"]
    assert equipment_for(scope, "%\0") == []
    assert names(equipment_for(scope, limit=1, category=("mount", "treasure"))) == ["Donkey"]
    assert names(spells_for(scope, spell_list="divine", level=6)) == ["Hallowed Host", "Wellspring"]
    assert monster_by_ref(scope, "site-goblin").exp_bonus == 5


@pytest.mark.parametrize("ref", ["", "site-", "site-\0", "own-", "own-²", "own-" + "9" * 30, "7"])
def test_a_ref_that_names_nothing_is_missing(table, ref):
    table.referee.do(ADD_CHALK)
    with pytest.raises(Missing):
        equipment_by_ref(table.referee.scope, ref)


def test_homebrew_touches_neither_the_site_nor_another_campaign(table):
    other = lay_table()
    entry = table.referee.do(REPRICE)
    table.referee.do(ADD_CHALK)
    [chalk] = equipment_for(table.anna.scope, "chalk")
    assert entry.details == ["Price: 20 → 35"]
    assert equipment_by_ref(table.anna.scope, SWORD).price == 35
    assert equipment_by_ref(other.anna.scope, SWORD).price == 20
    assert Equipment.objects.get(stock_key="longsword").price == 20
    with pytest.raises(Missing):
        equipment_by_ref(other.referee.scope, chalk.ref)


def test_a_repriced_row_follows_the_admins_other_edits(table):
    table.referee.do(REPRICE)
    edit_site_sword(name="Arming Sword", damage="1d10", price=25)
    sword = equipment_by_ref(table.anna.scope, SWORD)
    assert (sword.name, sword.damage, sword.price) == ("Arming Sword", "1d10", 35)
    edit_site_sword(retired=True)
    assert equipment_for(table.anna.scope, "arming") == []


def test_a_version_stands_alone_where_the_site_has_no_such_row(table):
    table.referee.do(REPRICE)
    Equipment.objects.filter(stock_key="longsword").delete()
    sword = equipment_by_ref(table.anna.scope, SWORD)
    assert (sword.name, sword.damage, sword.price) == ("Longsword", "1d8", 35)


def test_a_hidden_row_is_offered_nowhere_until_it_is_shown_again(table):
    table.referee.do(HIDE)
    assert "Longsword" not in names(equipment_for(table.anna.scope))
    with pytest.raises(Missing):
        equipment_by_ref(table.anna.scope, SWORD)
    table.referee.do(ChangeRow(EQUIPMENT, SWORD, {"retired": False}))
    assert equipment_by_ref(table.anna.scope, SWORD).price == 20
    assert not HomebrewEquipment.objects.exists()


def test_a_campaigns_own_row_wins_over_a_later_site_row_of_its_name(table):
    table.referee.do(ADD_CHALK)
    Equipment.objects.create(name="CHALK", stock_key="chalk", price=9)
    assert [row.price for row in equipment_for(table.anna.scope, "chalk")] == [Decimal("0.1")]


@pytest.mark.parametrize(
    "action", [AddRow(EQUIPMENT, {"name": "mace"}), ChangeRow(EQUIPMENT, SWORD, {"name": "MACE"})]
)
def test_a_name_is_used_once(table, action):
    with pytest.raises(Refusal, match="Mace is already there"):
        table.referee.do(action)


def test_each_change_can_be_undone(table):
    def shown():
        return [(row.ref, row.column_values()) for row in equipment_for(table.anna.scope)]

    states, entries = [], []
    for action in (ADD_CHALK, REPRICE, HIDE, DropRow(EQUIPMENT, SWORD)):
        states.append(shown())
        entries.append(table.referee.do(action))
        assert shown() != states[-1]
    for entry in reversed(entries):
        table.referee.do(Undo(entry.id))
        assert shown() == states.pop()


def test_undo_cannot_bring_back_a_second_row_of_one_name(table):
    table.referee.do(ADD_CHALK)
    removal = table.referee.do(DropRow(EQUIPMENT, equipment_for(table.anna.scope, "chalk")[0].ref))
    table.referee.do(ADD_CHALK)
    with pytest.raises(Refusal, match="another row of that name"):
        table.referee.do(Undo(removal.id))


def test_only_a_referee_changes_the_tables_or_reads_monsters(table):
    with pytest.raises(Forbidden):
        table.anna.do(REPRICE)
    with pytest.raises(Forbidden):
        monsters_for(table.anna.scope)


def test_entries_about_monsters_and_hidden_rows_are_secret(table):
    watching = OpenPage(table.anna, table.anna.url("history"))
    assert table.referee.do(ChangeRow(MONSTERS, "site-ogre", {"hp": "30"})).secret
    assert table.referee.do(AddRow(SPELLS, {"name": "Doom", "retired": True})).secret
    assert watching.update() == []
    assert not table.referee.do(REPRICE).secret


def test_a_version_edited_while_it_stands_alone_keeps_its_changes_once_the_site_has_the_row(table):
    table.referee.do(REPRICE)
    Equipment.objects.filter(stock_key="longsword").update(stock_key="gone", name="Gone")
    table.referee.do(ChangeRow(EQUIPMENT, SWORD, {"damage": "1d10"}))
    Equipment.objects.filter(stock_key="gone").update(stock_key="longsword", name="Longsword")
    sword = equipment_by_ref(table.anna.scope, SWORD)
    assert (sword.damage, sword.price) == ("1d10", 35)


def test_an_open_shop_hears_that_a_row_of_the_sites_is_hidden_and_shown_again(table):
    shop = OpenPage(table.anna, table.anna.url("shop", table.brannoc.id) + "?shelf=Melee")
    for change, on_sale in ((HIDE, False), (ChangeRow(EQUIPMENT, SWORD, {"retired": False}), True)):
        table.referee.do(change)
        assert shop.update()
        assert ("Longsword" in shop.text) == on_sale
