"""Statements that each connection has Postgres parse and plan only once.

For simple ones that most requests run. A query whose best plan depends on its values, such as a
search of the log, should be planned each time.
"""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from django.db import DEFAULT_DB_ALIAS, connections
from psycopg import Cursor, adapters, pq

# How many runs pass before one is prepared.
THRESHOLD = 0
MOST_KEPT = 300
MOST_ROWS_HELD = 100
_MOMENTS: Any = adapters.get_loader(adapters.types["timestamptz"].oid, pq.Format.TEXT)


def run_prepared(
    statement: str, params: Sequence[Any] | Mapping[str, Any]
) -> list[tuple[Any, ...]]:
    database = connections[DEFAULT_DB_ALIAS]
    if database.connection is None:
        database.ensure_connection()
    cursors = _cursors_of(database.connection)
    wrap = database.make_debug_cursor if database.queries_logged else database.make_cursor
    with database.wrap_database_errors:
        # Django's own cursors put the values into the text, and so are never prepared.
        kept = cursors.pop(statement, None)
        text, cursor = kept or (statement, _new_cursor(database.connection))
        wrap(cast(Any, cursor)).execute(text, params)
        rows = rows_of(cursor)
    # Given the very same string again, a cursor keeps its adapters. It holds its last rows too.
    if len(rows) <= MOST_ROWS_HELD:
        cursors[statement] = (text, cursor)
    if len(cursors) > MOST_KEPT:
        del cursors[next(iter(cursors))]
    return rows


def _new_cursor(link: Any) -> Cursor[Any]:
    cursor = Cursor(link)
    # Django's loader is written in Python, only to name the zone that the connection is set to.
    cursor.adapters.register_loader("timestamptz", _MOMENTS)
    return cursor


def _cursors_of(link: Any) -> dict[str, tuple[str, Cursor[Any]]]:
    if not hasattr(link, "kept_cursors"):
        link.prepare_threshold, link.prepared_max, link.kept_cursors = THRESHOLD, MOST_KEPT, {}
    return cast(dict[str, Any], link.kept_cursors)


def rows_of(cursor: Any) -> list[tuple[Any, ...]]:
    # `description` would tell whether there are any too, but builds an object for each column.
    return list(cursor.fetchall()) if cursor.rownumber is not None else []
