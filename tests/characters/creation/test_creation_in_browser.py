import pytest
from playwright.sync_api import expect

from characters.models import Character
from tests.fixtures.browser import assert_accessible, settled
from tests.fixtures.table import lay_table


@pytest.fixture
def table(transactional_db, stock):
    return lay_table()


def tap(page, name, role="button"):
    page.get_by_role(role, name=name).first.tap()
    settled(page)


def test_a_character_from_real_dice_is_accepted(table, phone, desktop):
    page = phone(table.anna.user, table.anna.url("new_character"))
    page.get_by_text("Type real dice").tap()
    steps = [
        {"Brawn dice": "6552", "Guile dice": "4431", "Clout dice": "5433", "Fate dice": "3322"},
        {"Kind die": "16"},
        {"History die": "5"},
        {"Gold dice": "4 5 3"},
    ]
    for dice in steps:
        for label, faces in dice.items():
            page.get_by_label(label).fill(faces)
        tap(page, "Use these dice")
    expect(page.get_by_label("Name")).to_be_in_viewport()
    page.reload()
    expect(page.locator("#draft-gold h2")).to_contain_text("96 GP")
    assert_accessible(page)
    page.get_by_label("Name").fill("Orm")
    for role, name in (("radio", "Longsword"), ("radio", "Lawful"), ("checkbox", "Gnoll")):
        tap(page, name, role)
    tap(page, "Create character")
    expect(page.locator(".refusal")).to_contain_text("Pick 2 languages")
    tap(page, "Ogre", "checkbox")
    tap(page, "Create character")
    expect(page.get_by_role("heading", name="Waiting for the Referee")).to_be_visible()

    screen = desktop(table.referee.user, table.referee.url("party"))
    assert_accessible(screen)
    screen.get_by_role("button", name="Accept Orm").click()
    expect(screen.locator(".toast")).to_contain_text("Orm has joined the party")


def test_a_thief_takes_two_levels_in_order(table, phone):
    table.set(table.zoe, exp=1500)
    page = phone(table.ben.user, table.ben.url("sheet", table.zoe.id))
    tap(page, "Level up", "link")
    tap(page, "Thief", "radio")
    expect(page.get_by_role("row", name="Guile save")).to_contain_text("+15%")
    tap(page, "Sneaking", "radio")
    tap(page, "take level 1")
    expect(page.get_by_role("heading", name="What level 1 brought")).to_be_in_viewport()
    assert_accessible(page)
    tap(page, "On to level 2", "link")
    assert_accessible(page)
    tap(page, "Lockpicking", "radio")
    tap(page, "take level 2")
    expect(page.get_by_role("heading", name="Level 2 Human Thief")).to_be_visible()
    assert Character.objects.get(name="Zoë").skill_increases == ["sneaking", "lockpicking"]


def test_the_referees_form_writes_only_what_was_edited(table, desktop):
    page = desktop(table.referee.user, table.referee.url("set_values", table.brannoc.id))
    assert_accessible(page)
    table.set(table.brannoc, hp=2, gold=10)
    page.get_by_label("Fate").fill("12")
    page.get_by_label("Reason").fill("A blessing")
    page.get_by_role("button", name="Save changes").click()
    expect(page.locator(".toast")).to_contain_text("(A blessing): Fate 8 → 12.")
    table.refresh()
    assert (table.brannoc.hp, table.brannoc.gold) == (2, 10)


def test_the_referee_copies_a_thief_from_paper_and_hands_them_over(table, phone):
    page = phone(table.referee.user, table.referee.url("paper_character"))
    page.get_by_label("Class").select_option("thief")
    assert_accessible(page)
    scores = dict.fromkeys(("Brawn", "Guile", "Clout", "Fate"), "12")
    for label, text in {"Name": "Wick", "Level": "2", "Maximum HP": "9", **scores}.items():
        page.get_by_role("textbox", name=label, exact=True).fill(text)
    for name in ("Elf", "Rural", "Neutral"):
        tap(page, name, "radio")
    tap(page, "Create character")
    expect(page.locator(".refusal")).to_contain_text("must add up to 2")
    page.get_by_role("textbox", name="Sneaking").fill("2")
    tap(page, "Create character")
    tap(page, "Story", "link")
    assert_accessible(page)
    tap(page, "Hand over")
    sheet = page.get_by_role("dialog", name="Hand over for good")
    sheet.get_by_role("radio", name="Ben").tap()
    sheet.get_by_role("button", name="Hand over").tap()
    expect(page.locator("#who-plays")).to_contain_text("Played by Ben")
