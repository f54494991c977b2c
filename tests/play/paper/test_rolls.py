"""What a paper character's line offers the Referee. The tap budgets cover it in a browser."""

import re

import pytest

from characters.health.actions import TakeDamage
from characters.sheet.actions.status import SetPaperPlayer
from play.combat.actions.attacks import Attack
from play.grid.actions import OpenGrid
from play.rolls.actions.calls import CallRoll
from play.rolls.actions.rolls import RollCheck
from tests.factories.characters import stock_item
from tests.factories.classes import classed
from tests.factories.fights import arm_the_party, start, swing
from tests.fixtures.open_page import OpenPage


@pytest.fixture
def gear(table, stock):
    armed = arm_the_party(table)
    for each in (table.brannoc, table.zoe):
        table.referee.do(SetPaperPlayer(each.id, "Ida"))
    return armed


def line(table, name, route="referee_screen"):
    """The words of one of the forms, and the names of its boxes for dice."""
    html = table.referee.get(route).text
    if not (found := re.search(rf'<form [^>]*id="paper-{name}".*?</form>', html, re.S)):
        return None
    bare = re.sub(r'<span id="paper-[^>]*popover.*?Total</span></span></span>', "", found[0])
    return " ".join(re.sub(r"<[^>]*>", " ", bare).split()), re.findall(r'"die-([^"]+)"', bare)


def test_marking_a_character_reaches_an_open_screen(table):
    screen = OpenPage(table.referee, table.referee.url("referee_screen"))
    assert "paper-line" not in screen.text
    table.referee.do(SetPaperPlayer(table.zoe.id, "Ida"))
    screen.update()
    assert "On paper: Ida" in screen.text
    assert re.search(r"Clout save <b>\s*11 or less", screen.text)


@pytest.mark.parametrize("route", ["referee_screen", "fight"])
def test_an_attack_takes_their_defence_and_every_die_that_follows(table, gear, route):
    fight = start(table)
    attack = swing(table, fight, table.brannoc)
    words, dice = line(table, f"defend-{attack}", route)
    assert "Ogre attacks 5 or less" in words
    assert dice == ["d20", "damage", "wear-body", "wear-shield"]
    assert line(table, f"attack-{table.brannoc.id}", route) is None


def test_their_attack_is_offered_until_their_action_is_spent(table, gear):
    fight = start(table, "site-goblin", 2)
    words, dice = line(table, f"attack-{table.brannoc.id}")
    assert "Longsword" in words
    assert dice == ["d20", "damage", "wear"]
    table.referee.do(Attack(table.brannoc.id, gear.sword.id, fight.foe.id), d20=20)
    assert line(table, f"attack-{table.brannoc.id}") is None


def test_a_called_roll_takes_the_place_of_their_checks(table, gear):
    table.referee.do(CallRoll("guile_check", 60, (table.brannoc.id,), damage="2d6"))
    words, dice = line(table, r"call-\d+")
    assert "Guile check 13 or less" in words
    assert dice == ["d20", "damage", "damage"]
    assert line(table, f"checks-{table.brannoc.id}") is None


def test_a_human_who_fails_is_offered_the_re_roll(table, gear):
    table.referee.do(RollCheck(table.zoe.id, "clout_save"), d20=1)
    assert line(table, r"reroll-\d+") is None
    table.referee.do(RollCheck(table.zoe.id, "clout_save"), d20=20)
    words, dice = line(table, r"reroll-\d+")
    assert "needing 12 or less" in words
    assert "Re-roll with Human Initiative" in words
    assert dice == ["d20"]


def test_beside_the_map_are_only_the_rolls_that_are_due(table, gear):
    start(table)
    table.referee.do(OpenGrid())
    assert line(table, f"attack-{table.brannoc.id}", "grid")
    assert line(table, f"checks-{table.brannoc.id}", "grid") is None


def test_players_are_sent_none_of_it(table, gear):
    start(table)
    table.referee.do(OpenGrid())
    for route in ("fight", "party", "grid"):
        assert "paper-line" not in table.anna.get(route).text


def test_a_cleric_turns_undead_from_their_row(table, stock):
    cleric = classed(table.anna, "cleric", 1)
    stock_item(cleric, "Holy Symbol", "hands")
    table.referee.do(SetPaperPlayer(cleric.id, "Ida"))
    start(table, "site-skeleton", 2)
    words, dice = line(table, f"turn-{cleric.id}-1")
    assert "Turn Skeleton" in words
    assert dice == ["d20"]


def test_a_firearm_that_has_been_fired_offers_to_reload(table, stock):
    stock_item(table.zoe, "Pistol", "hands", unloaded=True)
    stock_item(table.zoe, "Rounds", "waist_1")
    table.referee.do(SetPaperPlayer(table.zoe.id, "Ida"))
    start(table)
    assert line(table, f"attack-{table.zoe.id}") is None
    assert "Reload the Pistol" in table.referee.get("fight").text


def test_harm_offers_anticipation_to_one_who_has_it(table, stock):
    thief = classed(table.anna, "thief", 12)
    table.referee.do(SetPaperPlayer(thief.id, "Ida"))
    table.referee.do(TakeDamage(thief.id, 2, physical=False))
    assert "Use Anticipation" in line(table, f"anticipate-{thief.id}")[0]
