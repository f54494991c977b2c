import re

from playwright.sync_api import expect

from tests.factories.accounts import UserFactory
from tests.fixtures.browser import assert_accessible


def downloaded(page, link):
    with page.expect_download() as download:
        page.get_by_role("link", name=link).click()
    return download.value.path()


def test_a_campaign_moves_and_a_player_takes_over_their_character(table, desktop, phone):
    file = downloaded(desktop(table.referee.user, table.referee.url("campaign")), "Export")
    host = desktop(UserFactory(), "/")
    host.get_by_text("Import a campaign from a file").click()
    chooser = host.get_by_label("An exported campaign")
    chooser.set_input_files({"name": "a.json", "mimeType": "application/json", "buffer": b"{"})
    host.get_by_role("button", name="Import the campaign").click()
    expect(host.locator(".refusal")).to_contain_text("cannot be read as JSON")
    assert_accessible(host)
    chooser.set_input_files(file)
    host.get_by_role("button", name="Import the campaign").click()
    expect(host.locator("#imported-places")).to_contain_text("2 still to be taken over")
    assert_accessible(host)

    link = host.locator(".invite-link code").inner_text()
    anna = phone(UserFactory(username="Anna"), link[link.index("/join/") :])
    anna.get_by_role("button", name="Join as Anna").click()
    expect(anna.locator("#claim")).to_be_visible()
    assert_accessible(anna)
    anna.get_by_role("button", name="That is me: Anna").click()
    expect(anna.get_by_role("link", name=re.compile("Brannoc")).first).to_be_visible()
    expect(anna.locator("#claim")).to_have_count(0)


def test_a_character_is_exported_and_imported(table, phone):
    page = phone(table.anna.user, table.anna.url("story", table.brannoc.id))
    file = downloaded(page, "Export the character")
    page.goto(table.anna.url("new_character"))
    page.get_by_role("button", name="Import a file").click()
    page.get_by_label("An exported character").set_input_files(file)
    assert_accessible(page)
    page.get_by_role("button", name="Import the character").click()
    expect(page.locator(".toast")).to_contain_text("Imported from a file: Brannoc O'Dell")
