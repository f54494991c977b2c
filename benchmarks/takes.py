"""Running a case again and again from the same state."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from random import Random
from unittest.mock import patch

from django.db import connection

from benchmarks.case import Case
from benchmarks.rewind import Mark
from benchmarks.stage import Stage, succeed
from benchmarks.wire import Request, in_process
from campaigns.write import rolling
from treasure_trek.demo.table import Table


class Takes:
    def __init__(self, table: Table, start: Mark, case: Case) -> None:
        self._table, self._start, self._case = table, start, case
        self._stage = _staged(table, case)
        self._ready = Mark(table.campaign_id) if case.given else start
        self._used = False

    def next(self) -> Request:
        case = self._case
        if case.afresh and self._used:
            self._start.rewind()
            self._stage = _staged(self._table, case)
        elif case.method != "GET":
            self._ready.rewind()
        elif not case.unchanged:
            self._stage.change_character()
        self._used = True
        return self._stage.request

    def count_queries(self) -> int:
        """Of a take in this process, which must follow others so that it finds the same HTML."""
        statements = []

        def note(execute, statement, *rest):
            statements.append(statement)
            return execute(statement, *rest)

        request = self.next()
        with connection.execute_wrapper(note), _same_dice():
            succeed(self._case, request, in_process)
        return len(statements)


def _same_dice() -> AbstractContextManager[object]:
    """At every size, since a roll can decide whether a row is written."""
    return patch.object(rolling, "_random", Random(1))


def _staged(table: Table, case: Case) -> Stage:
    with _same_dice():
        return Stage(table, case)


@contextmanager
def takes_of(table: Table, start: Mark, case: Case) -> Iterator[Takes]:
    try:
        yield Takes(table, start, case)
    finally:
        start.rewind()
