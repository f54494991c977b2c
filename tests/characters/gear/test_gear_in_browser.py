import re

import pytest
from playwright.sync_api import expect

from rules.engine.gear import Quality
from tests.characters.gear_checks import names_at
from tests.factories.characters import stock_item
from tests.fixtures.browser import assert_accessible, go_to, settled

pytestmark = pytest.mark.usefixtures("screens", "stock")


def tap(page, role, name):
    page.get_by_role(role, name=name).first.tap()
    settled(page)


def evasion_on(page):
    return page.locator("[popovertarget=why-evasion].explained")


def test_brannoc_shops_packs_and_is_told_why_a_torch_will_not_fit(phone, table):
    stock_item(table.brannoc, "Longsword", "hands", Quality.SOLID)
    page = phone(table.anna.user, table.anna.url("shop", table.brannoc.id))
    assert page.evaluate("document.documentElement.scrollHeight") < 1.5 * 844
    for name in ("Backpack", "Rations", "Rope", "Waterskin"):
        tap(page, "button", f"Buy {name} for")
    page.get_by_label("How many: Torch").fill("2")
    tap(page, "button", "Buy Torch for")
    expect(page.get_by_label("How many: Torch")).to_have_value("")
    tap(page, "radio", "Armor")
    for name in ("Leather", "Shield"):
        tap(page, "button", f"Buy Decent {name} for")
    expect(page.locator(".page-title")).to_contain_text("35 GP")
    page.get_by_role("link", name="Gear", exact=True).tap()
    expect(evasion_on(page)).to_contain_text("−5%")
    rope, torch = (page.get_by_role("link", name=n).first.bounding_box() for n in ("Rope", "Torch"))
    area = rope["width"] * rope["height"] / (torch["width"] * torch["height"])
    assert area == pytest.approx(4, rel=0.02)

    tap(page, "link", "Rope")
    tap(page, "button", "Waist slot 1: move Rope here")
    expect(evasion_on(page)).to_contain_text("+5%")
    tap(page, "link", "Torch")
    chosen, card = (page.locator(it).bounding_box() for it in (".tile[aria-current]", ".item-card"))
    assert chosen["y"] + chosen["height"] <= card["y"]
    tap(page, "button", "Waist slot 1: Torch will not go here")
    refusal = page.locator("#place-waist_1 .refusal")
    expect(refusal).to_contain_text("Torch needs Size 1/2, and there is no room left")
    expect(refusal).to_be_in_viewport()
    assert_accessible(page)


def test_zoe_is_told_what_she_lacks(phone, table):
    page = phone(table.ben.user, table.ben.url("shop", table.zoe.id))
    page.get_by_role("searchbox").fill("longs")
    expect(page.locator(".ware")).to_have_count(1)
    tap(page, "button", "Buy Decent Longsword")
    expect(page.locator(".refusal")).to_contain_text("Zoë lacks 13 GP")
    assert_accessible(page)


def test_a_sword_wears_on_a_typed_die_and_is_repaired_in_three_taps(phone, table, kit):
    page = phone(table.anna.user, table.anna.url("gear", table.brannoc.id))
    expect(page.get_by_role("button", name="Give gold").locator(".icon")).to_be_visible()
    tap(page, "link", "Longsword")
    tap(page, "button", "Type d8")
    page.get_by_label("Your d8 showed").fill("1")
    tap(page, "button", "Test it")
    expect(page.get_by_role("heading", name="Decent Longsword")).to_be_visible()
    page.goto(table.anna.url("sheet", table.brannoc.id))
    go_to(page, "Town")
    tap(page, "link", "Blacksmith")
    assert_accessible(page)
    tap(page, "button", "Repair for 30 GP")
    expect(page.locator(".toast")).to_contain_text("Longsword Solid for 30 GP, leaving 66 GP")


def test_offers_carry_a_swap_and_a_backpacks_contents_through(phone, table, kit):
    stock_item(table.brannoc, "Mace", "waist_1")
    page = phone(table.anna.user, table.anna.url("gear", table.brannoc.id))
    tap(page, "link", "Mace")
    tap(page, "button", "Swap with Solid Longsword")
    expect(page.locator("#place-waist_1")).to_contain_text("Longsword")
    tap(page, "link", "Backpack")
    tap(page, "button", re.compile("^Give$"))
    tap(page, "button", "Zoë")
    tap(page, "button", "Give them too")
    expect(page.locator("#place-worn")).to_contain_text("No backpack")
    assert len(names_at(table.zoe, "body")) == 5


def test_an_item_can_be_dragged_on_a_desktop(desktop, table, kit):
    page = desktop(table.referee.user, table.referee.url("gear", table.brannoc.id))
    slot = page.locator("#place-waist_2")
    page.get_by_role("link", name="Rope").hover()
    page.mouse.down()
    slot.hover()
    # Picking it up redraws the page, and a browser drops only where the pointer last moved.
    expect(slot).to_contain_text("Move here")
    settled(page)
    for _ in range(2):
        slot.hover()
    page.mouse.up()
    expect(slot).to_contain_text("Rope")
    page.goto(table.referee.url("edit_item", kit.sword.id))
    assert_accessible(page)
    page.get_by_role("textbox", name="Name").fill("Fang")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".toast")).to_contain_text("Longsword: name Fang.")


def test_a_gem_is_taken_from_the_partys_stash_in_one_tap(phone, table):
    table.set(stock_item(None, "Garlic", campaign=table.campaign), name="G" * 80)
    page = phone(table.ben.user, table.ben.url("party_stash"))
    tap(page, "link", "GGG")
    assert_accessible(page)
    tap(page, "button", "Take GGG")
    expect(page.locator(".toast")).to_contain_text("Zoë took")


def test_a_drag_that_could_not_select_its_item_moves_no_other(desktop, table, kit):
    address = table.referee.url("gear", table.brannoc.id)
    page = desktop(table.referee.user, f"{address}?item={kit.waterskin.id}")
    page.route(f"**/?item={kit.rope.id}", lambda route: route.abort())
    page.get_by_role("link", name="Rope").drag_to(page.locator("#place-waist_2"))
    expect(page.locator(".toast")).to_contain_text("could not be loaded")
    settled(page)
    assert names_at(table.brannoc, "waist_2") == []
