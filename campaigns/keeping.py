"""A bounded store in this process's memory, for what is cheaper to keep than to make again."""

import sys
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

T = TypeVar("T")
MEGABYTE = 1024 * 1024
# Roughly what a key and its version take, so that small values count too.
_OVERHEAD = 600


class Store(Generic[T]):
    """Holds one version of each key. When it is full, what was stored longest ago goes."""

    def __init__(self, most_bytes: int, size_of: Callable[[T], int] = sys.getsizeof) -> None:
        self.most_bytes, self._size_of = most_bytes, size_of
        self._entries: dict[Hashable, tuple[object, T, int]] = {}
        self._bytes = 0
        self._lock = Lock()

    def get(self, key: Hashable, version: object) -> T | None:
        kept = self._entries.get(key)
        return kept[1] if kept and kept[0] == version else None

    def put(self, key: Hashable, version: object, value: T) -> None:
        size = self._size_of(value) + _OVERHEAD
        with self._lock:
            self._drop(key)
            self._entries[key] = (version, value, size)
            self._bytes += size
            while self._bytes > self.most_bytes:
                self._drop(next(iter(self._entries)))

    def clear(self) -> None:
        with self._lock:
            self._entries, self._bytes = {}, 0

    def _drop(self, key: Hashable) -> None:
        if dropped := self._entries.pop(key, None):
            self._bytes -= dropped[2]
