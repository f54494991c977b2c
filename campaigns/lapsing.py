"""When a player's own deed becomes the Referee's to undo.

Otherwise they could have the use of a torch or a spell, and then take its cost back.
"""

from campaigns.log import Line
from campaigns.models import Entry, EntryKind
from campaigns.seat import Seat
from rules.engine.refusal import Refusal

# What a roll or a turn may rest on. Gear is left out: it is sorted while others play.
_MOVES = frozenset({EntryKind.COMBAT, EntryKind.MAGIC, EntryKind.ROLL, EntryKind.TRAIT})
# The other kinds are bookkeeping, which a player can put right by hand at any time.
_DEEDS = _MOVES | {EntryKind.GEAR, EntryKind.UNDO}


def has_lapsed(seat: Seat, entry: Entry | Line) -> bool:
    """By the clock alone, which takes no query."""
    return not seat.is_referee and entry.kind in _DEEDS and entry.clock != seat.campaign.clock


def require_unlapsed(seat: Seat, entry: Entry) -> None:
    if has_lapsed(seat, entry):
        raise Refusal("Game time has passed since, so that is the Referee's to undo.")
    if not seat.is_referee and entry.kind in _MOVES and _play_has_gone_on(entry):
        raise Refusal("Play has gone on since, so that is the Referee's to undo.")


def _play_has_gone_on(entry: Entry) -> bool:
    """Secret entries do not count, or a refusal would give them away."""
    later = Entry.objects.filter(
        campaign_id=entry.campaign_id, revision__gt=entry.revision, kind__in=_MOVES, secret=False
    )
    return (later.exclude(dice=[]) | later.filter(kind=EntryKind.COMBAT, by_referee=True)).exists()
