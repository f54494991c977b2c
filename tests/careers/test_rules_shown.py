"""Rules that only the Referee can judge are on the page at the moment that they matter."""

from playwright.sync_api import expect

from tests.factories.characters import stock_item
from tests.factories.classes import classed
from tests.factories.fights import arm_the_party, start
from tests.factories.magic import cleric


def test_a_melee_attack_names_its_range(table, stock):
    arm_the_party(table)
    start(table)
    assert "must be within 5 ft" in table.anna.get("sheet", table.brannoc.id).text


def test_casting_asks_for_a_voice_free_hands_and_line_of_sight(table, stock):
    page = table.anna.get("cast", cleric(table, 2).id, ref="site-hearten").text
    assert "free to speak and to move your hands" in page
    assert "line of sight" in page


def test_calling_a_roll_says_what_each_save_is_for(table):
    assert "<b>Brawn</b> for poison and paralysis" in table.referee.get("referee_screen").text


def test_a_full_backpack_names_its_penalty(table, kit):
    assert "costs 10% of Evasion" in table.anna.get("gear", table.brannoc.id).text


def test_the_sum_for_turning_outside_a_fight_follows_the_disability_switch(
    screens, table, stock, phone
):
    ysolde = classed(table.anna, "cleric", 1, history="destitute")
    stock_item(ysolde, "Holy Symbol", "body")
    page = phone(table.anna.user, table.anna.url("sheet", ysolde.id))
    page.get_by_role("button", name="Turn Undead").tap()
    form = page.locator("#turn-undead")
    expect(form.locator(".sum:visible")).to_contain_text("35%")
    form.get_by_label("Disability").tap()
    expect(form.locator(".sum:visible")).to_contain_text("40%")
