"""Rows kept in this process for pages, until the write path next changes one of their model.

An action never reads them: under the lock it asks Postgres.
"""

import pickle
from collections.abc import Hashable, Mapping
from threading import Lock
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections

from campaigns import sql
from campaigns.models import Campaign, Membership
from campaigns.sql import M

MOST_BYTES = 16 * 1024 * 1024
# Roughly what a key and its place take, so that empty results count too.
_OVERHEAD = 600


class _Store:
    """When it is full, what was stored longest ago goes."""

    def __init__(self) -> None:
        self.entries: dict[Hashable, tuple[int, bytes]] = {}
        self._bytes = 0
        self._lock = Lock()

    def put(self, key: Hashable, version: int, packed: bytes) -> None:
        with self._lock:
            self._drop(key)
            self.entries[key] = (version, packed)
            self._bytes += len(packed) + _OVERHEAD
            while self._bytes > MOST_BYTES:
                self._drop(next(iter(self.entries)))

    def clear(self) -> None:
        with self._lock:
            self.entries, self._bytes = {}, 0

    def _drop(self, key: Hashable) -> None:
        if dropped := self.entries.pop(key, None):
            self._bytes -= len(dropped[1]) + _OVERHEAD


_store = _Store()
forget = _store.clear


def rows_equal(campaign: Campaign, model: type[M], equal: Mapping[str, Any]) -> list[M]:
    """Objects of the caller's own, as new as `campaign` or newer."""
    where = {"campaign_id": campaign.id, **equal}
    # Deleting an account changes its memberships without the write path.
    if model is Membership or connections[DEFAULT_DB_ALIAS].in_atomic_block:
        return sql.select_equal(model, where)
    key = (model, campaign.created_at, *where.items())
    version = campaign.row_stamps.get(model._meta.label_lower, 0)
    kept = _store.entries.get(key)
    if kept and kept[0] == version:
        values = pickle.loads(kept[1])
    else:
        values = sql.values_equal(model, where)
        _store.put(key, version, pickle.dumps(values))
    return list(map(sql.table(model).build, values))
