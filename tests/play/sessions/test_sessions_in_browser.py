from decimal import Decimal

import pytest
from playwright.sync_api import expect

from campaigns.log.actions import Undo
from play.sessions.actions.finds import LogTreasure
from play.sessions.actions.sessions import EndSession, OpenSession
from tests.factories.sessions import approve, find_named, loot_the_mint, play_session
from tests.fixtures.browser import assert_accessible, settled


def send(page, opener, **fields):
    page.get_by_role("button", name=opener).tap()
    dialog = page.get_by_role("dialog")
    for name, value in fields.items():
        dialog.locator(f"[name={name}]").fill(value)
    dialog.get_by_role("button", name="Send to the Referee").tap()
    settled(page)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settled(page)


def test_from_a_players_finds_to_their_receipt(table, stock, phone, desktop):
    referee = desktop(table.referee.user, table.referee.url("session"))
    press(referee, "Open a session")
    anna = phone(table.anna.user, table.anna.url("session"))
    send(anna, "Add coins", value="1,200", name="Chest")
    send(anna, "Add a valuable", name="Gem", value="400")
    send(anna, "Add a kill", name="goblins", count="5")

    referee.reload()
    assert_accessible(referee)
    press(referee, "Accept all")
    press(referee, "Share evenly")
    press(referee, "End session")
    anna.reload()
    expect(anna.locator("#award .haul-sum")).to_contain_text("2,000")
    expect(anna.locator(f"#share-{table.brannoc.id}")).to_contain_text(
        "−501 lost, as a session gives"
    )
    assert_accessible(anna)
    table.refresh()
    assert (table.brannoc.gold, table.zoe.gold, table.zoe.exp) == (696, 607, 0)

    press(referee, "Approve the award")
    anna.goto(table.anna.url("sheet", table.brannoc.id))
    expect(anna.locator("#fresh-receipt")).to_contain_text("+1,499 EXP")
    anna.get_by_role("link", name="See how it adds up").tap()
    expect(anna.locator(f"#share-{table.brannoc.id}")).to_contain_text("Level 1 earned")
    assert_accessible(anna)


@pytest.mark.long
def test_an_amendment_is_previewed_and_then_made(table, phone):
    loot_the_mint(table)
    approve(table)
    play_session(table, 100, absent=[table.zoe])
    page = phone(table.referee.user, table.referee.url("session_recap", 1))
    page.get_by_role("link", name="Amend").tap()
    page.get_by_label("Chest").fill("750")
    assert_accessible(page)
    press(page, "Preview")
    expect(page.locator("#preview")).to_contain_text("was 1,599 now 1,537")
    assert_accessible(page)
    press(page, "Amend the award")
    expect(page.locator(".toast")).to_contain_text("1,150 × 1.25 = 1,437")
    table.refresh()
    assert (table.brannoc.exp, table.zoe.exp) == (1537, 1437)


def test_edits_after_a_preview_are_previewed_before_they_count(table, phone):
    loot_the_mint(table)
    approve(table)
    page = phone(table.referee.user, table.referee.url("amend_session", 1))
    press(page, "Preview")
    page.get_by_text("Change the amendment").tap()
    page.get_by_label("Chest").fill("750")
    press(page, "Preview again")
    expect(page.locator("#preview")).to_contain_text("was 1,499 now 1,437")
    page.get_by_text("Change the amendment").tap()
    page.get_by_label("Chest").fill("700")
    page.get_by_label("Reason").fill("Counted twice")
    press(page, "Amend the award")
    expect(page.locator("#preview")).to_contain_text("was 1,499 now 1,375")
    press(page, "Amend the award")
    expect(page.locator(".toast").last).to_contain_text("Reason: Counted twice")
    table.refresh()
    assert table.zoe.exp == 1375


def test_an_adjustment_that_was_typed_and_not_set_holds_up_approval(table, desktop):
    loot_the_mint(table)
    table.referee.do(EndSession())
    page = desktop(table.referee.user, table.referee.url("session"))
    share = page.locator(f"#share-{table.zoe.id}")
    share.get_by_text("Adjust", exact=True).click()
    share.get_by_label("EXP to add or take").fill("-600")
    press(page, "Approve the award")
    expect(page.locator(".toast")).to_contain_text("Nothing was approved")
    press(page, "Set")
    press(page, "Approve the award")
    table.refresh()
    assert table.zoe.exp == 1400


def test_a_find_undone_under_its_correction_leads_to_the_session(table, desktop):
    table.referee.do(OpenSession())
    logged = table.anna.do(LogTreasure(Decimal(50), "Pouch"))
    page = desktop(table.referee.user, table.referee.url("claim", find_named("Pouch").id))
    table.anna.do(Undo(logged.id))
    page.evaluate("Trek.refresh()")
    expect(page.locator(".toast")).to_contain_text("That find is no longer there.")
    assert page.url.endswith(table.referee.url("session"))


def test_the_charts_are_accessible_on_a_phone(table, phone):
    for gold in (900, 300, 1200, 2500, 100, 4000, 3000):
        play_session(table, gold, absent=[table.zoe] if gold == 2500 else [])
    page = phone(table.anna.user, table.anna.url("campaign"))
    expect(page.locator("#exp-chart polyline").first).to_be_visible()
    assert_accessible(page)


def test_a_refused_approval_offers_a_way_on(table, desktop):
    loot_the_mint(table)
    table.referee.do(EndSession())
    page = desktop(table.referee.user, table.referee.url("session"))
    table.referee.do(LogTreasure(Decimal(400)))
    press(page, "Approve the award")
    expect(page.locator(".refusal")).to_contain_text("2,000 × 1.25 = 2,500")
    press(page, "Approve this sum")
    expect(page.locator(".toast")).to_contain_text("Approved session 1: 2,000 × 1.25 = 2,500")
