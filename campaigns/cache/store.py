"""The two caches, which live in this process's memory, and reading rows through one of them."""

from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass
from math import inf
from threading import Lock
from typing import Any, TypeVar, cast

from django.db import connection

from campaigns.cache.reads import note, recording, unrecorded
from campaigns.cache.versions import busy_keys, changed_since, good_until, keys_read
from campaigns.models import Campaign, CampaignRow
from database import sql

MEGABYTE = 1024 * 1024
# Rough bytes for an entry's key and reads, so that small values count too.
_OVERHEAD = 1_000
R = TypeVar("R", bound=CampaignRow)
T = TypeVar("T")

# What a value takes on average, less its text. Many are shared, such as None and small numbers.
_EACH_VALUE = 30


@dataclass(slots=True, eq=False)
class Cached:
    value: Any
    reads: Collection[str]
    size: int
    # The latest revision at which the value is known to be current.
    revision: int = 0
    # The revision at which it is out of date, whatever has changed.
    until: float = inf

    def changes(self, campaign: Campaign) -> set[str] | None:
        """The keys that have changed since, or None if nothing in it can be trusted."""
        return changed_since(campaign, self.revision) if campaign.revision < self.until else None


class Cache:
    """When it is full, the oldest entry is dropped."""

    def __init__(self, most_bytes: int) -> None:
        self.most_bytes = most_bytes
        self._entries: dict[Hashable, Cached] = {}
        self._bytes = 0
        self._lock = Lock()

    def get(self, campaign: Campaign, key: Hashable) -> Cached | None:
        found = self.peek(campaign, key)
        if found is None or found.revision == campaign.revision:
            return found
        changes = found.changes(campaign)
        if changes is None or not changes.isdisjoint(found.reads):
            return None
        found.revision = campaign.revision
        return found

    def peek(self, campaign: Campaign, key: Hashable) -> Cached | None:
        """As `get`, but it may be out of date."""
        return self._entries.get((campaign.id, campaign.created_at, key))

    def set(self, campaign: Campaign, key: Hashable, entry: Cached) -> None:
        entry.until = good_until(entry.reads)
        if entry.until <= campaign.revision:
            return
        key, entry.revision = (campaign.id, campaign.created_at, key), campaign.revision
        with self._lock:
            self._drop(key)
            self._entries[key] = entry
            self._bytes += entry.size + _OVERHEAD
            while self._bytes > self.most_bytes:
                self._drop(next(iter(self._entries)))

    def clear(self) -> None:
        with self._lock:
            self._entries, self._bytes = {}, 0

    def _drop(self, key: Hashable) -> None:
        if dropped := self._entries.pop(key, None):
            self._bytes -= dropped.size + _OVERHEAD


row_cache = Cache(32 * MEGABYTE)
html_cache = Cache(48 * MEGABYTE)


def make_room(screens: int) -> None:
    """The caches grow and shrink with the open screens, or a busy site would miss every time."""
    row_cache.most_bytes += screens * 48 * 1024
    html_cache.most_bytes += screens * 128 * 1024


def remembered(campaign: Campaign, key: Hashable, work_out: Callable[[], T], size: int = 0) -> T:
    """An immutable value, worked out again only when something that it read has changed."""
    if connection.in_atomic_block:
        return work_out()
    found = row_cache.get(campaign, key)
    if found is None:
        with recording() as reads:
            found = Cached(work_out(), reads, size)
        row_cache.set(campaign, key, found)
    note(found.reads)
    return cast(T, found.value)


def read_rows(
    campaign: Campaign, model: type[R], equal: Mapping[str, Any], *, cached: bool, last_by: str = ""
) -> list[R]:
    """New objects, as recent as `campaign` or more so. `last_by` asks for just the last row."""
    key = (model, last_by, *equal.items())
    found = row_cache.get(campaign, key) if cached else None
    if found is None:
        wanted = {"campaign_id": campaign.id, **equal}
        with unrecorded():
            values = sql.values_equal(model, wanted, last_by)
        reads = keys_read(model, equal) + busy_keys(model, values)
        size = sum([len(v) if type(v) is str else _EACH_VALUE for row in values for v in row])
        found = Cached(values, reads, size)
        if cached:
            row_cache.set(campaign, key, found)
    return list(map(sql.table(model).build, found.value))
