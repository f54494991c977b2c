"""Choosing places for things, and setting a loadout right after a change."""

from collections.abc import Iterable

from rules.engine.character import Character
from rules.engine.fitting import where, why_not
from rules.engine.gear import Item, Place, WornAs
from rules.engine.loadout import Compartment, Loadout, Spot, arrange, placed, room_taken, spot_of
from rules.engine.refusal import Refusal
from rules.engine.wording import listed

_NEVER_OFFERED = (Place.GROUND, Place.WRECKED)
_SUGGESTIONS = 3
_SPOTS = {place: Spot(place) for place in Place}


def places_for(loadout: Loadout, item: Item) -> tuple[Compartment, ...]:
    """Every place that a player can move the item to, other than where it is."""
    here = spot_of(item) if any(each.id == item.id for each in loadout.items) else None
    return tuple(
        compartment
        for compartment in loadout.compartments.values()
        if compartment.spot.place not in _NEVER_OFFERED
        and compartment.spot != here
        and not why_not(loadout, item, compartment.spot)
    )


def check_fit(loadout: Loadout, item: Item, spot: Spot) -> None:
    """Refuses with the reason, and with some places that would do."""
    if reason := why_not(loadout, item, spot):
        places = sorted(places_for(loadout, item), key=lambda c: c.spot.place == Place.PARTY)
        options = listed([where(place) for place in places[:_SUGGESTIONS]], "or")
        raise Refusal(f"{reason} It can go {options}." if options else reason)


def default_spot(loadout: Loadout, item: Item) -> Spot:
    """Where a new item is of most use without pushing anything out; at worst, the stash."""
    for spot in _preferred_spots(loadout, item):
        if not why_not(loadout, item, spot) and not crowds(loadout, item, spot):
            return spot
    return _refuge(item)


def _preferred_spots(loadout: Loadout, item: Item) -> list[Spot]:
    armed = any(held.is_weapon for held in loadout.in_hands)
    wielded = (item.is_weapon and not armed) or (
        item.worn_as == WornAs.SHIELD and not loadout.shield
    )
    slots = [Place.WAIST_1, Place.WAIST_2]
    slots.insert(len(slots) if item.is_weapon else 0, Place.BODY)
    places = [Place.WORN, *([Place.HANDS] if wielded else []), *slots]
    bearers = [
        each.spot
        for each in loadout.containers
        if each.capacity and each.container and each.container.place in (Place.HANDS, Place.STABLE)
    ]
    return [_SPOTS[place] for place in places] + bearers


def crowds(loadout: Loadout, item: Item, spot: Spot) -> bool:
    """Whether wearing it would shrink the Body slot to less than it holds."""
    if spot.place != Place.WORN or not (item.heavy or item.worn_as == WornAs.BACKPACK):
        return False
    body = with_item(loadout, placed(item, spot))[Place.BODY]
    return body.used > (body.capacity or 0)


def _refuge(item: Item) -> Spot:
    if item.destroyed:
        return Spot(Place.WRECKED)
    return Spot(Place.STABLE if item.is_mount else Place.STASH)


def with_item(loadout: Loadout, item: Item) -> Loadout:
    """The loadout with this item added, or in place of the one with its id."""
    items = {each.id: each for each in loadout.items} | {item.id: item}
    return arrange(loadout.character, items.values())


def misfits(
    character: Character, items: Iterable[Item], keep: int | None = None
) -> tuple[Item, ...]:
    """What must go to the stash for the rest to fit, each with its new place.

    The largest go first, so that few do, and the item with the id `keep` goes last.
    """
    loadout = arrange(character, items)
    displaced = []
    while wrong := [item for item in loadout.items if why_not(loadout, item, spot_of(item))]:
        worst = max(wrong, key=lambda item: (item.id != keep, room_taken(item), item.id))
        displaced.append(placed(worst, _refuge(worst)))
        loadout = with_item(loadout, displaced[-1])
    return tuple(displaced)
