"""Equipment as the rules see it: a row of the tables, and an owned copy of one."""

from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum, StrEnum

from rules.engine.money import NO_GOLD

_LABELS = {
    "melee": "Melee weapon",
    "ranged": "Ranged weapon",
    "holy_symbol": "Holy Symbol",
    "thieves_tools": "Thieves' Tools",
}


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
