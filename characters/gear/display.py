"""How pages show items: summed up, drawn to scale, selected, and listed to pick from."""

from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from campaigns.homebrew.queries import equipment_for
from campaigns.models import HomebrewEquipment
from campaigns.pages import Request
from campaigns.panels import Context
from campaigns.scope import CampaignScope
from characters.gear.actions.loadout import why_no_merge
from characters.gear.queries import party_reach, reach_of
from characters.gear.transfers import named
from characters.models import Character, Item
from characters.queries import items_of
from characters.town.actions import why_no_repair
from characters.town.trade import knows_price, why_unvalued
from database.names import searchable, sort_key
from rules.engine import gear, smithing
from rules.engine.fitting import where, why_not
from rules.engine.loadout import Compartment, Loadout, Spot, room_taken, spot_of
from rules.engine.money import format_money
from rules.engine.packing import Reach, landing_spot, swaps_for, why_out_of_reach
from rules.engine.prices import item_value, new_item, price_at, sale_price
from rules.engine.wording import format_dice, format_signed
from rules.models.rows import dotted

_ICONS: dict[str, str] = {
    gear.Use.TORCH: "flame",
    gear.Use.LANTERN: "lamp",
    gear.Use.OIL: "flask-conical",
    gear.Use.HOLY_SYMBOL: "cross",
    gear.Use.THIEVES_TOOLS: "key-round",
    gear.Use.RATIONS: "utensils",
    gear.Use.ARROWS: "target",
    gear.Use.ROUNDS: "target",
    gear.Use.SACK: "shopping-bag",
    gear.Use.TINDERBOX: "zap",
    gear.Use.SCROLL: "scroll",
    gear.WornAs.BODY: "shirt",
    gear.WornAs.HELMET: "crown",
    gear.WornAs.SHIELD: "shield",
    gear.WornAs.BACKPACK: "backpack",
    gear.Category.MELEE: "sword",
    gear.Category.RANGED: "bow-arrow",
    gear.Category.MOUNT: "paw-print",
    gear.Category.TREASURE: "gem",
}
MOST_ROWS = 6
# Of a wagon's empty room, only this many quarters are drawn.
MOST_FREE = 2 * MOST_ROWS * gear.QUARTERS
# With more loose items than this, a stash gets a search box.
MANY = 20
MOST_SHOWN = 120
# The first shelf: the site's keys of what runs out, and then of what everyone needs.
BASICS = (
    "torch", "rations", "oil-flask", "arrows", "rope", "backpack", "tinderbox", "waterskin",
)  # fmt: skip
SHELVES = {
    "Gear": (gear.Category.GEAR,),
    "Melee": (gear.Category.MELEE,),
    "Ranged": (gear.Category.RANGED,),
    "Armor": (gear.Category.ARMOR,),
    "Other": (gear.Category.MOUNT, gear.Category.TREASURE),
}


def icon_of(thing: gear.Equipment) -> str:
    return _ICONS.get(thing.use or thing.worn_as or thing.category, "package")


def state_of(item: Item) -> str:
    if item.lit:
        return "lit"
    if item.unloaded:
        return "unloaded"
    return "part burnt" if item.light_left else ""


def facts_of(thing: gear.Equipment) -> str:
    """`1d4 damage · Size 1/2 · Throwable · 15/30 ft`."""
    is_only_worn = thing.worn_as and thing.size is None
    return dotted(
        thing.damage and f"{format_dice(thing.damage)} damage",
        thing.rating and f"Rating {thing.rating}",
        thing.evasion and f"{format_signed(thing.evasion)}% Evasion",
        not (thing.is_mount or is_only_worn) and gear.size_in_words(thing.size),
        thing.capacity and f"holds Size {gear.format_size(thing.capacity)}",
        thing.two_handed and "Two-Handed",
        thing.throwable and "Throwable",
        thing.firearm and "Firearm",
        thing.range_short and f"{thing.range_short}/{thing.range_long} ft",
        thing.ammunition and f"needs {thing.ammunition}",
        thing.silent and "Silent",
        thing.heavy and "Heavy",
    )


# Lays a slot out as columns of boxes. A row is Size 1, and a quarter of a row is Size 1/4.


class Piece(NamedTuple):
    """A rectangle of an item, or with no item of free room. The first one bears the name."""

    item: gear.Item | None
    width: int
    rows: int
    first: bool


