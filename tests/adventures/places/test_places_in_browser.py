from playwright.sync_api import expect

from tests.factories.characters import CharacterFactory
from tests.factories.keys import STOCKED_VAULT
from tests.fixtures.browser import assert_accessible
from tests.fixtures.table import lay_table
from tests.fixtures.taps import press


def test_a_pasted_key_is_played_from_the_screen(desktop):
    table = lay_table()
    for name in ("Cole", "Dara", "Eben"):
        CharacterFactory(player=table.anna.member, name=name)
    page = desktop(table.referee.user, table.referee.url("new_place"))
    page.set_viewport_size({"width": 1366, "height": 768})
    page.get_by_label("Text").first.fill(
        STOCKED_VAULT.replace("room 3.", "room 3." + " Salt drips." * 90)
    )
    press(page, "Preview")
    expect(page.get_by_text("Found 3 rooms, 1 table and 2 stat blocks.")).to_be_visible()
    press(page, "Save", "Take the party in")

    press(page, "2. Camp")
    for panel in ("#screen-party", "#time", "#room"):
        expect(page.locator(panel)).to_be_in_viewport(ratio=1)
    assert_accessible(page)


def test_a_paste_outlasts_a_lost_connection_and_a_correction_can_be_undone(phone):
    table = lay_table()
    page = phone(table.referee.user, table.referee.url("new_place"))
    page.get_by_label("Text").first.fill("1. Gate. 2 Stone Lions flank it.\n\n2. Ten paces on")
    page.route("**/save/", lambda route: route.abort(), times=1)
    press(page, "Preview")
    press(page, "Retry")
    page.get_by_label("Not a room").last.check()
    press(page, "Preview again")
    expect(page.get_by_text("Found 1 room.")).to_be_visible()
    assert_accessible(page)
    press(page, "Save", "Take the party in", "2 Stone Lions", "These words are not monsters")
    expect(page.locator("#room .tap")).to_have_count(0)
    page.locator(".toast").last.get_by_role("button", name="Undo").click()
    expect(page.locator("#room .tap")).to_have_text("2 Stone Lions")


def test_a_call_stays_open_for_more_names_and_closes_after_everyone(table, desktop):
    page = desktop(table.referee.user, table.referee.url("places"))
    press(page, "Add the starter dungeon", "Take the party in")
    for opener in ("Easy Guile save or takes 1d2 damage", "Trap"):
        press(page, opener)
        if opener == "Trap":
            page.keyboard.type("Brawn save")
        press(page.locator(":popover-open"), "Zoë", "Everyone")
        expect(page.locator(":popover-open")).to_have_count(0)
