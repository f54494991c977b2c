from playwright.sync_api import expect

from play.combat.actions.turns import CloseDeclarations
from play.models import IncomingAttack
from tests.factories.fights import arm_the_party, start
from tests.factories.grid import field, gallery, meet, put, square_of, tap, token_of
from tests.fixtures.browser import assert_accessible, settled


def test_a_fight_on_a_blank_grid(stock, table, live_phone, live_desktop):
    arm_the_party(table)
    fight = start(table, "site-goblin", 12)
    table.set(fight.group, guile=12)
    table.referee.do(CloseDeclarations())
    rhea = live_desktop(table.referee.user, table.referee.url("fight"))
    rhea.get_by_role("button", name="Use a grid").click()
    expect(rhea.locator(".token")).to_have_count(14)
    put(table, table.zoe, (8, 6))
    put(table, fight.foe, (12, 6))
    ben = live_phone(table.ben.user, table.ben.url("grid"))

    tap(ben, (8, 6))
    expect(ben.locator(".area.reach")).to_have_count(1)
    tap(ben, (11, 6))
    expect(ben.locator(".toast")).to_contain_text("Zoë moved 15 ft.")
    expect(rhea.locator('[data-at="11,6"]')).to_contain_text("Zoë")

    tap(ben, (12, 6))
    expect(ben.locator("#grid-aim")).to_contain_text("Goblin 1 is 5 ft from Zoë")
    assert_accessible(ben)
    ben.get_by_role("button", name="Dagger", exact=True).click()
    expect(ben.locator(".toast").last).to_contain_text("Goblin 1 with the Dagger")

    rhea.get_by_role("button", name="Close in and attack").click()
    expect(rhea.locator("#fight-now")).to_contain_text("Yet to defend")
    assert IncomingAttack.objects.exists()
    expect(ben.get_by_role("button", name="Defend").first).to_be_attached()
    rhea.set_viewport_size({"width": 1366, "height": 768})
    tap(rhea, (8, 8))
    assert_accessible(rhea)


def test_the_odds_shown_follow_the_long_range_switch(stock, table, phone):
    arm_the_party(table)
    field(table)
    foe = token_of(meet(table, (8, 7)).foe)
    aiming = f"{table.ben.url('grid')}?target={foe.id}"
    page = phone(table.ben.user, aiming)
    odds = page.locator(".aim-line", has_text="Throw Dagger").locator(".explained:visible")
    expect(odds).to_contain_text("25%")
    page.locator("#grid-aim").get_by_text("Mods").click()
    page.get_by_label("Long range").uncheck()
    expect(odds).to_contain_text("35%")

    page.goto(page.url.replace(aiming, table.ben.url("sheet", table.zoe.id)))
    page.get_by_role("button", name="Throw the Dagger").first.click()
    odds = page.locator(":popover-open .fight-odds:visible .explained")
    expect(odds).to_contain_text("25%")
    page.locator(":popover-open").get_by_label("Long range").uncheck()
    expect(odds).to_contain_text("35%")


def test_a_move_by_keyboard_with_its_refusal_retry_and_undo(table, phone):
    gallery(table)
    page = phone(table.anna.user, table.anna.url("grid"))
    page.locator("#board > .map").focus()
    for key in ("Enter", "ArrowDown", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
        settled(page)
    expect(page.locator(".refusal")).to_contain_text("only to a square in sight")
    page.route("**/walk/", lambda route: route.abort(), times=1)
    for key in ("ArrowUp", "Enter"):
        page.keyboard.press(key)
    page.get_by_role("button", name="Retry").click()
    expect(page.locator(".toast").last).to_contain_text("moved 10 ft")
    assert square_of(table.brannoc) == (0, 2)
    page.locator(".toast").get_by_role("button", name="Undo").click()
    expect(page.locator('[data-at="0,0"]')).to_contain_text("Brannoc")


def test_a_phone_shows_the_nearest_monster_and_no_button_covers_a_square(stock, table, phone):
    field(table)
    put(table, table.zoe, (12, 7))
    meet(table, (18, 7))
    page = phone(table.ben.user, table.ben.url("grid"))
    for token in (".token.mine", ".token.foe"):
        expect(page.locator(token)).to_be_in_viewport(ratio=0.99)
    map, buttons = (page.locator(part).bounding_box() for part in ("#map", ".board-zoom"))
    assert buttons["y"] >= map["y"] + map["height"] - 1
    expect(page.locator("#grid-controls")).to_contain_text("Your turn.")
