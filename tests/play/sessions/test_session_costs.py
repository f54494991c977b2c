"""No page or action makes more queries as the campaign's history grows."""

from decimal import Decimal

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.log.actions import Undo
from play.sessions.actions.awards import AmendSession
from play.sessions.actions.finds import LogKill, LogTreasure
from play.sessions.actions.sessions import OpenSession
from play.sessions.amendments import Amendment
from play.sessions.recaps import charts_of
from tests.factories.sessions import play_session


def queries(function):
    with CaptureQueriesContext(connection) as captured:
        function()
    return len(captured)


def costs(table, adjustment):
    referee, amended = table.referee, []
    referee.get("party")
    amendment = AmendSession(1, Amendment(adjustments={table.zoe.id: adjustment}))
    return {
        "tab": queries(lambda: referee.get("session")),
        "recap": queries(lambda: referee.get("session_recap", 1)),
        "charts": queries(lambda: charts_of(referee.scope)),
        "amend": queries(lambda: amended.append(referee.do(amendment))),
        "undo": queries(lambda: referee.do(Undo(amended[0].id))),
    }


def test_history_adds_no_queries(table):
    for _ in range(21):
        play_session(table, 10)
    shorter = costs(table, 5)
    for _ in range(9):
        play_session(table, 10)
    assert costs(table, 6) == shorter
    assert [column.number for column in charts_of(table.anna.scope).columns] == [*range(2, 31, 2)]
    assert shorter == {"tab": 5, "recap": 9, "charts": 4, "amend": 15, "undo": 18}


def test_finds_add_no_queries_to_the_open_session(table):
    table.referee.do(OpenSession())
    table.referee.get("party")
    counts = []
    for _ in range(2):
        for gold in range(1, 6):
            table.anna.do(LogTreasure(Decimal(gold)))
            table.referee.do(LogTreasure(Decimal(gold), "Gem", coins=False))
            table.referee.do(LogKill("Rat", 1, 1))
        counts.append(queries(lambda: table.referee.get("session")))
    assert counts == [14, 14]
