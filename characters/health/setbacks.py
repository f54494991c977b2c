"""Marking harm as it is done, so that Anticipation can take back just that much of an entry."""

from itertools import takewhile

from campaigns.models import Entry, EntryKind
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
    changes = entry_at(write, setback.revision).changes
    following = changes[setback.place + 1 :]
    harm = takewhile(lambda change: _befell(write, setback.character_id, change), following)
    spell = [change for change in following if _ended_spell(setback.character_id, change)]
    if spell and _was_distracted_anyway(setback, changes):
        spell = []
    take_back(write, [change for change in harm if not _has_worn_off(write, change)] + spell)
    write.set(setback, averted=True)


def _ended_spell(caster_id: int, change: Change) -> bool:
    return bool(change["op"] == "remove" and change["fields"].get("sustained_by_id") == caster_id)


def _was_distracted_anyway(setback: Setback, changes: list[Change]) -> bool:
    """By earlier harm in the same entry, or by having had a part in play since."""
    made = (each for each in changes[: setback.place] if each["op"] == "create")
    earlier = (each for each in made if model_of(each) is Setback)
    if any(each["fields"]["character_id"] == setback.character_id for each in earlier):
        return True
    return Entry.objects.filter(
        campaign_id=setback.campaign_id,
        revision__gt=setback.revision,
        character_ids__contains=[setback.character_id],
        kind__in=(EntryKind.COMBAT, EntryKind.MAGIC, EntryKind.ROLL),
    ).exists()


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
