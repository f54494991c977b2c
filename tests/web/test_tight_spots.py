"""Layouts with the least room to spare. DejaVu, the usual font on Linux, is their worst case."""

import pytest
from playwright.sync_api import expect

from tests.factories.characters import stock_item
from tests.factories.fights import arm_the_party
from tests.fixtures.browser import broken_words, settled

pytestmark = pytest.mark.usefixtures("screens", "stock")

NARROW = {"width": 320, "height": 640}


@pytest.mark.parametrize("width", [320, 390, 1280])
def test_no_word_is_split_on_the_pages_of_play(table, desktop, width):
    kit = arm_the_party(table)
    stock_item(table.brannoc, "Dagger", "waist_1")
    table.set(table.zoe, character_class="thief")
    referee, brannoc = table.referee, table.brannoc.id
    page = desktop(referee.user, viewport={"width": width, "height": 800})
    for path, opener in (
        (referee.url("referee_screen"), "call-roll"),
        (referee.url("sheet", table.zoe.id), "why-guile"),
        (f"{referee.url('gear', brannoc)}?item={kit.sword.id}", None),
        (referee.url("shop", brannoc), None),
        ("/rules/checks/", None),
        ("/rules/equipment/", None),
    ):
        page.goto(path)
        if opener:
            page.locator(f"[popovertarget={opener}]").first.click()
        assert broken_words(page) == [], path


def test_no_word_is_split_among_a_new_characters_scores(table, phone):
    page = phone(table.anna.user, table.anna.url("new_character"), viewport=NARROW)
    page.get_by_role("button", name="Roll statistics").tap()
    expect(page.locator("#draft-scores")).to_be_visible()
    assert broken_words(page) == []


def test_evasion_and_armor_stay_apart_on_the_referees_phone(table, phone):
    table.referee.post("open_session")
    page = phone(table.referee.user, table.referee.url("referee_screen"), viewport=NARROW)
    expect(page.locator(".roster .here")).to_have_count(2)
    for cell in page.locator(".roster td[data-label]").all():
        assert cell.evaluate("(cell) => cell.scrollWidth <= cell.clientWidth")


def test_a_toast_does_not_cover_the_button_just_pressed(table, phone):
    page = phone(table.anna.user, table.anna.url("shop", table.brannoc.id))
    buy = page.get_by_role("button", name="Buy Torch for")
    buy.evaluate("(button) => button.scrollIntoView({ block: 'end' })")
    buy.tap()
    settled(page)
    button, toast = buy.bounding_box(), page.locator(".toast").bounding_box()
    assert button["y"] + button["height"] <= toast["y"]
