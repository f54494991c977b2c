from decimal import Decimal

import pytest

from campaigns.log.actions import Undo
from campaigns.notes import version
from characters.creation.actions import TurnDown
from characters.levels.actions import TakeLevel
from play.models import GameSession, Receipt
from play.sessions.actions.awards import ApproveSession
from play.sessions.actions.finds import LogTreasure
from play.sessions.actions.sessions import AdjustAward, EndSession, OpenSession, SetAttendance
from play.sessions.awards import proposed
from play.sessions.queries import open_session
from rules.engine.refusal import Refusal
from tests.factories.sessions import approve, find_named, loot_the_mint, play_session


def exp(table):
    table.refresh()
    return table.brannoc.exp, table.zoe.exp


def shown(table):
    scope = table.referee.scope
    return proposed(scope, open_session(scope)).version


@pytest.fixture
def ended(table):
    loot_the_mint(table)
    table.referee.do(EndSession())
    return table


def test_players_see_the_whole_sum_and_only_approval_changes_exp(ended):
    page = ended.ben.get("session").text
    for part in ("+1,600", "for kills (+25%)", "−501", "Level 1 earned"):
        assert page.count(part) == 2
    assert "Approve the award" not in page
    assert exp(ended) == (0, 0)
    entry = ended.referee.do(ApproveSession(shown(ended)))
    assert exp(ended) == (1499, 1499)
    assert entry.details[1] == "Zoë: +1,499 EXP, to 1,499; level 1 earned; 501 lost"
    assert ended.party.open_session_number is None


def test_the_absent_get_nothing(ended):
    ended.referee.do(ApproveSession())
    play_session(ended, 100, absent=[ended.zoe])
    assert exp(ended) == (1599, 1499)


def test_a_session_in_play_is_not_approved(table):
    loot_the_mint(table)
    with pytest.raises(Refusal, match="End it first"):
        table.referee.do(ApproveSession())


def test_a_double_tap_approves_once_and_both_replies_show_it(ended):
    data = {"seen": shown(ended), "key": "same"}
    for _ in range(2):
        assert "Approved session 1" in ended.referee.post("approve_session", data=data).text
    assert (exp(ended), Receipt.objects.count()) == ((1499, 1499), 2)


def test_two_approvals_at_once_pay_once(at_once, ended):
    results = at_once(*[lambda: ended.referee.do(ApproveSession())] * 2)
    assert sum(isinstance(result, Refusal) for result in results) == 1
    assert exp(ended) == (1499, 1499)


def test_only_the_sum_that_was_shown_is_approved(ended):
    seen = shown(ended)
    ended.referee.do(LogTreasure(Decimal(400)))
    reply = ended.referee.post("approve_session", data={"seen": seen})
    assert "The sum has changed" in reply.text
    assert "2,000 × 1.25 = 2,500" in reply.text
    assert exp(ended) == (0, 0)


def test_waiting_finds_hold_up_approval_until_the_referee_rejects_them(ended):
    ended.anna.do(LogTreasure(Decimal(30), "Pouch"))
    data = {"seen": shown(ended)}
    assert "Pouch (30 GP)" in ended.referee.post("approve_session", data=data).text
    assert exp(ended) == (0, 0)
    ended.referee.post("approve_session", data={**data, "rejecting": find_named("Pouch").id})
    assert (exp(ended), find_named("Pouch").verdict) == ((1499, 1499), "rejected")


def test_an_adjustment_is_for_one_character(table):
    table.referee.do(OpenSession())
    table.referee.do(LogTreasure(Decimal(300)))
    table.referee.post("adjust_award", table.zoe.id, data={"adjustment": "−50 EXP"})
    approve(table)
    assert exp(table) == (300, 250)


def test_divided_and_banked_exp(table):
    table.set(table.campaign, divide_exp=True, bank_exp=True)
    play_session(table, 4001)
    assert (exp(table), table.zoe.banked_exp) == ((1499, 1499), 501)
    play_session(table, 100, absent=[table.brannoc])
    assert (exp(table), table.zoe.banked_exp, table.brannoc.banked_exp) == ((1499, 2100), 0, 501)


@pytest.mark.parametrize(("marked", "earned"), [(False, 0), (True, 100)])
def test_the_dead_earn_only_if_marked_present_and_are_mourned_once(table, marked, earned):
    table.referee.do(OpenSession())
    table.referee.do(SetAttendance(table.zoe.id, True))
    table.referee.do(LogTreasure(Decimal(100)))
    table.set(table.zoe, status="dead")
    if marked:
        table.referee.do(SetAttendance(table.zoe.id, True))
    approve(table)
    play_session(table, 10)
    assert exp(table) == (110, earned)
    assert "The fallen" in table.anna.get("session_recap", 1).text
    assert "Zoë" not in table.anna.get("session_recap", 2).text


