"""Finding room for a valuable: in a slot, in a hand, or on a mount."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from campaigns.write import Offer, RefusalWithOffer, Write
from characters.gear.inventory import put
from characters.gear.queries import own_item, party_reach
from characters.gear.transfers import named
from characters.models import Character, Item
from characters.queries import loadout_of
from rules.engine import gear
from rules.engine.gear import Place, size_in_words
from rules.engine.loadout import SLOTS, Loadout, Spot, placed, room_taken
from rules.engine.packing import Reach, landing_spot, swaps_for, takes
from rules.engine.refusal import Refusal

MOST_OFFERED = 4


def place_for(write: Write, character: Character, item: Item) -> Spot:
    """Never a stash, even for the Referee. With no room, it offers things to put down."""
    loadout, thing = loadout_of(write, character), item.as_rule()
    reach = replace(party_reach(write), town=False)
    if spot := landing_spot(loadout, thing, reach):
        return spot
    swaps = {named(each): each for each in _swaps(loadout, thing)}
    offers = [
        Offer(f"Put down {names}", "put_down", " ".join(str(each.id) for each in things))
        for names, things in swaps.items()
    ]
    size = "too big for a slot" if thing.size is None else size_in_words(room_taken(thing))
    fewer = "Take fewer, or make" if thing.count > 1 else "Make"
    raise RefusalWithOffer(
        f"{character} has no room for {thing.full_name} ({size}). {fewer} room first.",
        *offers[:MOST_OFFERED],
    )


def _swaps(loadout: Loadout, thing: gear.Item) -> Iterator[tuple[gear.Item, ...]]:
    for place in (*SLOTS, Place.HANDS):
        yield from swaps_for(loadout, thing, Spot(place))


def make_room_for(write: Write, character: Character, item_ids: Collection[int]) -> str:
    """Set these on the ground. Returns a sentence for the log, if one is due."""
    things, ground = (
        [own_item(write, character, pk).as_rule() for pk in item_ids],
        Spot(Place.GROUND),
    )
    for thing in things:
        movable = thing.place in (*SLOTS, Place.HANDS)
        if not (movable and takes(loadout_of(write, character), thing, ground, Reach())):
            raise Refusal(f"{thing.name} has been moved since. Try again.")
    put(write, [placed(thing, ground) for thing in things])
    return f" Now on the ground: {named(things)}." if things else ""
