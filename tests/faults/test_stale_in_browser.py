"""A press belongs to its own round, whatever the network does with it."""

from random import Random

import pytest
from playwright.sync_api import expect

from campaigns.models import Entry
from play.combat.actions.attacks import Attack
from play.combat.actions.encounters import StartFight
from play.combat.actions.turns import NextRound
from play.models import Foe
from play.sessions.actions.sessions import OpenSession
from tests.factories.fights import arm_the_party, prepare
from tests.fixtures.browser import settled

FATES = {
    "arrives": lambda route: route.continue_(),
    "request lost": lambda route: route.abort(),
    "reply lost": lambda route: (route.fetch(), route.abort()),
}


@pytest.fixture
def fight(table, stock):
    gear, fight = arm_the_party(table), prepare(table)
    table.set(fight.foe, hp=500, full_hp=500)
    table.referee.do(StartFight(fight.encounter.id, "none", skip_declarations=True))
    fight.sword = gear.sword
    return fight


@pytest.fixture
def page(table, fight, live_phone):
    return live_phone(table.anna.user, table.anna.url("sheet", table.brannoc.id))


def tap(scope, name):
    scope.get_by_role("button", name=name, exact=True).tap()
    settled(getattr(scope, "page", scope))


def attack(page, d20=None, damage=None):
    tap(page.locator(".fight-turn"), "Attack")
    sheet = page.get_by_role("dialog", name="Attack with the Longsword")
    if d20:
        sheet.locator("summary").tap()
        sheet.locator("[name=die-d20]").fill(str(d20))
        sheet.locator("[name=die-damage]").fill(str(damage))
    tap(sheet, "Ogre")


def next_round(table, page):
    began = table.referee.do(NextRound()).text
    expect(page.locator(".fight-turn h2")).to_contain_text(began.removesuffix(" began.") + ":")


def attacks():
    return list(Entry.objects.filter(text__contains="with the Longsword").order_by("revision"))


def test_the_same_attack_in_the_round_after_a_lost_reply_is_a_new_roll(table, page):
    page.route("**/attack/", FATES["reply lost"], times=1)
    attack(page)
    next_round(table, page)
    attack(page)
    first, second = attacks()
    assert second.clock - first.clock == 10
    expect(page.locator(".toast")).to_contain_text(second.text)


def test_a_fighters_second_attack_after_a_lost_reply_is_a_new_roll(table, fight, live_phone):
    table.set(table.brannoc, hp_dice=[5] * 10)
    page = live_phone(table.anna.user, table.anna.url("sheet", table.brannoc.id))
    page.route("**/attack/", FATES["reply lost"], times=1)
    attack(page)
    expect(page.locator(".fight-turn")).to_contain_text("1 attack left")
    attack(page)
    assert len(attacks()) == 2


def test_a_retry_does_not_land_in_the_next_round(table, fight, page):
    page.route("**/attack/", FATES["request lost"], times=1)
    attack(page, d20=2, damage=4)
    table.referee.do(Attack(table.brannoc.id, fight.sword.id, fight.foe.id), d20=2, damage=4)
    next_round(table, page)
    tap(page, "Retry")
    expect(page.get_by_text("That round is over, so nothing was done.")).to_be_visible()
    assert (len(attacks()), Foe.objects.get().hp) == (1, 493)


@pytest.mark.long
def test_no_press_is_doubled_moved_or_made_up_on_a_bad_connection(table, page):
    chance, wanted = Random(3), []
    plans = [(fate, retry) for fate in FATES for retry in ("now", "next round", "never")]
    chance.shuffle(plans)
    for fate, retry in plans:
        table.refresh()
        page.route("**/attack/", FATES[fate], times=1)
        attack(page)
        if fate != "request lost" or retry == "now":
            wanted.append(table.party.clock)
        if fate != "arrives" and retry == "now":
            tap(page, "Retry")
        next_round(table, page)
        if fate != "arrives" and retry == "next round":
            tap(page, "Retry")
            page.keyboard.press("Escape")
        assert [entry.clock for entry in attacks()] == wanted
        if fate == "arrives" or retry == "now" or (fate, retry) == ("reply lost", "next round"):
            expect(page.locator(".toast")).to_contain_text(attacks()[-1].text)


def test_a_cancelled_amount_is_not_the_start_of_the_next(table, desktop):
    table.set(table.brannoc, character_class="fighter", hp_dice=[5], hp=19)
    table.referee.do(OpenSession())
    page = desktop(table.referee.user, table.referee.url("referee_screen"))
    for key in ("2", "5", "Escape", "1", "5", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(f"#row-{table.brannoc.id} .hp")).to_contain_text("14 of 19")
    for key in ("g", "5", "0", "Escape", "g"):
        page.keyboard.press(key)
    page.get_by_role("dialog", name="Gold").get_by_label("All present").click()
    page.keyboard.type("20\n")
    expect(page.locator("#screen-log")).to_contain_text("gained 20 GP each")
