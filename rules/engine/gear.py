"""Equipment as the rules see it: a row of the tables, and an owned copy of one."""

import re
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum, StrEnum
from fractions import Fraction

from rules.engine.money import NO_GOLD
from rules.engine.refusal import Refusal
from rules.engine.wording import quoted, tidy

QUARTERS = 4
MAX_SIZE = 1000 * QUARTERS
MAX_LENGTH = 30

_PREFIX = re.compile(r"^(?:size|s) ?:? ?")
_FRACTION = re.compile(r"(?:([0-9]+) )?([0-9]+) ?/ ?(0*[1-9][0-9]*)")
_DECIMAL = re.compile(r"[0-9]+|[0-9]*[.,][0-9]+")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_NOT_APPLICABLE = {"n/a", "na", "n.a.", "n / a"}
_QUARTER_NAMES = ("", "1/4", "1/2", "3/4")
_LABELS = {
    "melee": "Melee weapon",
    "ranged": "Ranged weapon",
    "holy_symbol": "Holy Symbol",
    "thieves_tools": "Thieves' Tools",
}

# Sizes, counted in quarters. `None` is the rulebook's N/A: too long or bulky for any slot.


def parse_size(text: str) -> int | None:
    """Reads `1/2`, `0.5`, `0,5`, `½`, `S:1/2`, `1 1/2` or `N/A`."""
    plain = _PREFIX.sub("", tidy(text, MAX_LENGTH))
    if plain in _NOT_APPLICABLE:
        return None
    size = read_fraction(plain)
    if size is None:
        problem = f"{quoted(text)} is not a Size." if text.strip() else "Type a Size."
        raise Refusal(f"{problem} Write it like 2, 1/2 or 0.25, or N/A if it fits no slot.")
    quarters = size * QUARTERS
    if quarters.denominator != 1:
        raise Refusal("Sizes go in quarters. Use one such as 1/4, 1/2, 3/4 or 1.")
    if quarters > MAX_SIZE:
        raise Refusal(f"That Size is too large. The most is {format_size(MAX_SIZE)}.")
    return int(quarters)


def read_fraction(plain: str) -> Fraction | None:
    """The value of tidied text such as `1 1/2` or `0,5`, if it clearly has one."""
    if match := _FRACTION.fullmatch(plain):
        return int(match[1] or 0) + Fraction(int(match[2]), int(match[3]))
    if _DECIMAL.fullmatch(plain) and not _THOUSANDS.fullmatch(plain):
        return Fraction(plain.replace(",", "."))
    return None


def size_in_words(size: int | None) -> str:
    """`Size 1/2`, or what N/A means."""
    return "Too big for a slot" if size is None else f"Size {format_size(size)}"


def format_size(size: int | None) -> str:
    """`2`, `1/2`, `1 1/2` or `N/A`."""
    if size is None:
        return "N/A"
    whole, rest = divmod(size, QUARTERS)
    return f"{whole or ''} {_QUARTER_NAMES[rest]}".strip() or "0"


class Labelled(StrEnum):
    @property
    def label(self) -> str:
        return _LABELS.get(self) or self.replace("_", " ").capitalize()


class Category(Labelled):
    MELEE = "melee"
    RANGED = "ranged"
    ARMOR = "armor"
    GEAR = "gear"
    MOUNT = "mount"
    TREASURE = "treasure"


class WornAs(Labelled):
    BODY = "body"
    HELMET = "helmet"
    SHIELD = "shield"
    BACKPACK = "backpack"


class Use(Labelled):
    """What the rules know an item as, whatever it is called."""

    TORCH = "torch"
    LANTERN = "lantern"
    OIL = "oil"
    HOLY_SYMBOL = "holy_symbol"
    THIEVES_TOOLS = "thieves_tools"
    RATIONS = "rations"
    ARROWS = "arrows"
    ROUNDS = "rounds"
    SACK = "sack"
    TINDERBOX = "tinderbox"
    SCROLL = "scroll"
    POTION = "potion"


class Quality(IntEnum):
    """The value is the number of sides on the quality die."""

    DESTROYED = 0
    POOR = 4
    DECENT = 6
    SOLID = 8
    WORTHY = 10

    @property
    def label(self) -> str:
        return self.name.capitalize()


QUALITIES = (Quality.POOR, Quality.DECENT, Quality.SOLID, Quality.WORTHY)


class Place(Labelled):
    BODY = "body"
    WAIST_1 = "waist_1"
    WAIST_2 = "waist_2"
    HANDS = "hands"
    WORN = "worn"
    INSIDE = "inside"  # a sack, a mount or a shield, named by `container_id`
    STABLE = "stable"  # mounts themselves
    STASH = "stash"
    PARTY = "party"
    GROUND = "ground"  # thrown, until it is picked up
    WRECKED = "wrecked"


@dataclass(frozen=True, slots=True, kw_only=True)
class Equipment:
    """`price` is the Decent price of a whole bundle. `size` and `capacity` are in quarters.

    Choices are plain strings, so that database values need no conversion; blank is "".
    """

    name: str
    category: str = Category.GEAR
    price: Decimal = NO_GOLD
    size: int | None = 0
    damage: str = ""
    rating: int = 0
    evasion: int = 0
    worn_as: str = ""
    has_quality: bool = False
    silent: bool = False
    heavy: bool = False
    two_handed: bool = False
    throwable: bool = False
    firearm: bool = False
    bladed: bool = False
    range_short: int | None = None
    range_long: int | None = None
    use: str = ""
    ammunition: str = ""
    bundle: int = 1
    capacity: int | None = None

    @property
    def is_weapon(self) -> bool:
        return self.category in (Category.MELEE, Category.RANGED)

    @property
    def is_mount(self) -> bool:
        return self.category == Category.MOUNT

    @property
    def is_sack(self) -> bool:
        holds = self.use == Use.SACK or bool(self.capacity)
        return holds and not self.is_mount and not self.worn_as


@dataclass(frozen=True, slots=True, kw_only=True)
class Item(Equipment):
    """An owned copy. One that is not stored yet has the id 0."""

    id: int = 0
    count: int = 1
    made_quality: Quality | None = None
    quality: Quality | None = None
    place: str = Place.STASH
    container_id: int | None = None
    mod_target: str = ""
    mod_amount: int = 0

    @property
    def destroyed(self) -> bool:
        return self.quality == Quality.DESTROYED

    @property
    def full_name(self) -> str:
        """`Solid Longsword`, `Arrows ×13` or `Rope`."""
        name = self.name if self.quality is None else f"{Quality(self.quality).label} {self.name}"
        return f"{name} ×{self.count}" if self.bundle > 1 or self.count > 1 else name
