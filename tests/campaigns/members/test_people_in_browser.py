from playwright.sync_api import expect

from campaigns.members.actions import RenewInvite
from characters.health.actions import ChangeGold
from tests.factories.accounts import PASSWORD, UserFactory
from tests.fixtures.browser import assert_accessible, go_to

LONG_NAME = "W" * 80


def test_a_campaign_is_started_and_joined_with_and_without_an_account(stock, desktop, phone):
    referee = desktop(UserFactory(username="Rhea"), "/")
    referee.get_by_label("Campaign name").fill(LONG_NAME)
    referee.get_by_role("button", name="Start the campaign").click()
    link = referee.locator(".invite-link").inner_text()
    assert_accessible(referee)

    anna = phone(None, "/")
    assert_accessible(anna)
    anna.goto(link)
    assert_accessible(anna)
    for name, value in {"username": "Anna", "password1": PASSWORD, "password2": PASSWORD}.items():
        anna.locator(f"[name={name}]").fill(value)
    anna.get_by_role("button", name="Join the campaign").tap()
    anna.wait_for_url("**/characters/new/")

    UserFactory(username="Ben")
    ben = phone(None, link, java_script_enabled=False)
    ben.get_by_role("link", name="Log in to join").click()
    ben.locator("[name=username]").fill("Ben")
    ben.locator("[name=password]").fill(PASSWORD)
    ben.keyboard.press("Enter")
    ben.get_by_role("button", name="Join as Ben").click()
    ben.wait_for_url("**/characters/new/")

    referee.reload()
    expect(referee.get_by_text("2 joined")).to_be_visible()


def test_a_referee_removes_a_player_renames_deletes_and_brings_back(table, phone):
    table.referee.do(RenewInvite())
    page = phone(table.referee.user, table.referee.url("campaign"))
    page.get_by_role("button", name="Options for Ben").tap()
    menu = page.get_by_role("dialog", name="Ben")
    menu.get_by_text("Remove from the campaign").tap()
    menu.get_by_role("button", name="Remove").tap()
    page.get_by_text("Removed (1)").tap()
    page.get_by_role("button", name="Let back in").tap()
    expect(page.locator(".toast")).to_contain_text("Ben was let back in.")

    page.get_by_role("link", name="Settings").tap()
    page.get_by_label("Campaign name").fill(LONG_NAME)
    page.get_by_role("button", name="Rename").tap()
    expect(page.locator(".crumb")).to_have_text(LONG_NAME)
    assert_accessible(page)
    page.get_by_text("Delete this campaign").tap()
    page.get_by_role("button", name="Delete the campaign").tap()
    expect(page.get_by_text("Recently deleted")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Bring back").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text(LONG_NAME)


def test_the_history_is_searched_undone_redone_and_seen_as_a_player(table, phone):
    table.referee.do(RenewInvite())
    table.anna.do(ChangeGold(table.brannoc.id, 4, "a boot"))
    table.ben.do(ChangeGold(table.zoe.id, 1))
    page = phone(table.referee.user, table.referee.url("history"))
    lines = page.locator(".log-line")
    page.get_by_label("Search").fill("BOOT")
    expect(lines).to_have_count(1)
    page.get_by_label("Kind").select_option("gold")
    page.wait_for_url("**kind=gold*")
    lines.get_by_role("button", name="Undo").tap()
    expect(lines).to_contain_text("Undone")
    assert_accessible(page)
    lines.get_by_role("button", name="Redo").tap()
    expect(lines).not_to_contain_text("Undone")

    go_to(page, "Campaign")
    page.get_by_role("button", name="View as a player").tap()
    page.get_by_role("button", name="Anna", exact=True).tap()
    expect(page.get_by_text("Looking as Anna")).to_be_visible()
    go_to(page, "Log")
    expect(lines).to_have_count(4)
    assert_accessible(page)
    page.get_by_role("button", name="Back to Referee").tap()
    expect(lines).to_have_count(5)


def test_an_account_is_deleted(table, phone):
    page = phone(table.anna.user, "/accounts/")
    page.get_by_role("link", name="Delete your account").tap()
    assert_accessible(page)
    page.get_by_label("Your password").fill(PASSWORD)
    page.get_by_role("button", name="Delete my account").tap()
    expect(page.locator(".toast")).to_contain_text("Your account is deleted.")
    expect(page.get_by_text("Here to play?")).to_be_visible()
