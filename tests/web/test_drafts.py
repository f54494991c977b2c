"""Half-typed text outlasts everything but sending it and cancelling it."""

import pytest
from playwright.sync_api import expect

from characters.health.actions import ChangeGold
from tests.factories.accounts import PASSWORD, UserFactory
from tests.fixtures.browser import settled


@pytest.fixture
def page(inn, phone):
    return phone(UserFactory(username="Zoë"), "/inn/")


def tap(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).tap()
    settled(page)


def test_a_line_keeps_its_row_through_another_page_and_a_reload_until_it_is_sent(page, inn):
    page.get_by_label("Reason for Bo").fill("Snor")
    tap(page, "Treasure Trek", "link")
    page.go_back()
    expect(page.get_by_label("Reason for Bo")).to_have_value("Snor")
    inn.guests.remove("Ann")
    page.reload()
    expect(page.get_by_label("Reason for Bo")).to_have_value("Snor")
    expect(page.get_by_label("Reason for Cy")).to_have_value("")
    tap(page, "Evict Bo")
    assert page.evaluate("sessionStorage.length") == 0


def test_a_sheet_keeps_its_text_through_a_lost_connection_and_a_reload_until_closed(page):
    page.route("**/order/", lambda route: route.abort(), times=1)
    tap(page, "Order")
    page.get_by_label("Ales").fill("7")
    tap(page, "Pay")
    tap(page, "Dismiss")
    expect(page.get_by_label("Ales")).to_have_value("7")
    page.reload()
    expect(page.get_by_label("Ales")).to_have_value("7")
    tap(page, "Close")
    page.reload()
    expect(page.get_by_label("Ales")).to_have_value("1")


def test_a_press_that_fails_leaves_another_sheet_as_it_is(page):
    held = []
    page.route("**/order/", lambda route: held.append(route), times=1)
    with page.expect_request("**/order/"):
        page.get_by_role("button", name="One ale").tap()
    page.get_by_role("button", name="Order").tap()
    page.get_by_label("Ales").fill("7")
    held[0].abort()
    expect(page.locator(".toast")).to_contain_text("No answer")
    expect(page.get_by_label("Ales")).to_have_value("7")


def test_a_long_form_outlasts_changes_to_its_other_values_until_it_is_cancelled(table, phone):
    address = table.referee.url("set_values", table.brannoc.id)
    page = phone(table.referee.user, address)
    page.get_by_label("Reason").fill("Drank from")
    table.anna.do(ChangeGold(table.brannoc.id, 4))
    page.reload()
    expect(page.get_by_label("Reason")).to_have_value("Drank from")
    tap(page, "Cancel", "link")
    page.goto(address)
    expect(page.get_by_label("Reason")).to_have_value("")


def test_every_typed_die_returns_after_a_reload(table, phone):
    page = phone(table.anna.user, table.anna.url("dice"))
    page.get_by_text("type real dice").tap()
    boxes = page.locator("[name=die-dice]")
    boxes.first.fill("6 5 3")
    page.reload()
    assert [box.input_value() for box in boxes.all()] == ["6", "5", "3", ""]
    expect(boxes.last).to_be_visible()


def test_no_password_is_kept(page):
    page.goto("/accounts/")
    page.locator("[type=password]").first.fill(PASSWORD, force=True)
    assert page.evaluate("sessionStorage.length") == 0


def test_back_shows_no_draft_to_whoever_logs_in_next(page, phone):
    page.get_by_label("Reason for Bo").fill("Snor")
    page.get_by_text("Guest book").tap()
    page.get_by_label("Note").fill("Dear diary")
    page.goto("/accounts/")
    page.context.add_cookies(phone(UserFactory()).context.cookies())
    page.evaluate("history.back()")
    page.wait_for_function("performance.getEntriesByType('navigation')[0].type === 'reload'")
    settled(page)
    expect(page.get_by_label("Reason for Bo")).to_have_value("")
    expect(page.get_by_label("Note")).to_have_value("")