def test_a_receipt_is_on_the_sheet_until_the_next_session_and_in_the_story_for_good(ended):
    ended.referee.do(ApproveSession())
    assert "+1,499 EXP" in ended.ben.get("sheet", ended.zoe.id).text
    assert "See how it adds up" not in ended.anna.get("sheet", ended.zoe.id).text
    ended.referee.do(OpenSession())
    assert "See how it adds up" not in ended.ben.get("sheet", ended.zoe.id).text
    assert "Ended on 1,499 EXP" in ended.ben.get("story", ended.zoe.id).text


def test_an_approval_is_undone_and_restored(ended):
    undo = ended.referee.do(Undo(ended.referee.do(ApproveSession()).id))
    assert (exp(ended), Receipt.objects.count()) == ((0, 0), 0)
    assert open_session(ended.anna.scope).stage == "ended"
    ended.referee.do(Undo(undo.id))
    assert exp(ended) == (1499, 1499)


@pytest.mark.parametrize(
    "change", [lambda t: LogTreasure(Decimal(5)), lambda t: AdjustAward(t.zoe.id, 5)]
)
def test_an_approval_is_not_restored_over_a_changed_session(ended, change):
    undo = ended.referee.do(Undo(ended.referee.do(ApproveSession()).id))
    ended.referee.do(change(ended))
    with pytest.raises(Refusal, match="Approve it afresh"):
        ended.referee.do(Undo(undo.id))


def test_an_earlier_approval_is_amended_rather_than_undone(table):
    first = play_session(table, 100)
    play_session(table, 100)
    with pytest.raises(Refusal, match="amend it instead"):
        table.referee.do(Undo(first.id))
    assert exp(table) == (200, 200)


def test_an_approval_is_not_undone_after_its_level_was_taken(ended):
    approval = ended.referee.do(ApproveSession())
    ended.anna.do(TakeLevel(ended.brannoc.id, 1, "fighter"))
    with pytest.raises(Refusal, match="Brannoc"):
        ended.referee.do(Undo(approval.id))


def test_the_recap_has_everyones_notes_and_a_text_to_copy(ended):
    ended.referee.do(ApproveSession())
    for person, text in ((ended.anna, "We **ran**. <script>"), (ended.referee, "Rain.")):
        person.post("write_session_note", 1, data={"text": text, "seen": version("")})
    page = ended.ben.get("session_recap", 1).text
    assert "<strong>ran</strong>" in page
    assert "<script>" not in page
    assert "The Sunken Mint, Session 1\n\nTreasure\n- Chest (1,200 GP)\n- Gem (400 GP)" in page
    assert "Kills\n- Goblin ×5 (+5% each)\n\nEXP: 1,600 × 1.25 = 2,000\n" in page
    assert page.index("Rhea, the Referee") < page.index("<strong>ran")


def test_the_recap_reminds_the_referee_of_coins_not_yet_shared(ended):
    ended.referee.do(ApproveSession())
    assert "are still in" not in ended.referee.get("session_recap", 1).text
    ended.set(ended.party, purse=35)
    assert "35 GP are still in" in ended.referee.get("session_recap", 1).text
    assert "are still in" not in ended.ben.get("session_recap", 1).text


def test_notes_from_a_second_tab_overwrite_nothing(ended):
    for text in ("First", "Second"):
        reply = ended.anna.post("write_session_note", 1, data={"text": text, "seen": version("")})
    assert reply.status_code == 422
    assert "First" in reply.text


def test_the_charts_show_exp_against_levels_and_wealth(ended):
    assert "EXP and levels" not in ended.anna.get("campaign").text
    ended.referee.do(ApproveSession())
    assert GameSession.objects.get().wealth == 1703
    page = ended.anna.get("campaign").text
    for part in ("L1 · 750", "L2 · 1.5k", "Zoë <b>1,499</b>", "1,703 GP"):
        assert part in page


def test_a_character_who_was_turned_down_has_no_part_in_an_award(table):
    table.set(table.zoe, status="pending")
    table.referee.do(TurnDown(table.zoe.id))
    assert "Zoë" not in str(play_session(table, 10).details)
    assert Receipt.objects.get().character == table.brannoc


def test_someone_not_yet_accepted_is_shown_beside_the_award_that_they_would_miss(ended):
    ended.set(ended.zoe, status="pending")
    assert "Accept Zoë" in ended.referee.get("session").text
