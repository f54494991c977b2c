"""How long a roll's result stays on the sheet."""

from play.combat.actions.turns import NextRound
from play.rolls.actions.rolls import RollCheck
from tests.factories.fights import arm_the_party, start, swing


def shows_a_result(player, character):
    return "roll-result" in player.get("sheet", character.id).text


def test_a_result_leaves_the_sheet_when_a_fight_starts(table, stock):
    table.anna.do(RollCheck(table.brannoc.id, "fate_check", 40), d20=20)
    assert shows_a_result(table.anna, table.brannoc)
    start(table)
    assert not shows_a_result(table.anna, table.brannoc)


def test_a_result_in_a_fight_outlasts_other_turns_but_not_the_round(table, stock):
    arm_the_party(table)
    fight = start(table)
    swing(table, fight, table.zoe)
    table.anna.do(RollCheck(table.brannoc.id, "fate_check", 40), d20=20)
    swing(table, fight, table.zoe)
    assert shows_a_result(table.anna, table.brannoc)
    table.referee.do(NextRound())
    assert not shows_a_result(table.anna, table.brannoc)


def test_a_failure_stays_into_a_fight_while_human_initiative_can_mend_it(table, stock):
    table.ben.do(RollCheck(table.zoe.id, "fate_check", 40), d20=20)
    start(table)
    assert "Re-roll with Human Initiative" in table.ben.get("sheet", table.zoe.id).text
