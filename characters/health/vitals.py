"""Changing HP and what it is derived from, and what 0 HP or a condition stops a character doing."""

from itertools import takewhile
from typing import Any

from campaigns.models import Entry, EntryKind
from campaigns.scope import CampaignScope
from campaigns.write import Write
from campaigns.write.changes import Change, model_of
from campaigns.write.reversal import entry_at, take_back
from characters.models import Character, Effect, Item, Setback, Status
from characters.queries import effects_of, party_of
from rules.engine.health import DISABLING, Plight, hp_after_new_maximum, is_among, max_hp, plight
from rules.engine.refusal import Refusal
from rules.engine.traits import ANTICIPATION

MOST_HP_AT_ONCE = 999
MAXIMUM_HP_FIELDS = ("brawn", "kind", "character_class", "hp_dice", "hp_adjustment")


def maximum_hp(character: Character) -> int:
    return max_hp(character.as_rule()).total


def check_points(amount: int) -> None:
    if not 0 <= amount <= MOST_HP_AT_ONCE:
        raise Refusal(f"Give a number of HP, up to {MOST_HP_AT_ONCE}.", "amount")


def hurt(write: Write, character: Character, damage: int) -> None:
    """`damage` is what is left after any armor."""
    if damage:
        note_setback(write, character, f"{damage} damage")
    write.add(character, hp=-damage)
    if damage and character.stabilized_at is not None:
        write.set(character, stabilized_at=None, critical_since=party_of(write, character).clock)


def heal(write: Write, character: Character, amount: int) -> int:
    """Returns the HP regained."""
    if character.status == Status.DEAD:
        raise Refusal(f"{character} is dead, and past healing.")
    if character.is_critical and not write.is_referee:
        raise Refusal(
            f"{character} is Critical. Healing works again after being stabilized and resting "
            "for 4 hours, or when the Referee applies it."
        )
    regained = max(min(amount, maximum_hp(character) - character.hp), 0)
    write.add(character, hp=regained)
    return regained


def revise(write: Write, character: Character, **values: Any) -> None:
    """Set fields that may change maximum HP, and move current HP with it."""
    before = maximum_hp(character)
    write.set(character, **values)
    hp = hp_after_new_maximum(character.hp, before, maximum_hp(character))
    write.add(character, hp=hp - character.hp)


def standing(character: Character) -> str:
    """`14 of 19 HP`, to end a log line with."""
    return (
        "0 HP, Critical"
        if character.is_critical
        else f"{character.hp} of {maximum_hp(character)} HP"
    )


# Marking harm as it is done, so that Anticipation can take back just that much of an entry.


def note_setback(write: Write, character: Character, harm: str) -> None:
    """Call it just before the HP, wear and conditions that make up the harm are written."""
    if character.as_rule().has(ANTICIPATION):
        when = {"clock": party_of(write, character).clock, "revision": write.campaign.revision + 1}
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
    """Whether earlier harm in the same entry, or a later action, broke their concentration."""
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


def plight_of(scope: CampaignScope, character: Character) -> Plight:
    clock, since = party_of(scope, character).clock, character.critical_since
    return plight(clock, clock if since is None else since, character.stabilized_at)


def stabilize(write: Write, character: Character) -> None:
    if not character.is_critical:
        raise Refusal(f"{character} is not Critical.")
    if character.stabilized_at is not None:
        raise Refusal(f"{character} is already stabilized.")
    write.set(character, stabilized_at=party_of(write, character).clock)


def why_unable(
    scope: CampaignScope,
    character: Character,
    deed: str = "act",
    stopping: frozenset[str] = DISABLING,
) -> str | None:
    if character.is_down:
        return f"{character} is down at 0 HP, and cannot {deed} until healed."
    for effect in effects_of(scope, character):
        if is_among(effect.label, stopping):
            return f"{character} cannot {deed} while {effect}. That has to end first."
    return None


def require_able(scope: CampaignScope, character: Character, deed: str = "act") -> None:
    if reason := why_unable(scope, character, deed):
        raise Refusal(reason)
