"""How a piece of equipment is summed up, in an icon and a few words."""

from characters.models import Item
from rules.engine.gear import Category, Equipment, Use, WornAs
from rules.engine.sizes import format_size
from rules.engine.wording import format_signed
from rules.models.rows import dotted

_ICONS: dict[str, str] = {
    Use.TORCH: "flame",
    Use.LANTERN: "lamp",
    Use.OIL: "flask-conical",
    Use.HOLY_SYMBOL: "cross",
    Use.THIEVES_TOOLS: "key-round",
    Use.RATIONS: "utensils",
    Use.ARROWS: "target",
    Use.ROUNDS: "target",
    Use.SACK: "shopping-bag",
    Use.TINDERBOX: "zap",
    Use.SCROLL: "scroll",
    WornAs.BODY: "shirt",
    WornAs.HELMET: "crown",
    WornAs.SHIELD: "shield",
    WornAs.BACKPACK: "backpack",
    Category.MELEE: "sword",
    Category.RANGED: "bow-arrow",
    Category.MOUNT: "paw-print",
    Category.TREASURE: "gem",
}


def icon_of(thing: Equipment) -> str:
    return _ICONS.get(thing.use or thing.worn_as or thing.category, "package")


def state_of(item: Item) -> str:
    if item.lit:
        return "lit"
    if item.unloaded:
        return "unloaded"
    return "part burnt" if item.light_left else ""


def facts_of(thing: Equipment) -> str:
    """`1d4 damage · Size 1/2 · Throwable · 15/30 ft`."""
    return dotted(
        thing.damage and f"{thing.damage} damage",
        thing.rating and f"Rating {thing.rating}",
        thing.evasion and f"{format_signed(thing.evasion)}% Evasion",
        not thing.is_mount and f"Size {format_size(thing.size)}",
        thing.capacity and f"holds Size {format_size(thing.capacity)}",
        thing.two_handed and "Two-Handed",
        thing.throwable and "Throwable",
        thing.firearm and "Firearm",
        thing.range_short and f"{thing.range_short}/{thing.range_long} ft",
        thing.ammunition and f"needs {thing.ammunition}",
        thing.silent and "Silent",
        thing.heavy and "Heavy",
    )
