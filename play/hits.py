"""The last damage that a character took, read from the log, whatever dealt it."""

from dataclasses import dataclass
from itertools import takewhile

from campaigns import sql
from campaigns.models import Entry, EntryKind
from campaigns.seat import Seat
from campaigns.write.changes import Change, model_of
from campaigns.write.reversal import chain_end
from characters.models import Character, Item

RECENT_ENTRIES = 60


@dataclass(frozen=True)
class LastHit:
    """`changes` are the entry's records of this one hit: the HP lost, then its wear."""

    entry: Entry
    damage: int
    changes: list[Change]


def last_hit(seat: Seat, character: Character) -> LastHit | None:
    """None if the latest recent change to the character's HP was no hit, or has been undone."""
    recent = sql.select(
        Entry,
        "campaign_id = %s AND revision > %s AND %s = ANY(character_ids) ORDER BY revision DESC",
        seat.campaign.id,
        seat.campaign.revision - RECENT_ENTRIES,
        character.id,
    )
    for entry in recent:
        for index, change in reversed(list(enumerate(entry.changes))):
            if gained := _hp_gained(change, character):
                if gained > 0 or entry.kind == EntryKind.UNDO or _is_undone(entry):
                    return None
                wear = takewhile(lambda made: model_of(made) is Item, entry.changes[index + 1 :])
                return LastHit(entry, -gained, [change, *wear])
    return None


def _hp_gained(change: Change, character: Character) -> int:
    mine = change["id"] == character.id and model_of(change) is Character
    return int(change.get("by", {}).get("hp", 0)) if mine else 0


def _is_undone(entry: Entry) -> bool:
    return bool((chain_end(entry).depth - entry.depth) % 2)
