"""Rendered HTML, kept in this process until what it shows has changed."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import TypeVar

from django.db import connection

from campaigns import kept_rows
from campaigns.keeping import MEGABYTE, Store
from campaigns.preview import PreviewSeat
from campaigns.seat import Seat

T = TypeVar("T", bound=Hashable)
_kept: Store[str] = Store(48 * MEGABYTE)


def reused(seat: Seat, what: Hashable, version: Hashable, draw: Callable[[], str]) -> str:
    """`what` names a piece of HTML and who sees it; `version` covers all that it is drawn from."""
    [html] = reused_many(seat, {None: (what, version)}, lambda stale: [draw()])
    return html


def reused_many(
    seat: Seat,
    wanted: Mapping[T, tuple[Hashable, Hashable]],
    draw: Callable[[Sequence[T]], Sequence[str]],
) -> list[str]:
    """As `reused`, for subjects with a (what, version) each. The stale ones are drawn together."""
    if connection.in_atomic_block:  # This state may yet be rolled back.
        return list(draw(list(wanted)))
    place = (seat.campaign.id, seat.campaign.created_at, type(seat) is PreviewSeat)
    kept = {each: _kept.get((place, what), version) for each, (what, version) in wanted.items()}
    found = {each: html for each, html in kept.items() if html is not None}
    stale = [each for each in wanted if each not in found]
    for each, html in zip(stale, draw(stale) if stale else (), strict=True):
        what, version = wanted[each]
        found[each] = str(html)
        _kept.put((place, what), version, found[each])
    return [found[each] for each in wanted]


def forget() -> None:
    _kept.clear()
    kept_rows.forget()
