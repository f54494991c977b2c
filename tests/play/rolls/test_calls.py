import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.log.actions import Undo
from campaigns.scope import Forbidden
from campaigns.write import perform
from characters.models import Effect
from play.models import Answer, Call
from play.rolls.actions.calls import MOST_CALLS, AnswerCall, CallRoll, CancelCall, RollTheRest
from play.rolls.actions.rolls import RollDice
from play.sessions.actions.awards import ApproveSession
from play.sessions.actions.sessions import EndSession, OpenSession, SetAttendance
from rules.engine.gear import Quality
from rules.engine.refusal import Refusal
from tests.factories.characters import CharacterFactory, stock_item
from tests.factories.fights import arm_the_party


def call(table, trial="guile_check", base_odds=40, **options):
    [call_id] = table.referee.do(CallRoll(trial, base_odds, **options)).created(Call)
    return call_id


def answer_of(character):
    return Answer.objects.filter(character=character).latest("id")


def answer(person, character, switches=None, **dice):
    return person.do(AnswerCall(character.id, answer_of(character).id, switches or {}), **dice)


def test_each_character_rolls_against_their_own_odds(table):
    call(table, reason="the ledge")
    zoe, brannoc = answer(table.ben, table.zoe, d20=9), answer(table.anna, table.brannoc, d20=10)
    assert zoe.text == "Zoë passed the Guile check (the ledge): rolled 9, needing 9 or less."
    assert zoe.details == ["45% = 40 base + 10 Guile − 5 Disability; roll 9 or less"]
    assert "failed the Guile check (the ledge): rolled 10, needing 9 or less" in brannoc.text


def test_a_situational_mod_is_switched_for_one_roll(table):
    call(table)
    data = {"offered": "disability", "die-d20": "10"}
    table.ben.post("answer_call", table.zoe.id, answer_of(table.zoe).id, data=data)
    assert (answer_of(table.zoe).target, answer_of(table.zoe).standing) == (10, "passed")


@pytest.mark.parametrize(("base", "d20", "standing"), [(120, 20, "failed"), (-30, 1, "passed")])
def test_natural_rolls_decide_whatever_the_odds(table, base, d20, standing):
    call(table, base_odds=base)
    answer(table.ben, table.zoe, d20=d20)
    assert answer_of(table.zoe).standing == standing


def test_the_absent_are_left_out_of_a_call_for_all(table):
    table.referee.do(OpenSession())
    table.referee.do(SetAttendance(table.zoe.id, False))
    call(table)
    assert [each.character_id for each in Answer.objects.all()] == [table.brannoc.id]


@pytest.mark.parametrize(
    ("half", "d20", "hp", "conditions"),
    [(True, 20, 2, ["Poisoned"]), (True, 1, 5, []), (False, 1, 7, [])],
)
def test_a_trap_is_applied_by_result_and_undone(table, half, d20, hp, conditions):
    stakes = {"damage": "1d6", "condition": "Poisoned", "condition_seconds": 3600}
    call(table, "brawn_save", half_on_success=half, **stakes)
    entry = answer(table.anna, table.brannoc, d20=d20, damage=5)
    table.refresh()
    assert table.brannoc.hp == hp
    assert list(Effect.objects.values_list("label", "ends_at")) == [(c, 32400) for c in conditions]
    table.referee.do(Undo(entry.id))
    table.refresh()
    assert (table.brannoc.hp, Effect.objects.count()) == (7, 0)
    assert answer_of(table.brannoc).is_waiting


@pytest.mark.parametrize(("physical", "hp", "quality"), [(True, 3, 4), (False, 2, 6)])
def test_armor_counts_only_against_a_physical_trap(table, stock, physical, hp, quality):
    leather = stock_item(table.brannoc, "Leather", "worn", Quality.DECENT)
    call(table, "guile_save", damage="5", physical=physical)
    answer(table.anna, table.brannoc, d20=20, **{"wear-body": 1})
    table.refresh()
    leather.refresh_from_db()
    assert (table.brannoc.hp, leather.quality) == (hp, quality)


