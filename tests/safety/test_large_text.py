"""A small phone whose owner has set the text to 200%."""

import re

import pytest
from django.conf import settings

from tests.fixtures.browser import PHONE, SIDEWAYS, broken_words
from tests.safety.test_accessibility import pages_for, show

WIDTH = 320
# A number, and not the digits in a link's key.
NUMBER = re.compile(r"[\d,.%d]+")
SIDEWAYS_INSIDE = """(popover) => {
    popover.showPopover();
    return popover.scrollWidth > popover.clientWidth + 1 }"""


def with_large_text(screens, visitor):
    page = screens.open(PHONE, viewport={"width": WIDTH, "height": 640})
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    login = {"name": settings.SESSION_COOKIE_NAME, "value": visitor.session}
    page.context.add_cookies([login | {"url": screens.base_url}])
    return page


def faults_of(page):
    """With everything unfolded, and each popover open in turn."""
    assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == "32px"
    page.locator("details").evaluate_all("(folds) => folds.forEach((fold) => fold.open = true)")
    yield from page.evaluate(SIDEWAYS, WIDTH)
    broken = set(broken_words(page))
    for popover in page.locator(".popover:has(form), .popover:has(.sum)").all():
        if popover.evaluate(SIDEWAYS_INSIDE):
            yield f"{popover.get_attribute('id')} scrolls sideways"
        broken.update(broken_words(popover))
        popover.evaluate("(popover) => popover.hidePopover()")
    yield from (f"{word} is split" for word in broken if NUMBER.fullmatch(word))


def test_a_fighters_sheet_and_a_casters_keep_to_the_screen_and_their_numbers_whole(screens, world):
    table = world.table
    table.set(table.brannoc, gold=1200)
    page = with_large_text(screens, world.visitors["referee"])
    for character_id in (world["scholar"], table.brannoc.id):
        page.goto(table.referee.url("sheet", character_id))
        assert list(faults_of(page)) == []
    assert page.locator("#gold-now").inner_text() == "1,200"


@pytest.mark.long
@pytest.mark.parametrize("who", ["referee", "owner"])
def test_every_page_keeps_to_the_screen_and_its_numbers_whole(screens, world, who):
    page = with_large_text(screens, world.visitors[who])
    faults, pages = [], list(pages_for(who, world))
    for path, reply in pages:
        show(page, path, reply)
        faults += [f"{path}: {fault}" for fault in faults_of(page)]
    assert len(pages) >= 5
    assert not faults, "\n".join(faults)
