"""Two characters and some of the rulebook's equipment, as the engine takes them."""

from dataclasses import replace
from decimal import Decimal
from itertools import count

from rules.engine.character import Character
from rules.engine.gear import Equipment
from rules.engine.prices import new_item

BRANNOC = Character(brawn=16, guile=11, clout=12, fate=8, kind="dwarf", history="affluent")
ZOE = Character(brawn=7, guile=15, clout=17, fate=11, kind="human", history="destitute")
PLAIN = Character(brawn=10, guile=10, clout=10, fate=10, kind="human", history="rural")


def row(name, price, size, **more):
    return Equipment(name=name, price=Decimal(price), size=size, **more)


def melee(name, price, size, damage, **more):
    return row(name, price, size, category="melee", damage=damage, has_quality=True, **more)


def armor(name, price, size, worn_as, **more):
    return row(name, price, size, category="armor", worn_as=worn_as, has_quality=True, **more)


LONGSWORD = melee("Longsword", 20, 8, "1d8")
DAGGER = melee("Dagger", 7, 2, "1d4", throwable=True)
GREATSWORD = melee("Greatsword", 30, 12, "1d12+1", two_handed=True)
GLAIVE = melee("Glaive", 12, None, "1d10", two_handed=True)
SHORTBOW = row("Shortbow", 20, 4, category="ranged", damage="1d6")
LEATHER = armor("Leather", 15, None, "body", rating=1, silent=True)
PLATE = armor("Plate Mail", 80, None, "body", rating=4, heavy=True)
HELMET = armor("Helmet", 35, 8, "helmet", evasion=5)
SHIELD = armor("Shield", 20, 8, "shield", evasion=5)
BACKPACK = row("Backpack", 5, None, worn_as="backpack")
RATIONS = row("Rations", 5, 8, bundle=7, use="rations")
ARROWS = row("Arrows", 10, 8, bundle=20, use="arrows")
ROPE = row("Rope", 10, 8)
WATERSKIN = row("Waterskin", 2, 4)
TORCH = row("Torch", 2, 2, use="torch")
OIL = row("Oil Flask", 1, 1, use="oil")
POLE = row("10' Pole", 3, None)
SYMBOL = row("Holy Symbol", 25, 2, use="holy_symbol")
SACK = row("Large Sack", 2, 2, use="sack", capacity=16)
DONKEY = row("Donkey", 0, None, category="mount", capacity=48)
HORSE = row("Horse", 0, None, category="mount", capacity=32)
GEM = row("Gem", 400, 0, category="treasure")

_ids = count(1)


def own(equipment, place="stash", made=None, **changes):
    """An owned copy. `place` may be the item that it is inside."""
    if not isinstance(place, str):
        place, changes["container_id"] = "inside", place.id
    return replace(new_item(equipment, made), id=next(_ids), place=place, **changes)


def at_level(character, character_class, level, **changes):
    return replace(character, character_class=character_class, hp_dice=(3,) * level, **changes)
