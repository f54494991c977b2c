"""Marking harm as it is done, so that Anticipation can take back just that much of an entry."""

from itertools import takewhile

from campaigns.write import Write
from campaigns.write.changes import Change, model_of
from campaigns.write.reversal import entry_at, take_back
from characters.models import Character, Effect, Item, Setback
from rules.engine.traits import ANTICIPATION


def note_setback(write: Write, character: Character, harm: str) -> None:
    """Call it just before the HP, wear and conditions that make up the harm are written."""
    if character.as_rule().has(ANTICIPATION):
        campaign = write.campaign
        when = {"clock": campaign.clock, "revision": campaign.revision + 1}
        write.create(
            Setback(character_id=character.id, harm=harm, place=len(write.changes), **when)
        )


def avert(write: Write, setback: Setback) -> None:
    following = entry_at(write, setback.revision).changes[setback.place + 1 :]
    harm = takewhile(lambda change: _befell(write, setback.character_id, change), following)
    take_back(write, [change for change in harm if not _has_worn_off(write, change)])
    write.set(setback, averted=True)


def _befell(write: Write, character_id: int, change: Change) -> bool:
    model = model_of(change)
    if model is Item and change["op"] == "set":
        item = write.find(Item, change["id"])
        return item is not None and item.owner_id == character_id
    if model is Effect and change["op"] == "create":
        return bool(change["fields"]["character_id"] == character_id)
    return model is Character and change["id"] == character_id


def _has_worn_off(write: Write, change: Change) -> bool:
    return model_of(change) is Effect and write.find(Effect, change["id"]) is None
