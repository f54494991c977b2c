import pytest
from playwright.sync_api import expect

from characters.models import Item
from play.time.actions import MoveClock
from rules.engine.gear import Quality
from rules.spans import DAY, HOUR
from tests.factories.characters import stock_item
from tests.factories.magic import cleric, effects, monsters, ready, scholar
from tests.fixtures.browser import assert_accessible, settled

pytestmark = pytest.mark.usefixtures("screens", "stock")


def tap(page, role, name):
    page.get_by_role(role, name=name).first.click()
    settled(page)


def test_a_new_scholar_fills_a_slot_and_casts_from_the_sheet_in_two_taps(phone, table):
    scholar(table, 1)
    page = phone(table.ben.user, table.ben.url("magic", table.zoe.id))
    tap(page, "link", "Choose a first spell")
    assert_accessible(page)
    tap(page, "button", "Learn Glancing Ward")
    assert_accessible(page)
    tap(page, "button", "Study for an hour")
    expect(page.locator("#slots")).to_contain_text("Studying")
    table.referee.do(MoveClock(HOUR))
    page.goto(table.ben.url("sheet", table.zoe.id))
    assert_accessible(page)

    tap(page, "link", "Glancing Ward")
    tap(page, "button", "Brannoc O'Dell")
    expect(page.locator(".toast")).to_contain_text("Brannoc O'Dell: +15% Evasion")
    tap(page, "button", "Prepare the same again")
    table.referee.do(MoveClock(HOUR))
    assert ready(table.zoe) == {"Glancing Ward": 1}


def test_a_cleric_is_warned_and_casts_a_reversed_spell_with_a_real_die(phone, table):
    brannoc = cleric(table, 3)
    monsters(table, 3)
    page = phone(table.anna.user, table.anna.url("sheet", brannoc.id))
    tap(page, "link", "Level 1")
    assert_accessible(page)
    tap(page, "link", "Cast Dishearten")
    expect(page.locator(".notice")).to_contain_text("only in dire need")
    expect(page.locator("#aim")).to_contain_text("You need line of sight")
    for name in ("Goblin 1", "Goblin 3"):
        page.get_by_label(name).check()
    page.get_by_text("Type real dice").tap()
    page.get_by_label("Your d20").fill("21")
    tap(page, "button", "Cast")
    expect(page.locator(".refusal")).to_contain_text("A d20 cannot show 21")
    assert_accessible(page)
    page.get_by_label("Your d20").fill("9")
    tap(page, "button", "Cast")
    expect(page.locator(".toast")).to_contain_text("Goblin 1 and Goblin 3: −5% to hit")


def test_the_referee_makes_a_wand_and_a_fighter_uses_it(desktop, phone, table):
    garlic = stock_item(table.brannoc, "Garlic", "body")
    gear = table.referee.url("gear", table.brannoc.id)
    screen = desktop(table.referee.user, f"{gear}?item={garlic.id}")
    tap(screen, "link", "Make it magic")
    screen.get_by_label("Name").fill("Glow Bulb")
    screen.get_by_role("combobox", name="Spell").select_option(label="Wisp Lamp")
    screen.get_by_label("A charm's charges").fill("2")
    assert_accessible(screen)
    tap(screen, "button", "Save")
    expect(screen.locator(".item-card")).to_contain_text("Wisp Lamp (2 charges)")
    page = phone(table.anna.user, table.anna.url("sheet", table.brannoc.id))
    tap(page, "link", "Use Glow Bulb")
    tap(page, "button", "Cast")
    expect(page.locator("#spells")).to_contain_text("1 charge")
    assert effects(table.brannoc) == ["Wisp Lamp"]


@pytest.mark.long
def test_an_artificer_proposes_and_the_referee_agrees_from_the_screen(desktop, phone, table):
    scholar(table, 12, "cinder-dart")
    table.set(table.zoe, gold=2000)
    stock_item(table.zoe, "Dagger", "hands", Quality.WORTHY)
    page = phone(table.ben.user, table.ben.url("magic", table.zoe.id))
    tap(page, "link", "Artificer's bench")
    page.get_by_label("A spell from the book").select_option(label="Cinder Dart")
    page.get_by_label("50% to work").check()
    assert_accessible(page)
    tap(page, "button", "Propose it")
    screen = desktop(table.referee.user, table.referee.url("referee_screen"))
    tap(screen, "link", "Agree or decline")
    tap(screen, "button", "Agree, and begin")
    expect(screen.locator(".toast")).to_contain_text("spent 2,000 GP")
    table.referee.do(MoveClock(30 * DAY))
    page.reload()
    page.get_by_text("Type a real die").tap()
    page.get_by_label("Your d20").fill("10")
    tap(page, "button", "Roll 10 or less")
    assert Item.objects.get().magic == "Cinder Dart"
