"""Recording what a panel reads while it is drawn, as the keys that `versions` describes."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar

from django.apps import apps
from django.db import connection
from django.db.models import Model

M = TypeVar("M", bound=type[Model])

# Every action adds to the log, so whatever depends on this is out of date after any of them.
ANY_ACTION = "campaigns_entry"

_TABLES = re.compile(r'(?:FROM|JOIN)\s+"?([a-z]+_[a-z]+)\b')
_reads: ContextVar[set[str] | None] = ContextVar("reads", default=None)


@contextmanager
def recording() -> Iterator[set[str]]:
    """Collects the keys read inside the block. An enclosing recording does not get them."""
    reads: set[str] = set()
    outermost, token = _reads.get() is None, _reads.set(reads)
    try:
        with connection.execute_wrapper(_note_tables) if outermost else nullcontext():
            yield reads
    finally:
        _reads.reset(token)


@contextmanager
def unrecorded() -> Iterator[None]:
    """For a caller that notes something narrower than what it reads inside the block."""
    token = _reads.set(None)
    try:
        yield
    finally:
        _reads.reset(token)


def note(keys: Iterable[str]) -> None:
    if (reads := _reads.get()) is not None:
        reads.update(keys)


def reaching(revision: int) -> str:
    """These keys sort before all others, earliest first."""
    return f"@{revision:010d}"


@cache
def _campaign_tables() -> frozenset[str]:
    recorded = (model for model in apps.get_models() if hasattr(model, "BUSY_FIELDS"))
    return frozenset([ANY_ACTION, *(model._meta.db_table for model in recorded)])


def _note_tables(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    if (reads := _reads.get()) is not None:
        tables = _TABLES.findall(sql)
        # Nothing that reads beyond the campaign, as in the site's tables, can be cached.
        reads.update(tables if _campaign_tables().issuperset(tables) else [*tables, reaching(0)])
    return execute(sql, *rest)


def busy_fields(*names: str) -> Callable[[M], M]:
    """For fields that change all evening, such as HP: only panels that read one depend on it."""

    def decorate(model: M) -> M:
        model.BUSY_FIELDS = frozenset(names)  # type: ignore[attr-defined]
        for name in names:
            setattr(model, name, _NotedField(model._meta.db_table, name, getattr(model, name)))
        return model

    return decorate


class _NotedField:
    def __init__(self, table: str, name: str, descriptor: Any) -> None:
        self._key, self._name, self._descriptor = f"{table}.{name}=", name, descriptor

    def __get__(self, row: Model | None, model: type[Model]) -> Any:
        if row is None or self._name not in row.__dict__:
            return self._descriptor.__get__(row, model)
        if (reads := _reads.get()) is not None:
            reads.add(f"{self._key}{row.__dict__['id']}")
        return row.__dict__[self._name]

    def __set__(self, row: Model, value: Any) -> None:
        row.__dict__[self._name] = value
