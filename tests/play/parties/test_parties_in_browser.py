from decimal import Decimal

from playwright.sync_api import expect

from campaigns.models import Party
from characters.gear.actions.party_stash import SetPurse
from play.time.actions import MoveClock
from tests.factories.characters import CharacterFactory
from tests.factories.parties import run
from tests.fixtures.browser import assert_accessible

NAMES = "Aldous Bryn Corwin Dagny Edda Finn Gorm Hilde Ivo Jory Kestrel Lunt"


def test_four_of_fourteen_set_out_come_home_and_set_out_again(table, live_desktop, live_phone):
    for name in NAMES.split():
        CharacterFactory(player=table.anna.member, name=name)
    page = live_desktop(table.referee.user, table.referee.url("referee_screen"))
    player = live_phone(table.ben.user, table.ben.url("party"))
    page.get_by_role("link", name="Choose who sets out").click()
    for name in ("Zoë", "Bryn", "Edda", "Ivo"):
        page.locator("#set-out").get_by_label(name, exact=True).click()
    page.get_by_role("button", name="Set out", exact=True).click()
    expect(page.locator(".roster tbody tr")).to_have_count(4)
    expect(player.locator(".party-card")).to_have_count(4)
    page.get_by_role("button", name="1 hour").click()
    expect(player.locator("#clock")).to_contain_text("09:00")
    assert_accessible(player)

    # The same login in another tab runs those at home, and neither tab follows the other.
    tab = page.context.new_page()
    tab.goto(page.url.replace(table.referee.url("referee_screen"), table.referee.url("parties")))
    tab.get_by_role("button", name="Run this party").click()
    expect(tab.locator(".roster tbody tr")).to_have_count(10)
    run(table.referee, Party.objects.latest("id"), MoveClock(600))
    expect(page.locator("#clock")).to_contain_text("09:10")
    tab.close()

    page.locator("#party-name").click()
    card = page.locator("section", has=page.get_by_role("heading", name="Zoë's party"))
    expect(card).to_contain_text("You run this")
    expect(page.locator("main section").first).to_contain_text("You run this")
    expect(page.get_by_role("button", name="Merge")).to_have_count(0)
    card.get_by_role("button", name="Move Bryn forward").click()
    expect(card.locator("li").first).to_contain_text("Bryn")
    assert_accessible(page)
    card.get_by_role("button", name="Come home").click()
    expect(card).to_contain_text("In town")
    run(table.referee, Party.objects.latest("id"), SetPurse(Decimal(40), "Loot"))
    expect(card).to_contain_text("40 GP")
    card.get_by_role("button", name="Merge").click()
    page.get_by_role("button", name="With Main party").click()
    page.get_by_role("button", name="Share, then merge").click()
    expect(page.locator("#party-name")).to_have_count(0)

    page.get_by_role("link", name="Screen").click()
    page.get_by_role("link", name="Choose who sets out").click()
    page.get_by_role("button", name="Set out again").click()
    expect(page.locator(".roster tbody tr")).to_have_count(4)
    page.locator(".toast").last.get_by_role("button", name="Undo").click()
    expect(page.locator(".roster tbody tr")).to_have_count(14)
