"""Open pages follow the campaign."""

from playwright.sync_api import expect

from campaigns.members.actions import GoBy, LetBackIn, RemoveMember
from campaigns.settings.actions import RenameCampaign
from characters.health.actions import ChangeGold
from tests.fixtures.browser import assert_accessible, settled
from tests.fixtures.live import stream_is
from tests.fixtures.server import wait_until

# Headless Chromium counts every tab as shown.
SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def fetches_of(page):
    """A growing list of the page's requests for itself."""
    made, address = [], page.url
    page.on("request", lambda request: request.url == address and made.append(request))
    return made


def test_an_update_leaves_text_focus_scroll_and_an_open_menu_alone(table, live_phone):
    page = live_phone(table.referee.user, table.referee.url("campaign"))
    page.get_by_role("button", name="Options for Rhea").tap()
    page.evaluate("scrollTo(0, 120)")
    name = page.get_by_label("The name you go by here")
    name.fill("Rhea the Unfinis")
    name.press("ArrowLeft")

    table.ben.do(GoBy("Bert"))

    expect(page.locator("#members")).to_contain_text("Bert")
    expect(name).to_be_visible()
    expect(name).to_be_focused()
    page.keyboard.type("!")
    expect(name).to_have_value("Rhea the Unfini!s")
    assert page.evaluate("scrollY") == 120


def test_a_page_is_sent_its_news_and_fetches_nothing(table, live_desktop):
    page = live_desktop(table.referee.user, table.referee.url("campaign_settings"))
    fetches = fetches_of(page)
    table.anna.do(ChangeGold(table.brannoc.id, 1))
    page.get_by_label("Players must roll for their Kind.").check()
    expect(page.locator(".toast")).to_contain_text("Players must roll")
    for number in range(1, 11):
        table.referee.do(RenameCampaign(f"Mint {number}"))
    expect(page.locator(".crumb")).to_have_text("Mint 10")
    settled(page)
    assert not fetches

    page.goto(table.referee.url("homebrew_spreadsheet"))
    fetches = fetches_of(page)
    table.referee.do(RenameCampaign("Mint 11"))
    page.evaluate(SET_HIDDEN, True)
    page.evaluate(SET_HIDDEN, False)
    stream_is(page)
    expect(page.locator(".crumb")).to_have_text("Mint 10")
    assert not fetches


def test_a_slow_reply_never_replaces_newer_news(table, live_desktop):
    page, held = live_desktop(table.anna.user, table.anna.url("sheet", table.brannoc.id)), []
    page.route("**/gold/", lambda route: held.append((route, route.fetch())))
    page.get_by_role("button", name="Gain or spend").click()
    page.get_by_label("Amount in GP").fill("4")
    page.get_by_role("button", name="Gain", exact=True).click()
    wait_until(lambda: page.title() and held)  # Playwright runs handlers only while it is called.
    table.referee.do(ChangeGold(table.brannoc.id, -4))
    [(route, reply)] = held
    route.fulfill(response=reply)
    expect(page.locator(".toast")).to_contain_text("has 100 GP")
    expect(page.locator("#gold-now")).to_have_text("96")


def test_a_sleeping_phone_says_so_and_catches_up_and_a_removed_player_is_told(table, live_phone):
    page = live_phone(table.anna.user, table.anna.url("campaign"))
    notice = page.locator("#live-notice")
    page.context.set_offline(True)
    for number in range(1, 11):
        table.ben.do(GoBy(f"Ben {number}"))
    expect(notice).to_contain_text("Offline")
    assert_accessible(page)

    page.context.set_offline(False)
    expect(page.locator("#members")).to_contain_text("Ben 10")
    expect(notice).to_be_empty()

    table.referee.do(RemoveMember(table.anna.member.id))
    expect(notice).to_contain_text("You are no longer in this campaign")
    table.ben.do(GoBy("Bert"))
    table.referee.do(LetBackIn(table.anna.member.id))
    expect(page.locator("#members")).not_to_contain_text("Bert")
    page.evaluate(SET_HIDDEN, False)
    expect(page.locator("#members")).to_contain_text("Bert")


def test_ten_tabs_all_load_and_each_is_current_when_shown(table, live_desktop):
    sheet = table.referee.url("sheet", table.brannoc.id)
    tabs = [live_desktop(table.referee.user, sheet)]
    for _ in range(9):
        tabs[-1].evaluate(SET_HIDDEN, True)
        tabs.append(tabs[0].context.new_page())
        tabs[-1].goto(sheet)
        stream_is(tabs[-1])

    table.referee.do(RenameCampaign("The Drowned Mint"))

    expect(tabs[-1].locator(".crumb")).to_have_text("The Drowned Mint")
    tabs[-1].evaluate(SET_HIDDEN, True)
    for tab in tabs[:-1]:
        expect(tab.locator(".crumb")).to_have_text("The Sunken Mint")
        tab.evaluate(SET_HIDDEN, False)
        expect(tab.locator(".crumb")).to_have_text("The Drowned Mint")
        tab.evaluate(SET_HIDDEN, True)