def columns_of(compartment: Compartment) -> list[list[Piece]]:
    """A container is drawn in at least two columns, like a pair of saddlebags."""
    rows = min(MOST_ROWS, max(1, -(-(compartment.capacity or 0) // (2 * gear.QUARTERS))))
    per_column = gear.QUARTERS * (rows if compartment.container else MOST_ROWS)
    columns: list[list[Piece]] = []
    filled = 0
    for item, whole in _in_drawing_order(compartment):
        left = whole
        while left:
            if filled % per_column == 0:
                columns.append([])
            width, height = _next_rectangle(left, filled, per_column)
            columns[-1].append(Piece(item, width, height, first=left == whole))
            filled, left = filled + width * height, left - width * height
    return columns


def _in_drawing_order(compartment: Compartment) -> list[tuple[gear.Item | None, int]]:
    """Whole Sizes first and the largest first, so that few items need more than one piece."""
    sized = [(item, room_taken(item)) for item in compartment.items]
    sized.sort(key=lambda pair: (pair[1] % gear.QUARTERS > 0, -pair[1]))
    # What a sack holds weighs on its mount as well.
    in_sacks = compartment.used - sum(size for _, size in sized)
    sack = next((item for item, _ in sized if item.is_sack), None)
    return [
        *((item, size + in_sacks * (item is sack)) for item, size in sized),
        (None, min(compartment.free or 0, MOST_FREE)),
    ]


def _next_rectangle(left: int, filled: int, per_column: int) -> tuple[int, int]:
    if filled % gear.QUARTERS or left < gear.QUARTERS:
        return min(left, gear.QUARTERS - filled % gear.QUARTERS), 1
    return gear.QUARTERS, min(left, per_column - filled % per_column) // gear.QUARTERS


def selected_among(request: Request, items: Iterable[Item]) -> Item | None:
    """None too if the item has just been sold, given or used up."""
    return next((item for item in items if str(item.id) == request.GET.get("item")), None)


def matching(items: Iterable[gear.Item], search: str) -> list[gear.Item]:
    words = searchable(search).split()
    found = [item for item in items if all(word in searchable(item.full_name) for word in words)]
    return sorted(found, key=lambda item: (sort_key(item.name), item.id))


def known_value(scope: CampaignScope, item: Item, rule: gear.Item) -> Decimal | None:
    return item_value(rule) if knows_price(scope, item) else None


def _is_used_up(rule: gear.Item) -> bool:
    lasts = rule.worn_as or rule.is_sack or rule.use == gear.Use.LANTERN
    return rule.category == gear.Category.GEAR and not lasts


def item_context(scope: CampaignScope, item: Item) -> Context:
    rule = item.as_rule()
    value = known_value(scope, item, rule)
    return {
        "item": item,
        "rule": rule,
        "facts": facts_of(rule),
        "item_icon": icon_of(rule),
        "value": value,
        "sale_price": None if value is None else sale_price(rule),
        "why_unvalued": why_unvalued(item),
        "in_town": reach_of(scope).town,
    }


def owned_item_context(
    scope: CampaignScope, character: Character, loadout: Loadout, item: Item
) -> Context:
    rule, reach = item.as_rule(), reach_of(scope)
    repairable = reach.town and not why_no_repair(scope, loadout, item)
    alike = [each for each in items_of(scope, character) if each.name == item.name]
    return {
        **item_context(scope, item),
        "out_of_reach": why_out_of_reach(loadout, spot_of(rule), reach),
        "usable": _is_used_up(rule),
        "swaps": _swaps(loadout, rule),
        "quote": smithing.quote(rule, scope.house_rules) if repairable else None,
        "merges": [
            (each, loadout[Spot(each.place, each.container_id).key].label)
            for each in alike
            if not why_no_merge(item, each)
        ][:MANY],
    }


def _swaps(loadout: Loadout, item: gear.Item) -> list[tuple[str, str]]:
    """A weapon or shield that is not in hand is one tap from replacing what is."""
    if not (item.is_weapon or item.worn_as == gear.WornAs.SHIELD):
        return []
    return [
        (named(others), " ".join(str(other.id) for other in others))
        for others in swaps_for(loadout, item, Spot(gear.Place.HANDS))
    ]


class Price(NamedTuple):
    """`sides` and `grade` are blank for something with no quality."""

    amount: Decimal
    shown: str
    sides: str
    grade: str


class Ware(NamedTuple):
    """Plain values, so that a cached panel can take one as its subject."""

    ref: str
    thing: gear.Equipment
    notes: str
    fits: bool
    goes: str

    @property
    def icon(self) -> str:
        return icon_of(self.thing)

    @property
    def facts(self) -> str:
        return facts_of(self.thing)

    @property
    def prices(self) -> list[Price]:
        qualities = gear.QUALITIES if self.thing.has_quality else (None,)
        return [_price(self.thing, each) for each in qualities]


def catalogue(request: Request, loadout: Loadout | None, *, for_sale: bool = False) -> Context:
    """One shelf, or whatever a search finds on any of them."""
    scope, search, shelf = request.scope, request.GET.get("q", "").strip(), request.GET.get("shelf")
    if search or shelf in SHELVES:
        only = {} if search else {"category": SHELVES[str(shelf)]}
        rows = equipment_for(scope, search, MOST_SHOWN + 1, **only)
    else:
        rows = equipment_for(scope, site_key=BASICS)
        rows.sort(key=lambda row: BASICS.index(row.site_key))
    reach = party_reach(scope)
    listed = (row for row in rows[:MOST_SHOWN] if row.for_sale or not for_sale)
    return {
        "wares": [_ware(row, loadout, reach) for row in listed],
        "search": search,
        "shelf": shelf if shelf in SHELVES else "",
        "shelves": [("", "Basics"), *((name, name) for name in SHELVES)],
        "cut_short": len(rows) > MOST_SHOWN,
    }


def _ware(row: HomebrewEquipment, loadout: Loadout | None, reach: Reach) -> Ware:
    thing = row.as_equipment()
    fits, goes = _destination(loadout, new_item(thing), reach) if loadout else (True, "")
    return Ware(row.ref, thing, row.notes, fits, goes)


def _price(thing: gear.Equipment, quality: gear.Quality | None) -> Price:
    amount = price_at(thing, quality)
    sides, grade = (str(quality.value), quality.label) if quality else ("", "")
    return Price(amount, format_money(amount), sides, grade)


def _destination(loadout: Loadout, item: gear.Item, reach: Reach) -> tuple[bool, str]:
    spot = landing_spot(loadout, item, reach)
    if spot is None:
        return False, "No room on you"
    if spot.place == gear.Place.WORN:
        return True, "You would wear it"
    if spot.place != gear.Place.STASH:
        return True, f"Fits {where(loadout[spot.key])}"
    if why_not(loadout, item, Spot(gear.Place.HANDS)):
        return False, "No room on you: goes to the stash"
    return True, "Fits only in hand: goes to the stash"