def test_a_repeated_or_late_answer_changes_nothing(table):
    call_id = call(table, damage="1")
    answer(table.anna, table.brannoc, d20=20)
    with pytest.raises(Refusal, match="already failed with a roll of 20, and that stands"):
        answer(table.anna, table.brannoc, d20=1)
    table.referee.do(CancelCall(call_id))
    with pytest.raises(Refusal, match="called that roll off"):
        answer(table.ben, table.zoe, d20=20)
    with pytest.raises(Refusal, match="No one is left"):
        table.referee.do(RollTheRest(call_id))
    table.refresh()
    assert (table.brannoc.hp, table.zoe.hp) == (6, 2)


def test_the_player_and_the_referee_answering_at_once_roll_once(table, at_once):
    call(table, damage="3")
    people = (table.anna, table.referee)
    results = at_once(*(lambda who=who: answer(who, table.brannoc, d20=20) for who in people))
    table.refresh()
    assert (sum(isinstance(each, Refusal) for each in results), table.brannoc.hp) == (1, 4)


def test_the_referee_rolls_for_the_rest_and_whoever_cannot_try_fails(table, stock):
    stock_item(table.brannoc, "Chainmail", "worn", Quality.DECENT)
    call_id = call(table, "sneaking")
    with pytest.raises(Refusal, match="Chainmail is too noisy"):
        answer(table.anna, table.brannoc)
    entry = perform(table.referee.scope, RollTheRest(call_id), chance=lambda sides: 2).entry
    assert entry.text == "Sneaking check: Brannoc O'Dell failed; Zoë passed."
    assert [die["label"] for die in entry.dice] == ["Zoë"]


def test_players_neither_call_rolls_nor_answer_for_others(table):
    call_id = call(table)
    theirs = answer_of(table.zoe).id
    for action in (
        CallRoll("guile_check"),
        RollTheRest(call_id),
        CancelCall(call_id),
        AnswerCall(table.zoe.id, theirs),
    ):
        with pytest.raises(Forbidden):
            table.anna.do(action)
    with pytest.raises(Refusal, match="no longer wanted"):
        table.anna.do(AnswerCall(table.brannoc.id, theirs))


def seen_by(person, character):
    pages = [person.get(name) for name in ("party", "dice")]
    pages += [person.get(name, character.id) for name in ("sheet", "character_history")]
    return "".join(page.text for page in pages)


def test_a_secret_call_never_reaches_a_player(table):
    call_id = call(table, "clout_save", reason="the mimic", secret=True)
    assert "the mimic" in table.referee.get("referee_screen").text
    waiting = seen_by(table.ben, table.zoe)
    with pytest.raises(Refusal, match="no longer wanted"):
        answer(table.ben, table.zoe)
    assert answer(table.referee, table.zoe, d20=20).secret
    assert table.referee.do(RollTheRest(call_id)).secret
    for html in (waiting, seen_by(table.ben, table.zoe)):
        assert not any(told in html for told in ("the mimic", "Roll waiting", "wants a roll"))


def test_players_are_not_told_what_is_at_stake(table):
    call(table, "brawn_save", damage="7d13", condition="Petrified")
    html = seen_by(table.ben, table.zoe)
    assert "The Referee wants a roll from Zoë" in html
    assert not re.search(r"\b7d13\b", html)
    assert "Petrified" not in html


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"base_odds": "42"}, "steps of 5"),
        ({"trial": "luck"}, "Pick a check, a save or a skill"),
        ({"character_ids": []}, "Pick at least one character"),
        ({"character_ids": ["0"]}, "no longer in play"),
        ({"damage": "2x6"}, "is not a dice roll"),
        ({"damage": "100d100"}, "1–999 HP"),
        ({"reason": "x" * 500}, "at most"),
        ({"condition_seconds": "1 hour"}, "Name the condition"),
    ],
)
def test_a_bad_call_is_refused(table, data, message):
    usual = {"trial": "guile_check", "character_ids": [table.zoe.id]}
    reply = table.referee.post("call_roll", data=usual | data)
    assert (reply.status_code, Call.objects.count()) == (422, 0)
    assert message in reply.text


def test_typed_odds_win_over_the_chips(table):
    data = {"trial": "fate_save", "character_ids": [table.zoe.id], "difficulty": "40"}
    table.referee.post("call_roll", data=data | {"base_odds": " 0 %"})
    assert Call.objects.get().base_odds == 0


