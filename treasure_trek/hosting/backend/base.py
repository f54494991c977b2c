"""Django's Postgres backend, with another health check for pooled connections.

The pool's own check costs every request a round trip, and sleeps for seconds between dead
connections, which fails requests after Postgres has come back.
"""

import select
from typing import Any

from django.db.backends.postgresql import base, operations
from psycopg import Connection
from psycopg_pool import ConnectionPool


class DatabaseOperations(operations.DatabaseOperations):
    def last_executed_query(self, cursor: Any, sql: Any, params: Any) -> Any:
        """For Django's log of queries, which finds no text on a prepared statement's cursor."""
        return super().last_executed_query(cursor, sql, params) or sql


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations
    pool: ConnectionPool | None

    def get_new_connection(self, conn_params: dict[str, Any]) -> Connection:
        while True:
            connection: Connection = super().get_new_connection(conn_params)
            if not (self.pool and _hung_up(connection)):
                return connection
            connection.close()
            self.pool.putconn(connection)

    def reconnect_all(self) -> None:
        """A connection that was opened read-only stays so after the database has recovered."""
        if self.pool:
            self.pool.drain()


def _hung_up(connection: Connection) -> bool:
    """An idle connection has something to read only when the server has said goodbye."""
    poll = select.poll()
    poll.register(connection, select.POLLIN)
    return bool(poll.poll(0))
