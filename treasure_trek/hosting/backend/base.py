"""Django's Postgres backend, with another health check for the connections that threads keep.

Django's own check costs every request a round trip.
"""

import select
from time import monotonic
from typing import Any, ClassVar

from django.db.backends.postgresql import base, operations
from psycopg import Connection


class DatabaseOperations(operations.DatabaseOperations):
    def last_executed_query(self, cursor: Any, sql: Any, params: Any) -> Any:
        """For Django's log of queries, which finds no text on a prepared statement's cursor."""
        return super().last_executed_query(cursor, sql, params) or sql


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations
    _distrusted_until: ClassVar[float] = 0

    def connect(self) -> None:
        self._opened_at = monotonic()
        super().connect()

    def close_if_unusable_or_obsolete(self) -> None:
        """Django calls this as each request starts and ends."""
        link = self.connection
        if link and (self._opened_at <= self._distrusted_until or link.closed or _hung_up(link)):
            self.close()
        super().close_if_unusable_or_obsolete()

    @classmethod
    def reconnect_all(cls) -> None:
        """A connection that was opened read-only stays so after the database has recovered."""
        cls._distrusted_until = monotonic()


def _hung_up(connection: Connection) -> bool:
    """An idle connection has something to read only when the server has said goodbye."""
    poll = select.poll()
    poll.register(connection, select.POLLIN)
    return bool(poll.poll(0))
