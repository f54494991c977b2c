"""Kits: shopping lists, cut down to what one character needs, can pay for and can carry."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import dropwhile

from rules.engine.clerics import item_taboo
from rules.engine.equipped import why_no_attack
from rules.engine.fitting import why_not
from rules.engine.gear import Equipment, Item, Place, WornAs
from rules.engine.loadout import WAIST_SIZE, Loadout, Spot, placed, room_taken
from rules.engine.money import NO_GOLD
from rules.engine.packing import crowds, with_item
from rules.engine.prices import item_value, new_item
from rules.engine.refusal import Refusal
from rules.engine.wording import quoted

MOST_LINES = 40
MOST_OF_ONE = MOST_BOUGHT = 100
_COUNTED = re.compile(r"(.*?)(?: ?×| [xX]) ?([0-9]{1,9})")


def read_list(text: str) -> list[tuple[str, int]]:
    """Each line's name and count, as in `Torch ×3` or `Rope`."""
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    counted = ((line, _COUNTED.fullmatch(line)) for line in lines)
    return [(match[1], int(match[2])) if match else (line, 1) for line, match in counted]


def check_list(text: str) -> None:
    lines = read_list(text)
    if len(lines) > MOST_LINES:
        raise Refusal(f"A kit has at most {MOST_LINES} lines. This has {len(lines)}.")
    for name, count in lines:
        if not name:
            raise Refusal("Put an item's name before its count, as in Torch ×3.")
        if not 1 <= count <= MOST_OF_ONE:
            raise Refusal(f"Give {quoted(name)} a count from 1 to {MOST_OF_ONE}.")


@dataclass(frozen=True, slots=True)
class Outfit:
    """What to buy, each in its place, and what must leave the hands for it."""

    bought: tuple[Item, ...]
    put_away: tuple[Item, ...] = ()

    @property
    def price(self) -> Decimal:
        return sum(map(item_value, self.bought), NO_GOLD)

    @property
    def names(self) -> list[str]:
        """`Torch ×3` for three that are bought one by one."""
        counts: Counter[Item] = Counter()
        for item in self.bought:
            counts[replace(item, id=0, count=1, place=Place.STASH)] += item.count
        return [replace(item, count=count).full_name for item, count in counts.items()]


def fit_kit(
    loadout: Loadout, gold: Decimal, wanted: Iterable[Item], on_sale: Sequence[Equipment]
) -> Outfit:
    """Goes down the list and passes over whatever will not do, so later lines are second choices.

    A weapon that needs ammunition gets some from `on_sale`, as soon as the first line is bought.
    """
    owned = Counter(item.name for item in (*loadout.carried, *loadout[Place.STABLE].items))
    to_buy = list(wanted)
    to_buy[1:1] = _ammunition(loadout, on_sale)
    bought: list[Item] = []
    put_away: list[Item] = []
    while to_buy and len(bought) < MOST_BOUGHT:
        listed = to_buy.pop(0)
        if owned[listed.name]:
            owned[listed.name] -= 1
            continue
        # Ids that no stored item has, since a loadout tells items apart by id.
        item = replace(listed, id=-1 - len(bought))
        useless = _useless_in_hand(loadout) if item.is_weapon else []
        will_do = item_value(item) <= gold and _is_of_use(loadout, item)
        if will_do and (after := _packed(loadout, item, useless)):
            loadout, gold = after, gold - item_value(item)
            bought.append(after.items[-1])
            put_away += useless
            to_buy[:0] = _ammunition(loadout, on_sale) if item.ammunition else []
        else:  # Nor would more of the same.
            to_buy = list(dropwhile(listed.__eq__, to_buy))
    return Outfit(tuple(bought), tuple(put_away))


def _weapons(loadout: Loadout) -> list[Item]:
    weapons = (item for item in loadout.carried if item.is_weapon)
    return [item for item in weapons if not why_no_attack(loadout.character, item)]


def _ammunition(loadout: Loadout, on_sale: Sequence[Equipment]) -> list[Item]:
    needed = {weapon.ammunition for weapon in _weapons(loadout)} - {""}
    lacking = sorted(use for use in needed if not loadout.carrying(use))
    choices = ([each for each in on_sale if each.use == use] for use in lacking)
    return [new_item(min(some, key=lambda each: each.price)) for some in choices if some]


def _is_of_use(loadout: Loadout, item: Item) -> bool:
    if item_taboo(loadout.character, item):
        return False
    if item.is_weapon:
        has_one = any(each.category == item.category for each in _weapons(loadout))
        return not has_one and not why_no_attack(loadout.character, item)
    return not (item.worn_as == WornAs.SHIELD and loadout.shield)


def _useless_in_hand(loadout: Loadout) -> list[Item]:
    held = (item for item in loadout.in_hands if item.is_weapon)
    return [placed(i, Spot(Place.STASH)) for i in held if why_no_attack(loadout.character, i)]


def _packed(loadout: Loadout, item: Item, put_away: Iterable[Item]) -> Loadout | None:
    """With the item last, in the first place where it costs no speed or Evasion."""
    for each in put_away:
        loadout = with_item(loadout, each)
    for spot in map(Spot, _places(loadout, item)):
        if not why_not(loadout, item, spot) and not crowds(loadout, item, spot):
            after = with_item(loadout, placed(item, spot))
            if after.pack_full <= loadout.pack_full and after.encumbered <= loadout.encumbered:
                return after
    return None


def _places(loadout: Loadout, item: Item) -> list[Place]:
    if item.is_mount:
        return [Place.STABLE]
    if item.worn_as:
        return [Place.HANDS if item.worn_as == WornAs.SHIELD else Place.WORN]
    waist = [Place.WAIST_1, Place.WAIST_2]
    if item.is_weapon:
        is_armed = any(held.is_weapon for held in loadout.in_hands)
        return [*([] if is_armed else [Place.HANDS]), *waist, Place.BODY]
    # Small things would spoil a waist slot for something that fills it.
    return [*waist, Place.BODY] if room_taken(item) == WAIST_SIZE else [Place.BODY, *waist]
