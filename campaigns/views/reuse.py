"""Rendered HTML, kept in this process until what it shows has changed."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from hashlib import blake2b
from typing import TypeVar

from django.core.cache.backends.locmem import LocMemCache
from django.db import connection

from campaigns import kept_rows
from campaigns.preview import PreviewSeat
from campaigns.seat import Seat

T = TypeVar("T", bound=Hashable)
_kept = LocMemCache("html", {"TIMEOUT": 6 * 60 * 60, "OPTIONS": {"MAX_ENTRIES": 1200}})


def reused(seat: Seat, what: Hashable, version: Hashable, draw: Callable[[], str]) -> str:
    """`what` names a piece of HTML and who sees it; `version` covers all that it is drawn from."""
    [html] = reused_many(seat, {what: (what, version)}, lambda stale: [draw()])
    return html


def reused_many(
    seat: Seat,
    wanted: Mapping[T, tuple[Hashable, Hashable]],
    draw: Callable[[Sequence[T]], Sequence[str]],
) -> list[str]:
    """As `reused`, for subjects with a (what, version) each. The stale ones are drawn together."""
    if connection.in_atomic_block:  # This state may yet be rolled back.
        return list(draw(list(wanted)))
    keys = {subject: _key(seat, what) for subject, (what, _) in wanted.items()}
    found = {subject: _kept.get(key) for subject, key in keys.items()}
    stale = [s for s, kept in found.items() if kept is None or kept[0] != wanted[s][1]]
    for subject, html in zip(stale, draw(stale) if stale else (), strict=True):
        found[subject] = (wanted[subject][1], str(html))
        _kept.set(keys[subject], found[subject])
    return [html for _, html in found.values()]


def forget() -> None:
    _kept.clear()
    kept_rows.forget()


def _key(seat: Seat, what: Hashable) -> str:
    named = repr((seat.campaign.id, seat.campaign.created_at, type(seat) is PreviewSeat, what))
    return blake2b(named.encode(), digest_size=16).hexdigest()
