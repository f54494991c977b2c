"""Which places a character can get at, and where things go when some are out of reach."""

from dataclasses import dataclass

from rules.engine.fitting import why_not
from rules.engine.gear import Item, Place
from rules.engine.loadout import SLOTS, Loadout, Spot, spot_of
from rules.engine.packing import crowds, default_spot

STASHES_CLOSED = "The party is away from town, so the stashes are out of reach until it is back."
MOUNTS_AWAY = "The mounts were left behind, so they and their loads are out of reach for now."


@dataclass(frozen=True, slots=True)
class Reach:
    town: bool = True
    mounts: bool = True

    @property
    def spare(self) -> Spot:
        """Where something goes when there is no room for it."""
        return Spot(Place.STASH if self.town else Place.GROUND)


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
