"""Getting, moving, spending and wearing out items, for any action that needs to."""

from collections.abc import Iterable

from campaigns.write import Write
from characters.models import Character, Item
from characters.sheets import loadout_of
from rules.engine import gear
from rules.engine.bundles import count_after_using
from rules.engine.gear import Place, Quality
from rules.engine.loadout import Spot
from rules.engine.packing import default_spot, misfits
from rules.engine.prices import new_item
from rules.engine.refusal import Refusal
from rules.engine.wear import Wear, roll_wear, wear_die
from rules.models import EquipmentFields

MOST_ITEMS = 500


def copy_of(row: EquipmentFields, quality: Quality | None = None) -> Item:
    """An unsaved item: a whole bundle, and Decent if it has a quality and none is given."""
    fresh = new_item(row.as_equipment(), quality)
    return Item(
        **row.column_values(),
        count=fresh.count,
        made_quality=fresh.made_quality,
        quality=fresh.quality,
        place=Place.STASH,
    )


def acquire(write: Write, owner: Character | None, item: Item, spot: Spot | None = None) -> Item:
    """Store a new item: at `spot` or wherever suits it, or with no owner in the party's stash."""
    item.owner_id = owner.id if owner else None
    if len(write.rows(Item, owner_id=item.owner_id)) >= MOST_ITEMS:
        holder = owner or "The party's stash"
        raise Refusal(f"{holder} already has {MOST_ITEMS} items, the most allowed. Drop some.")
    if owner is None:
        spot = Spot(Place.PARTY)
    elif spot is None:
        spot = default_spot(loadout_of(write, owner), item.as_rule())
    item.place, item.container_id = spot.place, spot.container_id
    return write.create(item)


def put(write: Write, moved: Iterable[gear.Item]) -> None:
    """Store the places that the engine has given to these items."""
    for each in moved:
        write.set(write.get(Item, each.id), place=each.place, container_id=each.container_id)


def stash_misfits(write: Write, owner: Character) -> tuple[gear.Item, ...]:
    """Send to the stash whatever a change has left no room for, and return it."""
    displaced = misfits(owner.as_rule(), loadout_of(write, owner).items)
    put(write, displaced)
    return displaced


def use_up(write: Write, item: Item, count: int = 1) -> None:
    if count_after_using(item.as_rule(), count):
        write.add(item, count=-count)
    else:
        write.remove(item)


def roll_for_wear(write: Write, item: Item, die_name: str) -> Wear:
    """Roll the item's quality die, and step it down on a 1."""
    before = item.as_rule()
    wear = roll_wear(before, write.dice.one(die_name, wear_die(before), f"{item} wear"))
    write.set(item, quality=int(wear.after))
    if wear.destroyed and item.owner_id is not None:
        write.set(item, place=Place.WRECKED, container_id=None)
        stash_misfits(write, write.get(Character, item.owner_id))
    return wear


def describe_wear(item: Item, wear: Wear) -> str:
    """`Longsword rolled 1 on its d8 and is now Decent`."""
    if wear.destroyed:
        result = "is destroyed"
    else:
        result = f"{'is now' if wear.worsened else 'stays'} {wear.after.label}"
    return f"{item} rolled {wear.roll} on its d{wear.before.value} and {result}"
