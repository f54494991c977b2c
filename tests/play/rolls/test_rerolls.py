import pytest
from django.urls import get_resolver

from campaigns.log.actions import Undo
from campaigns.write import perform
from characters.models import DailyUse, Effect
from play import wiring
from play.combat.actions.attacks import Attack, Defend
from play.combat.actions.turns import Adapt, NextRound
from play.models import Answer, Call
from play.rolls.actions.calls import AnswerCall, CallRoll, RollTheRest
from play.rolls.actions.rolls import RollCheck
from play.rolls.rerolls import Reroll, Rerollable
from play.time.actions import MoveClock
from rules.engine.refusal import Refusal
from rules.spans import HOUR
from tests.factories.fights import arm_the_party, start, swing


def fail_a_check(table):
    return table.ben.do(RollCheck(table.zoe.id, "fate_check", 40, {"disability": False}), d20=15)


def spring_a_trap(table):
    """Everyone fails, in one entry."""
    trap = CallRoll("guile_save", 40, damage="3", condition="Singed")
    [call_id] = table.referee.do(trap).created(Call)
    return perform(table.referee.scope, RollTheRest(call_id), chance=lambda sides: sides).entry


def test_the_second_roll_stands_and_there_is_no_third(table):
    fail_a_check(table)
    assert "Re-roll with Human Initiative" in table.ben.get("sheet", table.zoe.id).text
    entry = table.ben.do(Reroll(table.zoe.id), d20=9)
    assert entry.text == "Human Initiative! Zoë passed a Fate check: rolled 9, needing 9 or less."
    html = table.ben.get("sheet", table.zoe.id).text
    assert "Spent until 06:00" in html
    assert "Re-roll with" not in html
    with pytest.raises(Refusal, match="has used Human Initiative today"):
        table.ben.do(Reroll(table.zoe.id))


def test_only_the_humans_part_of_an_entry_is_taken_back(table):
    spring_a_trap(table)
    table.ben.do(Reroll(table.zoe.id), d20=1)
    table.refresh()
    assert (table.zoe.hp, table.zoe.critical_since, table.brannoc.hp) == (2, None, 4)
    assert [effect.character_id for effect in Effect.objects.all()] == [table.brannoc.id]
    assert Answer.objects.get(character=table.zoe).standing == "passed"


def test_the_first_roll_is_undone_only_after_the_second(table):
    first = spring_a_trap(table)
    second = table.ben.do(Reroll(table.zoe.id), d20=1)
    with pytest.raises(Refusal, match=r"rolled again\. First undo “Human Initiative!"):
        table.referee.do(Undo(first.id))
    table.referee.do(Undo(second.id))
    table.refresh()
    assert table.zoe.hp == 0
    table.referee.do(Undo(first.id))
    table.refresh()
    assert (table.zoe.hp, table.brannoc.hp, Effect.objects.count()) == (2, 7, 0)


def test_it_renews_as_the_clock_passes_six_and_not_if_that_is_undone(table):
    def try_again():
        fail_a_check(table)
        return table.ben.do(Reroll(table.zoe.id))

    try_again()
    table.referee.do(MoveClock(22 * HOUR - 60))
    with pytest.raises(Refusal, match="comes back at 06:00"):
        try_again()
    dawn = table.referee.do(MoveClock(60))
    try_again()
    table.referee.do(Undo(dawn.id))
    with pytest.raises(Refusal, match="comes back at 06:00"):
        try_again()


@pytest.mark.parametrize("used_before", [False, True])
def test_a_use_moves_back_with_a_day_that_is_undone(table, used_before):
    def use():
        fail_a_check(table)
        return table.ben.do(Reroll(table.zoe.id))

    def days():
        return sorted(DailyUse.objects.values_list("day", flat=True))

    if used_before:
        use()
    slip = table.referee.do(MoveClock(24 * HOUR))
    use()
    undo = table.referee.do(Undo(slip.id))
    assert days() == [1]
    redo = table.referee.do(Undo(undo.id))
    assert days() == [1] * used_before + [2]
    table.referee.do(Undo(redo.id))
    with pytest.raises(Refusal, match="comes back at 06:00"):
        use()
    table.referee.do(MoveClock(24 * HOUR))
    assert use().text.startswith("Human Initiative!")


def test_a_use_that_is_restored_after_its_day_was_undone_counts_for_today(table):
    slip = table.referee.do(MoveClock(24 * HOUR))
    fail_a_check(table)
    undo = table.referee.do(Undo(table.ben.do(Reroll(table.zoe.id)).id))
    table.referee.do(Undo(slip.id))
    table.referee.do(Undo(undo.id))
    assert DailyUse.objects.get().day == 1


