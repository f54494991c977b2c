from collections.abc import Sequence
from functools import cache, partial

from campaigns.seat import Seat
from characters.gear.access import party_reach
from characters.models import Character, Item
from characters.sheets import loadout_of
from rules.engine.gear import Use
from rules.engine.loadout import SLOTS, Spot
from rules.engine.reach import why_out_of_reach


def rations_by_character(
    seat: Seat, characters: Sequence[Character]
) -> dict[Character, list[Item]]:
    """The bundles within each character's reach, the smallest first."""
    items = seat.rows(Item, owner_id=tuple(each.id for each in characters))
    found: dict[Character, list[Item]] = {each: [] for each in characters}
    loadout, reach = cache(partial(loadout_of, seat)), party_reach(seat)
    for item in sorted((i for i in items if i.use == Use.RATIONS), key=lambda i: i.count):
        owner, spot = seat.get(Character, item.owner_id or 0), Spot(item.place, item.container_id)
        if item.place in SLOTS or not why_out_of_reach(loadout(owner), spot, reach):
            found[owner].append(item)
    return found
