"""How fast one person may send things. Each server process keeps its own count, in memory."""

from collections.abc import Hashable
from dataclasses import dataclass
from math import ceil
from threading import Lock
from time import monotonic

from django.core.cache.backends.locmem import LocMemCache

# For each sender, the moment at which their whole burst is theirs again.
_rested_at = LocMemCache("pace", {"OPTIONS": {"MAX_ENTRIES": 50_000}})
_turn = Lock()


@dataclass(frozen=True)
class Allowance:
    name: str
    burst: int
    a_second: int

    def spend(self, who: Hashable) -> int:
        """0 if this request may go ahead, or else the seconds to wait. A refusal spends nothing."""
        key, now = f"{self.name}:{who}", monotonic()
        with _turn:
            debt: float = max(_rested_at.get(key, now) - now, 0) + 1 / self.a_second
            if (over := round(debt - self.burst / self.a_second, 6)) > 0:
                return ceil(over)
            _rested_at.set(key, now + debt, debt)
        return 0


BY_USER = Allowance("user", burst=3_000, a_second=10)
# For logging in and signing up, which hash a password each time.
BY_ADDRESS = Allowance("address", burst=300, a_second=1)


def too_fast(seconds: int) -> str:
    unit = "second" if seconds == 1 else "seconds"
    return f"That is too many requests at once, so nothing was done. Try again in {seconds} {unit}."


def forget() -> None:
    _rested_at.clear()