def test_only_so_many_calls_can_wait(table):
    for _ in range(MOST_CALLS):
        call(table)
    with pytest.raises(Refusal, match="20 calls are waiting"):
        call(table)


def test_the_pages_cost_no_more_with_a_larger_party_and_a_longer_past(table):
    def queries():
        call(table)
        with CaptureQueriesContext(connection) as captured:
            table.referee.get("referee_screen")
            table.ben.get("sheet", table.zoe.id)
        return len(captured)

    table.referee.do(RollTheRest(call(table)))
    queries()
    small = queries()
    CharacterFactory.create_batch(6, player=table.anna.member)
    for _ in range(12):
        table.referee.do(RollTheRest(call(table)))
    assert queries() == small


def test_an_attack_with_no_encounter_gives_each_their_own_odds(table, stock):
    arm_the_party(table)
    table.set(table.zoe, hp_dice=[1, 1, 1])
    ids = [table.brannoc.id, table.zoe.id]
    data = {"trial": "defence", "physical": "on", "character_ids": ids, "damage": "6"}
    refused = table.referee.post("call_roll", data=data)
    assert "Hit Dice, or the Base Odds" in refused.text
    table.referee.post("call_roll", data=data | {"hit_dice": "4", "reason": "Ogre"})
    assert "Leather wear" in table.anna.get("sheet", table.brannoc.id).text
    hit = answer(table.anna, table.brannoc, d20=6, **{"wear-body": 1, "wear-shield": 4})
    assert hit.details[0] == "25% = 20 base + 5 Evasion; roll 5 or less"
    assert hit.text.endswith("Took 5 damage: 14 of 19 HP. Leather is now Poor.")
    avoided = answer(table.ben, table.zoe, d20=1)
    assert avoided.text.startswith("Zoë passed the Defence roll (Ogre)")
    assert "= 40 base" in avoided.details[0]


def calls_shown(table):
    return len(re.findall(r'class="call"', table.referee.get("referee_screen").text))


def test_a_finished_call_stays_only_until_the_referee_does_something_else(table):
    call(table)
    table.referee.do(RollDice("d6"))
    answer(table.anna, table.brannoc)
    assert calls_shown(table) == 1
    answer(table.referee, table.zoe)
    table.anna.do(RollDice("d6"))
    assert calls_shown(table) == 1
    table.referee.do(RollDice("d6"))
    assert calls_shown(table) == 0
    call(table)
    assert calls_shown(table) == 1


def test_a_call_that_is_called_off_goes_at_once_and_undo_brings_it_back(table):
    call_id = call(table)
    answer(table.anna, table.brannoc)
    called_off = table.referee.do(CancelCall(call_id))
    assert calls_shown(table) == 0
    table.referee.do(Undo(called_off.id))
    assert calls_shown(table) == 1


def test_no_call_shows_in_the_next_session(table):
    table.referee.do(OpenSession())
    table.referee.do(CancelCall(call(table)))
    table.referee.do(RollTheRest(call(table)))
    for action in (EndSession(), ApproveSession(), OpenSession()):
        table.referee.do(action)
    assert calls_shown(table) == 0


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("Guile save or 2d6 damage", ("guile_save", None, "2d6")),
        ("guile save or 1d6", ("guile_save", None, "1d6")),
        (" Easy Brawn check. ", ("brawn_check", 60, "")),
    ],
)
def test_a_trap_is_typed_as_one_line(table, line, read):
    table.referee.post("call_roll", data={"trap": line, "character_ids": table.zoe.id})
    assert Call.objects.values_list("trial", "base_odds", "damage").get() == read


@pytest.mark.parametrize(
    "line",
    [
        "",
        "darts",
        "Guile save then fall for 3d6",
        "Guile save or 2d0 damage",
        "Guile save or 999d6",
        "Guile save or lose 10 GP",
        "Brawn save or 1d6 rounds",
    ],
)
def test_a_trap_that_cannot_be_read_whole_is_refused(table, line):
    reply = table.referee.post("call_roll", data={"trap": line, "everyone": "on"})
    assert 'data-field="trap"' in reply.text
    assert not Call.objects.exists()
