"""On a 1366 × 768 laptop, the party, the clock and the buttons are never scrolled away."""

from playwright.sync_api import expect

from characters.sheet.actions.status import SetPaperPlayer
from play.grid.actions import OpenGrid
from play.sessions.actions.sessions import OpenSession
from tests.factories.characters import CharacterFactory
from tests.factories.fights import arm_the_party, prepare, start
from tests.factories.keys import STOCKED_VAULT
from tests.factories.places import Dungeon
from tests.fixtures.browser import assert_accessible

LAPTOP = {"width": 1366, "height": 768}
TO_THE_END = """() => document.querySelectorAll(%r).forEach((each) => each.scrollTo(0, 1e5))"""


def assert_in_sight(page, scrolled, *selectors):
    page.evaluate(TO_THE_END % f"html, {scrolled}")
    for selector in ("#clock", "#screen-tools", *selectors):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)


def test_with_a_party_of_seven_in_a_long_room_a_fight_and_on_a_map(table, stock, desktop):
    arm_the_party(table)
    CharacterFactory.create_batch(5, player=table.anna.member)
    table.referee.do(SetPaperPlayer(table.brannoc.id, "Ida"))
    table.referee.do(OpenSession())
    long_room = STOCKED_VAULT.replace("room 3.", "room 3." + " Salt drips." * 200)
    Dungeon(table, long_room).enter("2")

    page = desktop(table.referee.user, table.referee.url("referee_screen"), viewport=LAPTOP)
    assert_in_sight(page, ".room-text", ".roster", "#time", "#room")
    assert_in_sight(page, ".screen-side", ".roster")

    fight = start(table, "site-goblin", 12)
    prepare(table, "site-ogre", 2, fight.encounter)
    page.goto(table.referee.url("fight"))
    assert_in_sight(page, ".pane", "#party-strip", ".fight-head", ".fight-order > :last-child")
    expect(page.locator("#party-strip li")).to_have_count(7)
    assert_accessible(page)

    table.referee.do(OpenGrid())
    page.goto(table.referee.url("grid"))
    assert_in_sight(page, ".grid-side", "#party-strip", ".time-buttons", ".board")
    assert_accessible(page)
