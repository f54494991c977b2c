"""Statements that each connection has Postgres parse and plan only once.

For simple ones that most requests run. A query whose best plan depends on its values, such as a
search of the log, should be planned each time.
"""

from collections.abc import Sequence
from typing import Any, cast

from django.db import DEFAULT_DB_ALIAS, connections
from psycopg import Cursor

# On a connection's third run of a statement, so that a rare one takes no room.
THRESHOLD = 2
MOST_KEPT = 200


def run_prepared(statement: str, params: Sequence[Any]) -> list[tuple[Any, ...]]:
    database = connections[DEFAULT_DB_ALIAS]
    database.ensure_connection()
    # Django's own cursors put the values into the text, and so are never prepared.
    link = database.connection
    link.prepare_threshold, link.prepared_max = THRESHOLD, MOST_KEPT
    wrap = database.make_debug_cursor if database.queries_logged else database.make_cursor
    with database.wrap_database_errors, wrap(cast(Any, Cursor(link))) as cursor:
        cursor.execute(statement, params)
        return rows_of(cursor.cursor)


def rows_of(cursor: Any) -> list[tuple[Any, ...]]:
    # `description` would tell whether there are any too, but builds an object for each column.
    return list(cursor.fetchall()) if cursor.rownumber is not None else []
