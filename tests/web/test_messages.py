"""Messages have a line of their own, so they neither cover a control nor move one."""

import pytest
from playwright.sync_api import expect

from tests.factories.accounts import UserFactory
from tests.factories.fights import arm_the_party, start
from tests.fixtures.browser import DESKTOP, PHONE, assert_accessible, settled
from web.pages import render_template

LONG = "The ogre hit Brannoc O'Dell for 7 damage, and his Leather wore down to Poor. " * 4
TOAST = {"text": LONG, "undo_url": "/undo/", "dice": [(6, 4, False)] * 3}
# Where each control is, and which of its corners a finger would land on.
CONTROLS = """() => [...document.querySelectorAll("#page :is(a, button, input, select, summary)")]
    .filter((control) => control.checkVisibility())
    .map((control) => {
        const { left, top, right, bottom } = control.getBoundingClientRect();
        const corners = [left + 2, right - 2].flatMap((x) => [[x, top + 2], [x, bottom - 2]]);
        const reached = corners.map((at) => control.contains(document.elementFromPoint(...at)));
        return [control.textContent, left, top, reached];
    })"""
SAY = """(text) => htmx.swap(
    { text, target: "#toasts", swap: "innerHTML", sourceElement: document.body })"""
SIZES = {
    "phone": PHONE,
    "small phone": PHONE | {"viewport": {"width": 320, "height": 568}},
    "laptop": DESKTOP | {"viewport": {"width": 1366, "height": 768}},
}


@pytest.mark.parametrize(
    "size", ["phone", "laptop", pytest.param("small phone", marks=pytest.mark.long)]
)
def test_a_message_covers_no_control_and_moves_none(stock, table, screens, size):
    sword, brannoc, referee = arm_the_party(table).sword, table.brannoc.id, table.referee
    start(table)
    page = screens.open(SIZES[size], referee.user)
    toast = render_template("web/toasts.html", {"toasts": [TOAST]})
    for path in (
        referee.url("sheet", brannoc),
        f"{referee.url('gear', brannoc)}?item={sword.id}",
        referee.url("shop", brannoc),
        referee.url("fight"),
        referee.url("referee_screen"),
    ):
        page.goto(path)
        page.evaluate("document.fonts.ready")
        for scrolled in (0, 150, 100_000):
            page.evaluate(SAY, "")
            page.evaluate(f"scrollTo(0, {scrolled})")
            before = page.evaluate(CONTROLS)
            assert sum(any(reached) for *_, reached in before) > 2
            page.evaluate(SAY, toast)
            expect(page.locator(".toast button")).to_be_in_viewport(ratio=1)
            assert page.evaluate(CONTROLS) == before, path
            page.evaluate("(text) => Trek.warn(text, () => {})", LONG)
            assert page.evaluate(CONTROLS) == before, path
        content, line = (page.locator(each).bounding_box() for each in ("main", "#messages"))
        assert content["y"] + content["height"] <= line["y"] + 1, path


def test_a_message_that_is_cut_short_opens_on_a_tap(inn, phone):
    page = phone(UserFactory(), "/inn/")
    page.evaluate("(text) => Trek.say(text)", LONG)
    text, is_cut = page.locator(".toast p"), "(p) => p.scrollHeight > p.clientHeight + 1"
    assert text.evaluate(is_cut)
    text.tap()
    assert not text.evaluate(is_cut)
    expect(text).to_be_in_viewport(ratio=1)


def test_a_retry_stays_through_other_messages_and_pages_until_it_is_pressed(inn, phone):
    page = phone(UserFactory(), "/inn/")
    page.route("**/order/", lambda route: route.abort(), times=1)
    page.route("**/?room=12", lambda route: route.abort(), times=1)
    page.get_by_role("button", name="One ale").tap()
    for link in ("Room 12", "Treasure Trek"):
        settled(page)
        page.get_by_role("link", name=link).tap()
    page.wait_for_url("/")
    assert_accessible(page)
    page.get_by_role("button", name="Retry").tap()
    settled(page)
    assert inn.tab == 1
    expect(page.get_by_role("button", name="Retry")).to_have_count(0)
