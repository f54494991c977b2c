"""Reversing part of an entry, such as one roll of several, while the rest of it stands."""

from collections.abc import Sequence

from campaigns import sql
from campaigns.models import Entry
from campaigns.seat import Seat
from campaigns.write.changes import Change
from campaigns.write.reversal import _REVERSALS
from campaigns.write.write import Write


def entry_at(seat: Seat, revision: int) -> Entry:
    [entry] = sql.select_equal(Entry, {"campaign_id": seat.campaign.id, "revision": revision})
    return entry


def take_back(write: Write, changes: Sequence[Change]) -> None:
    """The caller must also change a row that the entry made, so that no undo repeats this."""
    for change in reversed(changes):
        _REVERSALS[change["op"]](write, change)
