from playwright.sync_api import expect

from tests.fixtures.browser import assert_accessible, settled


def test_a_call_takes_three_taps_and_its_answer_one(table, live_desktop, live_phone):
    screen = live_desktop(table.referee.user, table.referee.url("referee_screen"))
    sheet = live_phone(table.anna.user, table.anna.url("sheet", table.brannoc.id))
    elsewhere = live_phone(table.ben.user, table.ben.url("gear", table.zoe.id))
    screen.get_by_role("button", name="Call a roll").click()
    assert_accessible(screen)
    screen.locator("#call-roll").get_by_label("Easy").click()
    screen.get_by_role("button", name="Guile check").click()

    waiting = sheet.locator(".waiting-roll")
    expect(waiting.locator(".figure:visible")).to_have_text("13")
    waiting.get_by_role("button", name="Roll", exact=True).tap()
    expect(sheet.locator(".roll-result")).to_contain_text("needing 13 or less")
    expect(screen.locator(".answers > li").first).to_contain_text("needing 13")
    assert_accessible(screen)

    elsewhere.get_by_role("link", name="The Referee wants a roll from Zoë").tap()
    waiting = elsewhere.locator(".waiting-roll")
    expect(waiting.locator(".figure:visible")).to_have_text("13")
    waiting.get_by_label("Disability −5%").tap()
    expect(waiting.locator(".figure:visible")).to_have_text("14")
    assert_accessible(elsewhere)
    waiting.get_by_text("Type a real die").tap()
    waiting.get_by_label("Your d20").fill("15")
    waiting.get_by_role("button", name="Roll", exact=True).tap()

    result = elsewhere.locator(".roll-result")
    expect(result).to_contain_text("Failure")
    result.get_by_text("Type a real die").tap()
    result.get_by_label("Your d20").fill("14")
    result.get_by_role("button", name="Human Initiative").tap()
    expect(result).to_contain_text("Success")
    expect(screen.locator(".answers > li").last).to_contain_text("Passed, needing 14")


def test_a_player_rolls_unasked_and_from_the_tray(table, phone):
    page = phone(table.ben.user, table.ben.url("sheet", table.zoe.id))
    checks = page.locator("#checks")
    checks.get_by_text("Type a real die").tap()
    checks.get_by_label("Difficult").tap()
    checks.get_by_label("Your d20").fill("8")
    assert_accessible(page)
    checks.get_by_role("button", name="Roll Clout save").tap()
    expect(page.locator(".roll-result")).to_contain_text("rolled 8, needing 7 or less")
    expect(checks.get_by_label("Your d20")).to_be_empty()
    checks.get_by_role("button", name="Roll Clout save").tap()
    expect(page.locator(".roll-result")).to_contain_text("needing 11 or less")
    expect(page.locator(".roll-result .die")).to_contain_class("rolled")
    assert_accessible(page)

    page.get_by_role("link", name="Dice tray").tap()
    page.get_by_label("Dice", exact=True).fill("2d6+1")
    page.keyboard.press("Enter")
    settled(page)
    page.get_by_role("button", name="d12").tap()
    expect(page.locator(".log-text").first).to_contain_text("Ben rolled 1d12")
    expect(page.locator(".log-text").nth(1)).to_contain_text("Ben rolled 2d6+1")
    assert_accessible(page)


def test_an_attack_with_no_encounter_reaches_the_phone(table, live_desktop, live_phone):
    screen = live_desktop(table.referee.user, table.referee.url("referee_screen"))
    sheet = live_phone(table.anna.user, table.anna.url("sheet", table.brannoc.id))
    screen.get_by_role("button", name="Attack", exact=True).click()
    form = screen.locator("#call-defence")
    form.get_by_label("Brannoc O'Dell").click()
    form.get_by_label("Its Hit Dice").fill("2")
    assert_accessible(screen)
    form.get_by_role("button", name="Send the attack").click()
    waiting = sheet.locator(".waiting-roll")
    expect(waiting.locator(".figure:visible")).to_have_text("6")
    waiting.get_by_role("button", name="Roll", exact=True).tap()
    expect(screen.locator(".answers > li")).to_contain_text("needing")
