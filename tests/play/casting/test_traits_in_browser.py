import pytest
from playwright.sync_api import expect

from characters.health.actions import TakeDamage
from rules.engine.gear import Quality
from tests.factories.characters import stock_item
from tests.factories.classes import classed, fight_with
from tests.fixtures.browser import assert_accessible


def roll(page, opener, d20, **fields):
    page.get_by_role("button", name=opener).tap()
    form = page.locator(":popover-open form")
    form.get_by_text("Type a real die").tap()
    for name, value in {"die-d20": str(d20), **fields}.items():
        form.locator(f"[name={name}]").fill(value)
    assert_accessible(page)
    form.get_by_role("button", name="Roll").tap()
    return expect(page.locator(".roll-result"))


def test_a_cleric_turns_the_undead_and_asks_for_a_miracle(table, stock, phone):
    ysolde = classed(table.anna, "cleric", 12, alignment="lawful")
    stock_item(ysolde, "Holy Symbol", "waist_1")
    stock_item(ysolde, "Dagger", "waist_1", Quality.DECENT)
    fight = fight_with(ysolde, ("Wight", 3, 1, True), ("Skeleton", 1, 4, True))
    page = phone(table.anna.user, table.anna.url("sheet", ysolde.id))
    roll(page, "Turn them all", 5).to_contain_text("Destroyed: Skeleton ×4. Fleeing: Wight.")
    table.set(fight, stage="ended")
    page.reload()
    roll(page, "Ask for a miracle", 9).to_contain_text("One more try")


@pytest.mark.long
def test_a_scholar_fails_to_read_and_a_thief_anticipates(table, phone):
    scholar, thief = classed(table.anna, "scholar", 6), classed(table.anna, "thief", 6)
    table.referee.do(TakeDamage(thief.id, 5))
    page = phone(table.anna.user, table.anna.url("sheet", scholar.id))
    roll(page, "Read a text", 9, subject="Runes").to_contain_text("could not read “Runes”")
    expect(page.locator("#trait-linguist")).to_contain_text("Closed until level 7")
    page.goto(table.anna.url("sheet", thief.id))
    roll(page, "Use Anticipation", 8).to_contain_text("saw it coming")
    expect(page.locator("#hp-now")).to_have_text("33")
