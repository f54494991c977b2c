"""The rate limit: each token has an allowance of requests, which refills steadily.

Each server process counts for itself, so that a read need write nothing to the database.
"""

from math import ceil
from threading import Lock
from time import monotonic

from django.core.cache.backends.locmem import LocMemCache

BURST = 2_000
EACH_SECOND = 20

# An allowance that is forgotten here has had time to fill.
_left = LocMemCache("api", {"TIMEOUT": BURST / EACH_SECOND, "OPTIONS": {"MAX_ENTRIES": 10_000}})
_lock = Lock()


class Spent(Exception):
    def __init__(self, wait: int) -> None:
        super().__init__(
            f"Too many requests. A token may send {BURST:,} at once, then {EACH_SECOND} a second."
        )
        self.wait = wait


def spend_one(digest: str) -> None:
    with _lock:
        now = monotonic()
        left, then = _left.get(digest, (BURST, now))
        left = min(left + (now - then) * EACH_SECOND, BURST)
        if left < 1:
            raise Spent(ceil((1 - left) / EACH_SECOND))
        _left.set(digest, (left - 1, now))
