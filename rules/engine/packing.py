"""Choosing places for things, swapping them, and which places a character can get at."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from rules.engine.character import Character
from rules.engine.fitting import where, why_not
from rules.engine.gear import Item, Place, WornAs
from rules.engine.loadout import (
    ON_PERSON,
    SLOTS,
    Compartment,
    Loadout,
    Spot,
    arrange,
    placed,
    room_taken,
    spot_of,
)
from rules.engine.refusal import Refusal
from rules.engine.wording import listed

_NEVER_OFFERED = (Place.GROUND, Place.WRECKED)
_SUGGESTIONS = 3
_SPOTS = {place: Spot(place) for place in Place}
STASHES_CLOSED = "The party is away from town, so the stashes are out of reach until it is back."
MOUNTS_AWAY = "The mounts were left behind, so they and their loads are out of reach for now."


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
    worn = [Place.WORN] if item.worn_as else []
    places = [*worn, *([Place.HANDS] if wielded else []), *slots]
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


def swaps_for(loadout: Loadout, item: Item, spot: Spot) -> list[tuple[Item, ...]]:
    """Each item whose leaving would let this one in; or else all that the hands hold."""
    if spot.place not in ON_PERSON or not why_not(loadout, item, spot):
        return []
    there = tuple(other for other in loadout[spot.key].items if other.id != item.id)

    def makes_room(leaving: tuple[Item, ...]) -> bool:
        return not why_not(_without(loadout, {each.id for each in leaving}), item, spot)

    singles: list[tuple[Item, ...]] = [(other,) for other in there if makes_room((other,))]
    if not singles and spot.place == Place.HANDS and makes_room(there):
        return [there]
    return singles


@dataclass(frozen=True, slots=True)
class Reach:
    town: bool = True
    mounts: bool = True

    @property
    def spare(self) -> Spot:
        """Where something goes when there is no room for it."""
        return Spot(Place.STASH if self.town else Place.GROUND)


def swap(
    loadout: Loadout, item: Item, spot: Spot, leaving_ids: Collection[int], reach: Reach
) -> tuple[Item, ...]:
    """The item and those that it replaces, each with its new place. They take its old one if
    they can."""
    there = loadout[spot.key].items if spot.place in ON_PERSON else ()
    leaving = [other for other in there if other.id in leaving_ids and other.id != item.id]
    if len(leaving) != len(set(leaving_ids)):
        raise Refusal("What you meant to swap it with has moved. Pick the place again.")
    after = _without(loadout, leaving_ids)
    check_fit(after, item, spot)
    moved = [placed(item, spot)]
    for other in leaving:
        after = with_item(after, moved[-1])
        vacated = spot_of(item)
        # A picked-up weapon should not leave the other one lying in its place.
        if vacated.place == Place.GROUND or not takes(after, other, vacated, reach):
            vacated = landing_spot(after, other, reach) or reach.spare
        moved.append(placed(other, vacated))
    return tuple(moved)


def _without(loadout: Loadout, ids: Collection[int]) -> Loadout:
    return arrange(loadout.character, [item for item in loadout.items if item.id not in ids])


def outermost_place(loadout: Loadout, spot: Spot) -> str:
    """`stable` for a sack on a mount, and `hands` for a symbol on a held shield."""
    for _ in loadout.items:
        compartment = loadout.compartments.get(spot.key)
        if compartment is None or compartment.container is None:
            break
        spot = spot_of(compartment.container)
    return spot.place


def why_out_of_reach(loadout: Loadout, spot: Spot, reach: Reach) -> str | None:
    place = outermost_place(loadout, spot)
    if place in (Place.STASH, Place.PARTY) and not reach.town:
        return STASHES_CLOSED
    if place == Place.STABLE and not reach.mounts:
        return MOUNTS_AWAY
    return None


def takes(loadout: Loadout, item: Item, spot: Spot, reach: Reach) -> bool:
    """Whether the item can go there now, and push nothing out."""
    if why_out_of_reach(loadout, spot, reach) or why_not(loadout, item, spot):
        return False
    return not crowds(loadout, item, spot)


def landing_spot(loadout: Loadout, item: Item, reach: Reach) -> Spot | None:
    """The best place within reach for an arriving item, if there is any."""
    usual = default_spot(loadout, item)
    if item.is_mount or not why_out_of_reach(loadout, usual, reach):
        return usual
    bearers = [each.spot for each in loadout.containers if each.capacity]
    options = (*map(Spot, SLOTS), *bearers, Spot(Place.HANDS), Spot(Place.STASH))
    return next((spot for spot in options if takes(loadout, item, spot, reach)), None)


def goes_with(loadout: Loadout, item: Item) -> tuple[Item, ...]:
    """What an item holds directly. A worn backpack holds whatever is in the Body slot."""
    if loadout.backpack and loadout.backpack.id == item.id:
        return loadout[Place.BODY].items
    inside = loadout.inside(item)
    return inside.items if inside else ()