def test_it_needs_a_human_and_an_open_roll_just_made(table):
    table.anna.do(RollCheck(table.brannoc.id, "fate_check"))
    with pytest.raises(Refusal, match="Only a Human has Human Initiative"):
        table.anna.do(Reroll(table.brannoc.id))
    table.referee.do(Undo(fail_a_check(table).id))
    fail_a_check(table)
    table.referee.do(MoveClock(600))
    table.referee.do(CallRoll("fate_save", character_ids=(table.zoe.id,), secret=True))
    table.referee.do(AnswerCall(table.zoe.id, Answer.objects.get().id))
    with pytest.raises(Refusal, match="just made"):
        table.ben.do(Reroll(table.zoe.id))


def test_a_button_left_from_an_earlier_roll_does_not_spend_it(table):
    stale = fail_a_check(table).changes[-1]["id"]
    fail_a_check(table)
    assert table.ben.post("reroll", table.zoe.id, stale).status_code == 422


def test_zoe_adapts_at_the_second_try_and_throws_her_dagger(table, stock):
    gear, zoe = arm_the_party(table), table.zoe
    fight = start(table, ambush="monsters")
    failed = table.ben.do(Adapt(zoe.id), d20=15)
    assert failed.details == ["45% = 40 base + 5 Fate; roll 9 or less"]
    assert "Adapted" in table.ben.do(Reroll(zoe.id), d20=9).text
    throw = Attack(zoe.id, gear.dagger.id, fight.foe.id, thrown=True)
    entry = table.ben.do(throw, d20=7, damage=2)
    assert entry.details[0] == "To hit 35% = 30 base + 10 Guile − 5 Disability; roll 7 or less"
    assert entry.referee_text == "Ogre has 15 of 19 HP."


def test_a_missed_throw_and_a_failed_defence_are_rolled_again(table, stock):
    gear, zoe = arm_the_party(table), table.zoe
    fight = start(table)
    table.ben.do(Attack(zoe.id, gear.dagger.id, fight.foe.id, thrown=True), d20=20)
    assert table.ben.do(Reroll(zoe.id), d20=1, damage=2).referee_text == "Ogre has 15 of 19 HP."
    DailyUse.objects.all().delete()
    table.ben.do(Defend(zoe.id, swing(table, fight, zoe, damage_dice="7")), d20=18)
    table.ben.do(Reroll(zoe.id), d20=6)
    table.refresh()
    assert (zoe.hp, zoe.critical_since) == (3, None)


def test_a_reroll_of_last_rounds_attack_leaves_this_rounds_action(table, stock):
    arm_the_party(table)
    attack = Attack(table.zoe.id, foe_id=start(table).foe.id)
    table.ben.do(attack, d20=20)
    table.referee.do(NextRound())
    table.ben.do(Reroll(table.zoe.id), d20=20)
    table.ben.do(attack, d20=20)
    with pytest.raises(Refusal, match="already acted in round 2"):
        table.ben.do(attack)


def test_a_roll_from_the_ambush_keeps_its_mod_a_round_later(table, stock):
    arm_the_party(table)
    attack = Attack(table.zoe.id, foe_id=start(table, ambush="party").foe.id)
    first = table.ben.do(attack, d20=20)
    table.referee.do(NextRound())
    again = table.ben.do(Reroll(table.zoe.id), d20=20)
    assert "+ 15 ambush" in first.details[0].lower()
    assert again.details[0] == first.details[0]
    assert "ambush" not in table.ben.do(attack, d20=20).details[0].lower()


@pytest.mark.parametrize(("d20", "kept"), [(1, True), (20, False)])
def test_concentration_lost_to_a_trap_follows_the_second_roll(table, d20, kept):
    mine = {"campaign": table.campaign, "character": table.zoe, "sustained_by": table.zoe}
    Effect.objects.create(label="Concentrating on Ward", concentration=True, **mine)
    table.referee.do(CallRoll("guile_save", 40, (table.zoe.id,), damage="1"))
    table.ben.do(AnswerCall(table.zoe.id, Answer.objects.get().id), d20=20)
    assert not Effect.objects.exists()
    table.ben.do(Reroll(table.zoe.id), d20=d20)
    assert Effect.objects.exists() == kept


def test_every_action_that_can_be_rerolled_is_in_the_wiring():
    def leaves(base):
        return [leaf for each in base.__subclasses__() for leaf in leaves(each)] or [base]

    assert get_resolver().url_patterns  # Imports every view, and so every action.
    assert set(leaves(Rerollable)) <= set(wiring.REROLLABLE)
