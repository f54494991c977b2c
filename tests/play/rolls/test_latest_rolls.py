"""The sheet's checks and saves, and what it shows of everyone's rolls."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.log.actions import Undo
from characters.creation.actions import MakeRandomCharacter
from characters.health.actions import TakeDamage
from play.rolls.actions.rolls import RollCheck, RollDice
from tests.factories.parties import send_out
from tests.fixtures.open_page import OpenPage, element


def sheet_of_anna(table):
    return OpenPage(table.anna, table.anna.url("sheet", table.brannoc.id))


def rolls_on(page):
    return re.findall(r"<li><p>(.*?)</p>", element(page.html, "latest-rolls"))


def test_one_form_rolls_every_check_and_save_but_only_for_their_player(table):
    own, friends = (
        element(table.anna.get("sheet", each.id).text, "statistics")
        for each in (table.brannoc, table.zoe)
    )
    assert own.count("<form") == 1
    assert 'value="brawn_save" aria-label="Roll Brawn save +15%"' in own
    assert len(re.findall('aria-label="Roll ', own)) == 8
    assert "<form" not in friends
    assert "<b>+15%</b> on a check" in element(friends, "why-clout")


def test_a_friends_roll_reaches_the_sheet_by_itself(table):
    page = sheet_of_anna(table)
    table.ben.do(RollCheck(table.zoe.id, "clout_save"), d20=11)
    assert page.update() == ["latest-rolls"]
    assert rolls_on(page) == ["Zoë passed a Clout save: rolled 11, needing 11 or less."]


def test_the_newest_four_are_shown(table):
    for face in range(1, 6):
        table.ben.do(RollDice("d6"), dice=face)
    assert rolls_on(sheet_of_anna(table)) == [f"Ben rolled 1d6: {n}." for n in (5, 4, 3, 2)]


@pytest.mark.django_db(transaction=True)
def test_a_secret_roll_or_another_change_does_not_redraw_them(table):
    page = sheet_of_anna(table)
    table.referee.do(RollDice("d20", secret=True))
    table.ben.do(TakeDamage(table.zoe.id, 1))
    with CaptureQueriesContext(connection) as asked:
        assert page.update() == []
        assert rolls_on(sheet_of_anna(table)) == []
    assert not any("SELECT text, dice" in query["sql"] for query in asked.captured_queries)


def test_a_secret_roll_is_on_nobodys_sheet(table):
    table.referee.do(RollDice("d20", secret=True))
    assert rolls_on(sheet_of_anna(table)) == []


def test_another_partys_rolls_are_not_shown(table):
    send_out(table, table.zoe)
    table.ben.do(RollCheck(table.zoe.id, "clout_save"))
    assert rolls_on(sheet_of_anna(table)) == []
    assert len(rolls_on(OpenPage(table.ben, table.ben.url("sheet", table.zoe.id)))) == 1


def test_an_undone_roll_goes_and_comes_back_when_redone(table):
    roll = table.ben.do(RollDice("d6"), dice=2)
    page = sheet_of_anna(table)
    undo = table.referee.do(Undo(roll.id))
    page.update()
    assert rolls_on(page) == []
    table.referee.do(Undo(undo.id))
    page.update()
    assert rolls_on(page) == ["Ben rolled 1d6: 2."]


def test_a_new_session_starts_with_none(table):
    table.ben.do(RollDice("d6"), dice=2)
    page = sheet_of_anna(table)
    table.referee.post("open_session")
    page.update()
    assert rolls_on(page) == []


def test_the_dice_that_make_a_character_are_not_shown(table, stock):
    made = table.ben.do(MakeRandomCharacter())
    assert 20 in [die["sides"] for die in made.dice]
    assert rolls_on(sheet_of_anna(table)) == []
