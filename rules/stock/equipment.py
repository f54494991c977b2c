"""The equipment of sheriffdance's rulebook. A row's name makes its key, so never rename one."""

from decimal import Decimal
from typing import Any

from rules.engine.gear import parse_size

Row = dict[str, Any]


def _gear(name: str, price: int, size: str, **columns: Any) -> Row:
    return {"name": name, "price": Decimal(price), "size": parse_size(size), **columns}


def _armor(name: str, price: int, size: str, worn_as: str, **columns: Any) -> Row:
    return _gear(name, price, size, category="armor", worn_as=worn_as, has_quality=True, **columns)


def _melee(name: str, damage: str, price: int, size: str, **columns: Any) -> Row:
    usual = {"category": "melee", "has_quality": True, "bladed": True}
    return _gear(name, price, size, damage=damage, **usual | columns)


def _ranged(name: str, damage: str, price: int, size: str, short: int, **columns: Any) -> Row:
    usual = {"category": "ranged", "range_short": short, "range_long": short * 2}
    return _gear(name, price, size, damage=damage, **usual | columns)


def _mount(name: str, price: int, capacity: str) -> Row:
    return {
        "name": name,
        "category": "mount",
        "price": Decimal(price),
        "size": None,
        "capacity": parse_size(capacity),
        "notes": "The rulebook gives it neither a price nor a capacity. Both are the app's own.",
    }


_THROWN = {"throwable": True, "range_short": 15, "range_long": 30}
_BOW = {"ammunition": "arrows", "bladed": True}
_FIREARM = {
    "ammunition": "rounds",
    "bladed": True,
    "firearm": True,
    "has_quality": True,
    "notes": "Heard far and wide. Reloading takes an action; point-blank shots lose no damage.",
}

EQUIPMENT = (
    _armor("Leather", 15, "N/A", "body", rating=1, silent=True),
    _armor("Breastplate", 40, "N/A", "body", rating=2, silent=True),
    _armor("Chainmail", 15, "N/A", "body", rating=3),
    _armor(
        "Plate Mail",
        80,
        "N/A",
        "body",
        rating=4,
        heavy=True,
        notes="Anyone but a Fighter loses 5 ft of speed, 2 of the Body slot and all casting.",
    ),
    _armor("Helmet", 35, "2", "helmet", evasion=5),
    _armor("Shield", 20, "2", "shield", evasion=5, notes="Protects only while it is in a hand."),
    _melee("Longsword", "1d8", 20, "2"),
    _melee("Mace", "1d6", 14, "2", bladed=False),
    _melee("Dagger", "1d4", 7, "1/2", **_THROWN),
    _melee("Battle Axe", "1d8", 18, "2", **_THROWN),
    _melee("Hatchet", "1d6", 10, "1", **_THROWN),
    _melee("Glaive", "1d10", 12, "N/A", two_handed=True),
    _melee("Greatsword", "1d12+1", 30, "3", two_handed=True),
    _ranged("Sling", "1d4", 8, "1", 30),
    _ranged("Shortbow", "1d6", 20, "1", 30, **_BOW),
    _ranged("Longbow", "1d8", 14, "2", 60, **_BOW),
    _ranged("Pistol", "1d10", 100, "1", 30, **_FIREARM),
    _ranged("Musket", "1d10", 200, "3", 60, **_FIREARM),
    _gear(
        "Backpack",
        5,
        "N/A",
        worn_as="backpack",
        notes="Worn, it makes the Body slot Size 6. Packed to the brim, it costs 10% of Evasion.",
    ),
    _gear("Lantern", 10, "1", use="lantern", notes="As bright as a torch; an Oil Flask an hour."),
    _gear("Oil Flask", 1, "1/4", use="oil"),
    _gear(
        "Holy Symbol",
        25,
        "1/2",
        use="holy_symbol",
        notes="A Cleric cannot Turn Undead without one. A shield can carry it.",
    ),
    _gear("Holy Water", 25, "1"),
    _gear("Rations", 5, "2", use="rations", bundle=7),
    _gear("Iron Rations", 10, "2", use="rations", bundle=7),
    _gear(
        "Large Sack",
        2,
        "1/2",
        use="sack",
        capacity=parse_size("4"),
        notes="Holds things while it is in a hand.",
    ),
    _gear("Thieves' Tools", 5, "1/2", use="thieves_tools", notes="Locks and traps need them."),
    _gear("Torch", 2, "1/2", use="torch", notes="An hour of light."),
    _gear("Arrows", 10, "2", use="arrows", bundle=20),
    _gear("Rounds", 16, "1", use="rounds", bundle=12),
    _gear("Tinderbox", 5, "1/4", use="tinderbox"),
    _gear("Waterskin", 2, "1"),
    _gear("Grappling Hook", 10, "1"),
    _gear("10' Pole", 3, "N/A"),
    _gear("Iron Spikes", 5, "1/2", bundle=12),
    _gear("Garlic", 5, "1/4"),
    _gear("Rope", 10, "2", notes="50 ft long."),
    _mount("Horse", 75, "8"),
    _mount("Donkey", 25, "12"),
)
