"""A player takes a whole turn on the Fight tab."""

from playwright.sync_api import expect

from play.combat.actions.turns import CloseDeclarations
from tests.factories.characters import CharacterFactory
from tests.factories.fights import arm_the_party, start
from tests.factories.magic import scholar
from tests.fixtures.browser import assert_accessible
from tests.fixtures.open_page import OpenPage


def ogre_fight(table):
    arm_the_party(table)
    fight = start(table)
    table.referee.do(CloseDeclarations())
    return fight


def test_each_of_a_players_characters_has_their_own_attacks(table, stock):
    second = CharacterFactory(player=table.ben.member, name="Second")
    ogre_fight(table)
    page = OpenPage(table.ben, table.ben.url("fight")).text
    forms = [
        page.count(f'action="{table.ben.url("attack", who.id)}"')
        for who in (table.zoe, second, table.brannoc)
    ]
    assert forms == [3, 1, 0]
    assert "1d4−1 damage" in page


def test_two_taps_attack_without_leaving_the_tab(screens, table, stock, phone):
    ogre_fight(table)
    page = phone(table.anna.user, table.anna.url("fight"))
    assert_accessible(page)
    page.get_by_role("button", name="Attack with the Longsword").tap()
    page.get_by_role("button", name="Ogre", exact=True).tap()
    expect(page.locator(".log-text").first).to_contain_text("Longsword")
    expect(page.get_by_text("Your action for this round is spent.")).to_be_visible()
    assert page.url.endswith(table.anna.url("fight"))


def test_a_spell_begun_on_the_tab_comes_back_to_it(screens, table, stock, phone):
    scholar(table, 1, "cinder-dart")
    start(table)
    table.referee.do(CloseDeclarations())
    page = phone(table.ben.user, table.ben.url("fight"))
    page.get_by_role("link", name="Cast").tap()
    page.get_by_role("link", name="Cinder Dart").tap()
    page.get_by_role("button", name="Ogre").tap()
    expect(page.locator(".log-text").first).to_contain_text("Cinder Dart")
    assert page.url.endswith(table.ben.url("fight"))
