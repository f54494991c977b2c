"""The main tasks with no pointer. Each control is found by its role and name, and tabbed to."""

import pytest
from playwright.sync_api import expect

from characters.models import Character
from tests.characters.gear_checks import names_at
from tests.factories.fights import arm_the_party
from tests.fixtures.browser import settled

pytestmark = pytest.mark.usefixtures("screens", "stock")

MOST_TABS = 400
HAS_FOCUS = "(control) => control === document.activeElement"


class Keyboard:
    def __init__(self, page):
        self.page = page

    def reach(self, role, name):
        named = self.page.get_by_role(role, name=name, exact=True)
        control = (named if named.count() else self.page.get_by_role(role, name=name)).first
        if role == "radio":
            self._reach_radio(control)
        else:
            self._tab_until(control.element_handle(), HAS_FOCUS, name)

    def press(self, name, role="button"):
        self.reach(role, name)
        self.page.keyboard.press("Enter" if role in ("button", "link") else "Space")
        settled(self.page)

    def type(self, name, text, role="textbox"):
        self.reach(role, name)
        self.page.keyboard.type(text)
        settled(self.page)

    def is_told(self, text):
        """In a region that a screen reader reads out."""
        expect(
            self.page.locator("[aria-live], [role=status]").filter(has_text=text)
        ).to_be_attached()

    def _reach_radio(self, radio):
        """Tab enters a group of them, and the arrows move within it."""
        handle = radio.element_handle()
        self._tab_until(handle, "(it) => it.name === document.activeElement.name", "the group")
        self._tab_until(handle, HAS_FOCUS, "the choice", "ArrowDown")

    def _tab_until(self, handle, condition, name, key="Tab"):
        for _ in range(MOST_TABS):
            if handle.evaluate(condition):
                return
            self.page.keyboard.press(key)
        pytest.fail(f"The keyboard never reached {name}.")


def test_a_player_makes_equips_and_levels_a_character(table, desktop):
    keys = Keyboard(desktop(table.anna.user, table.anna.url("new_character")))
    keys.press("random")
    assert Character.objects.count() == 3

    table.set(table.brannoc, exp=750)
    keys.page.goto(table.anna.url("shop", table.brannoc.id))
    keys.type("", "rope", "searchbox")
    keys.press("Buy Rope")
    keys.is_told("bought Rope")
    keys.press("Gear", "link")
    keys.press("Rope", "link")
    keys.press("Waist slot 2: move Rope here")
    assert names_at(table.brannoc, "waist_2") == ["Rope"]

    keys.press("Sheet", "link")
    keys.press("Damage or heal")
    keys.press("3", "radio")
    keys.press("Take a hit")
    keys.is_told("took 3 damage")
    keys.press("Undo")
    expect(keys.page.locator("#hp-now")).to_have_text("7")

    keys.press("Level up", "link")
    keys.press("Fighter", "radio")
    keys.press("take level 1")
    keys.is_told("now a level 1 Fighter")


def test_an_evening_is_run_and_played(table, desktop):
    arm_the_party(table)
    referee = Keyboard(desktop(table.referee.user, table.referee.url("session")))
    referee.press("Open a session")
    referee.press("Add coins")
    referee.type("Amount in GP", "100\n")
    referee.press("Screen", "link")
    referee.press("Call a roll")
    referee.press("Guile check")
    referee.press("Fight", "link")
    referee.type("From the bestiary", "Ogre", "combobox")
    referee.press("Add")
    referee.press("Party ambushes")
    referee.press("All declared")

    player = Keyboard(desktop(table.anna.user, table.anna.url("sheet", table.brannoc.id)))
    player.press("Roll")
    player.is_told("the Guile check")
    player.press("Attack with the Longsword")
    player.press("Ogre")
    player.is_told("Ogre with the Longsword")

    referee.press("Session", "link")
    referee.press("End session")
    referee.press("Approve the award")
    referee.is_told("Approved session 1")
