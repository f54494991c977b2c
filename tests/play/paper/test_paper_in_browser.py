from playwright.sync_api import expect

from characters.sheet.actions.status import SetPaperPlayer
from play.models import Answer, Roll
from tests.fixtures.browser import assert_accessible
from tests.fixtures.taps import press


def test_a_trap_a_mistyped_die_a_lost_connection_a_re_roll_and_an_undo(table, desktop):
    page = desktop(table.referee.user, table.referee.url("referee_screen"))
    page.locator(f"#row-{table.zoe.id} .explained").first.click()
    card = page.locator(f"#numbers-{table.zoe.id}")
    card.get_by_text("Played on paper?").click()
    card.get_by_label("Player’s name").fill("Ida")
    assert_accessible(page)
    press(
        card,
        "Play on paper",
    )
    press(page, "Trap")
    page.keyboard.type("Clout save or 1d2 damage")
    press(page, "Zoë")
    page.keyboard.press("Escape")

    row = page.locator(f"#paper-{table.zoe.id}")
    d20 = row.locator(".due [name=die-d20]")
    d20.fill("25")
    row.locator(".due [name=die-damage]").fill("1")
    press(row, "Enter")
    expect(row.locator(".refusal")).to_contain_text("25")
    d20.fill("19")
    page.route("**/characters/**", lambda route: route.abort(), times=1)
    d20.press("Enter")
    press(page, "Retry")
    expect(page.locator(f"#row-{table.zoe.id} .hp")).to_contain_text("1 of 2")

    row.locator("[id^=paper-reroll] [name=die-d20]").fill("3")
    press(row, "Re-roll with Human Initiative")
    expect(page.locator(f"#row-{table.zoe.id} .hp")).to_contain_text("2 of 2")
    press(page.locator(".toast").last, "Undo")
    assert Answer.objects.values_list("d20", "typed").get() == (19, True)
    press(row, "More rolls for Zoë")
    assert_accessible(page)


def test_a_save_is_entered_without_javascript(table, phone):
    table.referee.do(SetPaperPlayer(table.zoe.id, "Ida"))
    page = phone(table.referee.user, table.referee.url("referee_screen"), java_script_enabled=False)
    page.locator(".paper-checks [name=die-d20]").fill("11")
    page.get_by_role("button", name="Clout save 11 or less").tap()
    expect(page.locator("#screen-log")).to_contain_text("Zoë passed a Clout save")
    assert Roll.objects.values_list("d20", "typed").get() == (11, True)
