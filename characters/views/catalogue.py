"""The equipment tables as a list to pick from, in the shop or when something is found."""

from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from campaigns.models import HomebrewEquipment
from campaigns.tables import equipment_for
from campaigns.views.request import Request
from campaigns.views.slots import Context
from characters.access import party_reach
from characters.views.item_facts import facts_of, icon_of
from rules.engine.fitting import where
from rules.engine.gear import QUALITIES, Category, Place, Quality
from rules.engine.loadout import Loadout
from rules.engine.prices import new_item, price_at
from rules.engine.reach import Reach, landing_spot

MOST_SHOWN = 120
SHELVES = {
    Category.GEAR: "Gear",
    Category.MELEE: "Melee",
    Category.RANGED: "Ranged",
    Category.ARMOR: "Armor",
    Category.MOUNT: "Mounts",
    Category.TREASURE: "Treasure",
}


class Ware(NamedTuple):
    row: HomebrewEquipment
    icon: str
    facts: str
    prices: list[tuple[Quality | None, Decimal]]
    # Where it would go, as in `in the Body slot`. Empty if it could not be carried.
    goes: str


def catalogue(request: Request, loadout: Loadout | None, gold: Decimal | None = None) -> Context:
    """With `gold` it is a shop, and leaves out what is not for sale."""
    query, reach = request.GET, party_reach(request.seat)
    shelf = query.get("shelf", "") if query.get("shelf") in SHELVES else ""
    only = {"category": shelf} if shelf else {}
    rows = equipment_for(request.seat, query.get("q", ""), MOST_SHOWN + 1, **only)
    listed = [row for row in rows[:MOST_SHOWN] if gold is None or row.for_sale]
    wares: Iterable[Ware] = [_ware(row, loadout, reach) for row in listed]
    if "fits" in query.getlist("only"):
        wares = [ware for ware in wares if ware.goes]
    if gold is not None and "affordable" in query.getlist("only"):
        wares = [ware for ware in wares if ware.prices[0][1] <= gold]
    shelved = {key: [ware for ware in wares if ware.row.category == key] for key in SHELVES}
    return {
        "shelves": [(SHELVES[key], on_it) for key, on_it in shelved.items() if on_it],
        "shelf": shelf,
        "shelf_choices": [("", "All"), *SHELVES.items()],
        "cut_short": len(rows) > MOST_SHOWN,
    }


def _ware(row: HomebrewEquipment, loadout: Loadout | None, reach: Reach) -> Ware:
    thing = row.as_equipment()
    prices = [(each, price_at(thing, each)) for each in (QUALITIES if row.has_quality else [None])]
    spot = landing_spot(loadout, new_item(thing), reach) if loadout else None
    goes = where(loadout[spot.key]) if loadout and spot and spot.place != Place.STASH else ""
    return Ware(row, icon_of(thing), facts_of(thing), prices, goes)
