"""Putting an item where another one is, such as a bow in place of the sword in hand."""

from collections.abc import Collection

from rules.engine.fitting import why_not
from rules.engine.gear import Item, Place
from rules.engine.loadout import ON_PERSON, Loadout, Spot, arrange, placed, spot_of
from rules.engine.packing import check_fit, with_item
from rules.engine.reach import Reach, landing_spot, takes
from rules.engine.refusal import Refusal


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
