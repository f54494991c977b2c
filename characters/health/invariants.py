from collections.abc import Iterable, Iterator
from copy import copy
from itertools import chain

from campaigns.models import Entry
from campaigns.write import Write
from campaigns.write.changes import Change, values_of
from campaigns.write.hooks import log_of, with_change
from characters.health.inheritance import close_bequest, is_buried
from characters.health.vitals import MAXIMUM_HP_FIELDS, maximum_hp
from characters.magic.queries import is_caster
from characters.models import Character, Effect, Item, Status
from characters.parties.changes import time_lived
from characters.queries import in_party, items_of, loadout_of, party_of
from rules.engine.gear import Place, Quality
from rules.engine.health import DISABLING, SILENCING, is_among
from rules.engine.refusal import Refusal


def no_wait_begins_in_the_future(write: Write) -> None:
    """A timer that starts in the future would not run. Undoing a death, and then the night
    before it, would leave the new countdown like that."""
    if not write.reversed:
        return
    rewound = write.added(write.party, "clock") < 0
    for character in in_party(write) if rewound else write.changed(Character):
        now = party_of(write, character).clock
        moments = {field: getattr(character, field) for field in sorted(Character.CLOCK_FIELDS)}
        write.set(character, **{field: now for field, at in moments.items() if at and at > now})


def timed_effects_end(write: Write) -> None:
    # An undo can bring back an effect whose time has passed since.
    effects = write.changed(Effect)
    if lived := time_lived(write):
        effects += write.rows(Effect, character_id=tuple(lived))
    for effect in sorted(
        {each for each in effects if each.ends_at is not None}, key=lambda each: each.id
    ):
        character = write.get(Character, effect.character_id)
        if (effect.ends_at or 0) <= party_of(write, character).clock:
            if write.find(Effect, effect.id):  # It may have gone with another.
                write.remove(effect)
            write.consequences.append(f"{effect} has ended for {character}.")


def hp_is_in_range(write: Write) -> None:
    if write.reversed:
        for character in write.changed(Character, *MAXIMUM_HP_FIELDS):
            _follow_the_maximum(write, character, write.reversed)
    watched = ("hp", "status", "critical_since", "stabilized_at", *MAXIMUM_HP_FIELDS)
    for character in write.changed(Character, *watched):
        if character.status == Status.DEAD and character.hp:
            _keep_dead(write, character)
        write.add(character, hp=min(maximum_hp(character) - character.hp, 0))
        if character.hp:
            write.set(character, critical_since=None, stabilized_at=None)
        elif character.is_critical and character.critical_since is None:
            write.set(character, critical_since=party_of(write, character).clock)


def _follow_the_maximum(write: Write, character: Character, undone: Entry) -> None:
    """A level is worth other HP once Brawn has changed, so its undo moves HP by what it is worth
    now. Undoing a change of maximum HP neither fells a character nor revives one."""
    like = {"model": Character._meta.label_lower, "id": character.id}

    def own(changes: Iterable[Change], op: str) -> list[Change]:
        return [each for each in changes if each["op"] == op and like.items() <= each.items()]

    def maximum_before(*changes: Change) -> int:
        earlier = copy(character)
        for change in reversed(changes):
            vars(earlier).update(values_of(change, "before"))
        return maximum_hp(earlier)

    log = log_of(write).filter(with_change([like | {"op": "set"}]), revision__gt=undone.revision)
    later = log.order_by("revision").values_list("changes", flat=True)
    made, since = own(undone.changes, "set"), own(chain.from_iterable(later), "set")
    undoing = own(write.changes, "set")
    worth_then = maximum_before(*since, *undoing) - maximum_before(*made, *since, *undoing)
    worth_now = maximum_before(*undoing) - maximum_hp(character)
    gained = sum(each["by"].get("hp", 0) for each in own(undone.changes, "add"))
    before = character.hp - write.added(character, "hp")
    hp = max(before - gained + worth_then - worth_now, 1) if before else 0
    write.add(character, hp=hp - character.hp)


def _keep_dead(write: Write, character: Character) -> None:
    """A death that is restored takes whatever HP there are by then. Nothing gives the dead any."""
    if character not in write.changed(Character, "status"):
        raise Refusal(f"{character} is dead. First undo the death, or bring them back.")
    write.add(character, hp=-character.hp)


def the_living_are_not_buried(write: Write) -> None:
    for character in write.changed(Character, "status"):
        if character.in_play and is_buried(character):
            write.set(character, gold_passed_on=None, heir_id=None)


def a_second_death_has_its_own_inheritance(write: Write) -> None:
    """Dying again with new things to pass on ends the offer to return the first inheritance."""
    for character in () if write.reversed else write.changed(Character, "status"):
        passed_on = character.gold_passed_on is not None and not is_buried(character)
        if character.status == Status.DEAD and passed_on:
            owned = (item.place != Place.WRECKED for item in items_of(write, character))
            if character.gold or any(owned):
                close_bequest(write, character)


def a_return_restarts_the_countdown(write: Write) -> None:
    """Someone who comes back at 0 HP, as when a death is undone, has the full time again.

    Only from the Referee, or a player could gain time by dying and undoing it.
    """
    if write.is_referee and {Status.DEAD, Status.RETIRED} & write.earlier_values(
        Character, "status"
    ):
        for character in write.changed(Character, "status"):
            if character.is_critical:
                write.set(character, critical_since=party_of(write, character).clock)


def who_is_critical(write: Write, said: str) -> Iterator[str]:
    raised = Status.DEAD in write.earlier_values(Character, "status")
    for character in write.changed(Character, "hp", "status"):
        fell = character.is_critical and (raised or write.added(character, "hp") < 0)
        if fell and not _names(said, character, "Critical"):
            yield f"{character} is now Critical."


def what_is_destroyed(write: Write, said: str) -> Iterator[str]:
    for item in write.changed(Item, "quality") if write.earlier_values(Item, "quality") else ():
        if item.quality == Quality.DESTROYED and not _names(said, item, "destroyed"):
            yield f"{write.find(Character, item.owner_id) or 'The party'}'s {item} is destroyed."


def who_is_stopped(write: Write, said: str) -> Iterator[str]:
    for effect in write.changed(Effect, "label"):
        if is_among(effect.label, DISABLING | SILENCING):
            character = write.get(Character, effect.character_id)
            if is_among(effect.label, SILENCING):
                if is_caster(character):
                    yield f"{character} cannot cast while {effect}."
            elif not _names(said, character, effect):
                yield f"{character} is now {effect}."


def whose_armor_stops_spells(write: Write, said: str) -> Iterator[str]:
    moved = write.changed(Item, "place", "owner_id")
    donned = [item for item in moved if item.heavy and item.place == Place.WORN and item.owner_id]
    wearers = {write.get(Character, item.owner_id or 0) for item in donned}
    wearers.update(write.changed(Character, "character_class"))
    for character in sorted(filter(is_caster, wearers), key=lambda each: each.id):
        loadout = loadout_of(write, character)
        if loadout.encumbered and loadout.body_armor and not _names(said, "cannot cast"):
            yield f"{character} cannot cast in {loadout.body_armor.name}."


def _names(text: str, *things: object) -> bool:
    return all(str(thing).casefold() in text.casefold() for thing in things)
