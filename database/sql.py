"""The few plain statements that every page and action runs.

The ORM takes several times longer to build such a statement than Postgres takes to run it, so
these are built once for each model, from its fields. Everything else uses the ORM.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

from django.contrib.postgres.fields import ArrayField
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model
from django.db.models.base import ModelState
from psycopg import Cursor, adapters, pq

M = TypeVar("M", bound=Model)
Params = Sequence[Any] | Mapping[str, Any]

MOST_PREPARED = 300
_MOMENTS: Any = adapters.get_loader(adapters.types["timestamptz"].oid, pq.Format.TEXT)


@dataclass(frozen=True)
class Table(Generic[M]):
    model: type[M]
    name: str
    fields: Mapping[str, "Field[Any, Any]"]  # by attribute name, such as `owner_id`
    columns: str
    converters: Sequence[tuple[str, Callable[..., Any]]]
    arrays: Sequence[str]

    def build(self, values: Sequence[Any]) -> M:
        """Made as unpickling makes one, without the cost of `Model.__init__`.

        It shares nothing that can change with `values`, so those can be built again.
        """
        row = self.model.__new__(self.model)
        row.__dict__ = held = dict(zip(self.fields, values, strict=True))
        row._state = ModelState()
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
        for attname, convert in self.converters:
            held[attname] = convert(held[attname], None, None)
        for attname in self.arrays:
            held[attname] = list(held[attname])
        return row

    def selecting(self, where: str) -> str:
        return f"SELECT {self.columns} FROM {self.name} WHERE {where}"

    def column(self, attname: str) -> str:
        return f'"{self.fields[attname].column}"'

    def prepared(self, row: M, attnames: Sequence[str]) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        return [self.fields[a].get_db_prep_save(getattr(row, a), connection) for a in attnames]


@cache
def _describe(model: type[Model]) -> Table[Any]:
    fields = model._meta.concrete_fields
    name = f'"{model._meta.db_table}"'
    return Table(
        model,
        name,
        {field.attname: field for field in fields},
        ", ".join(f'{name}."{field.column}"' for field in fields),
        [(f.attname, f.from_db_value) for f in fields if hasattr(f, "from_db_value")],
        [f.attname for f in fields if isinstance(f, ArrayField)],
    )


def table(model: type[M]) -> Table[M]:
    return _describe(model)


def run(statement: str, params: Params) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(statement, params)
        return _rows_of(cursor)


def run_prepared(statement: str, params: Params) -> list[tuple[Any, ...]]:
    """Postgres plans it once for each connection, so its best plan must not depend on `params`."""
    database = connections[DEFAULT_DB_ALIAS]
    database.ensure_connection()
    kept = vars(database.connection).setdefault("kept_cursors", {})
    wrap = database.make_debug_cursor if database.queries_logged else database.make_cursor
    with database.wrap_database_errors:
        # Given the very same string again, a cursor keeps its adapters.
        text, cursor = kept.pop(statement, None) or (statement, _new_cursor(database.connection))
        wrap(cursor).execute(text, params)
        rows = _rows_of(cursor)
    # It holds its last rows too, so only those that found one or none are kept.
    if len(rows) <= 1 and len(kept) < MOST_PREPARED:
        kept[statement] = (text, cursor)
    return rows


def _new_cursor(link: Any) -> Any:
    """Django's own cursors put the values into the text, and so are never prepared."""
    link.prepare_threshold, link.prepared_max = 0, MOST_PREPARED
    cursor = Cursor(link)
    # Django's loader is written in Python, only to name the zone that the connection is set to.
    cursor.adapters.register_loader("timestamptz", _MOMENTS)
    return cursor


def _rows_of(cursor: Any) -> list[tuple[Any, ...]]:
    # `description` would tell whether there are any too, but builds an object for each column.
    return list(cursor.fetchall()) if cursor.rownumber is not None else []


def values_equal(
    model: type[Model], equal: Mapping[str, Any], last_by: str = ""
) -> list[tuple[Any, ...]]:
    column = table(model).column
    tests, params = [], []
    for attname, value in equal.items():
        if value is None:
            tests.append(f"{column(attname)} IS NULL")
        elif isinstance(value, tuple):
            tests.append(f"{column(attname)} = ANY(%s)")
            params.append(list(value))
        else:
            tests.append(f"{column(attname)} = %s")
            params.append(value)
    last = f" ORDER BY {column(last_by)} DESC, id DESC LIMIT 1" if last_by else ""
    return run_prepared(table(model).selecting(" AND ".join(tests) or "TRUE") + last, params)


def insert(row: Model, alongside: str = "", *params: Any) -> None:
    """`alongside` is a `WITH` clause to run in the same round trip, and `params` are its values."""
    t = table(type(row))
    attnames, statement = _inserting(type(row), alongside, row.pk is not None)
    [(row.pk,)] = run_prepared(statement, [*params, *t.prepared(row, attnames)])
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


@cache
def _inserting(model: type[Model], alongside: str, with_id: bool) -> tuple[list[str], str]:
    t = table(model)
    attnames = [attname for attname in t.fields if with_id or attname != "id"]
    columns, marks = ", ".join(map(t.column, attnames)), ", ".join(["%s"] * len(attnames))
    return attnames, f"{alongside}INSERT INTO {t.name} ({columns}) VALUES ({marks}) RETURNING id"


def update(row: Model, attnames: Sequence[str]) -> None:
    t = table(type(row))
    settings = ", ".join(f"{t.column(a)} = %s" for a in attnames)
    values = [*t.prepared(row, attnames), row.pk]
    run_prepared(f"UPDATE {t.name} SET {settings} WHERE id = %s", values)


def update_many(rows: Sequence[Model], attnames: Sequence[str]) -> None:
    """As `update` for each of these rows of one model, in one statement."""
    if len(rows) == 1:
        update(rows[0], attnames)
        return
    t = table(type(rows[0]))
    columns = {a: t.fields[a].column for a in ("id", *attnames)}
    records = [{column: getattr(row, a) for a, column in columns.items()} for row in rows]
    settings = ", ".join(f"{t.column(a)} = given.{t.column(a)}" for a in attnames)
    # Without the limit, Postgres expects 100 rows, and may read a whole table to find them.
    given = f"SELECT * FROM json_populate_recordset(NULL::{t.name}, %s) LIMIT %s"
    run_prepared(
        f"UPDATE {t.name} SET {settings} FROM ({given}) given WHERE {t.name}.id = given.id",
        [json.dumps(records, default=str), len(rows)],
    )


def delete(row: Model) -> None:
    run_prepared(f"DELETE FROM {table(type(row)).name} WHERE id = %s", [row.pk])
