"""Rendered HTML, kept in this process until what it shows has changed."""

from collections.abc import Callable, Hashable
from hashlib import blake2b

from django.core.cache.backends.locmem import LocMemCache
from django.db import connection

from campaigns.seat import Seat

_kept = LocMemCache("html", {"TIMEOUT": 6 * 60 * 60, "OPTIONS": {"MAX_ENTRIES": 1200}})


def reused(seat: Seat, what: Hashable, version: Hashable, draw: Callable[[], str]) -> str:
    """`what` names a piece of HTML and who sees it; `version` covers all that it is drawn from."""
    if connection.in_atomic_block:  # This state may yet be rolled back.
        return draw()
    campaign = seat.campaign
    key = blake2b(repr((campaign.id, campaign.created_at, what)).encode()).hexdigest()
    kept_version, html = _kept.get(key, (None, None))
    if html is None or kept_version != version:
        html = draw()
        _kept.set(key, (version, html))
    return str(html)


def forget() -> None:
    _kept.clear()
