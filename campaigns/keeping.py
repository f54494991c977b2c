"""A bounded store in this process's memory, for what is cheaper to keep than to make again."""

import sys
from collections.abc import Hashable
from threading import Lock
from typing import Generic, TypeVar

T = TypeVar("T", str, bytes)
MEGABYTE = 1024 * 1024
# Roughly what a key and its version take, so that small values count too.
_OVERHEAD = 600


class Store(Generic[T]):
    """Holds one version of each key. When it is full, what was stored longest ago goes."""

    def __init__(self, most_bytes: int) -> None:
        self.most_bytes = most_bytes
        self._entries: dict[Hashable, tuple[object, T]] = {}
        self._bytes = 0
        self._lock = Lock()

    def get(self, key: Hashable, version: object) -> T | None:
        kept = self._entries.get(key)
        return kept[1] if kept and kept[0] == version else None

    def put(self, key: Hashable, version: object, value: T) -> None:
        with self._lock:
            self._drop(key)
            self._entries[key] = (version, value)
            self._bytes += sys.getsizeof(value) + _OVERHEAD
            while self._bytes > self.most_bytes:
                self._drop(next(iter(self._entries)))

    def clear(self) -> None:
        with self._lock:
            self._entries, self._bytes = {}, 0

    def _drop(self, key: Hashable) -> None:
        if dropped := self._entries.pop(key, None):
            self._bytes -= sys.getsizeof(dropped[1]) + _OVERHEAD
