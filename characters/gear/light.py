"""Flames on the game clock, for the actions and the invariant that tend them."""

from campaigns.seat import Seat
from campaigns.write import Write
from characters.gear.inventory import put, use_up
from characters.models import Character, Item
from characters.sheets import effects_of, items_of, loadout_of
from rules.engine import light
from rules.engine.gear import Place, Use
from rules.engine.loadout import SLOTS, Spot, placed
from rules.engine.reach import Reach, takes
from rules.engine.traits import INFRAVISION
from rules.engine.wording import listed


def flames_of(seat: Seat, character: Character) -> list[Item]:
    return [item for item in items_of(seat, character) if item.lit]


def has_light(seat: Seat, character: Character) -> bool:
    return bool(flames_of(seat, character)) or any(e.light for e in effects_of(seat, character))


def seconds_left(seat: Seat, item: Item) -> int:
    if item.lit and item.burns_until is not None:
        return max(item.burns_until - seat.campaign.clock, 0)
    return light.seconds_unlit(item.use, item.light_left)


def light_just_failed(seat: Seat, character: Character) -> bool:
    failed = character.light_failed_at
    return failed is not None and seat.campaign.clock - failed < light.LOW


def kindle(write: Write, item: Item, seconds: int) -> None:
    write.set(item, lit=True, light_left=seconds, burns_until=write.campaign.clock + seconds)


def put_out(write: Write, item: Item) -> None:
    write.set(item, lit=False, light_left=seconds_left(write, item), burns_until=None)


def burn_out(write: Write, item: Item) -> None:
    """A lantern is left dry, and nothing is left of a torch."""
    if item.use == Use.TORCH and item.count == 1:
        write.remove(item)
    else:
        write.add(item, count=-1 if item.use == Use.TORCH else 0)
        write.set(item, lit=False, light_left=None, burns_until=None)


def spend_oil(write: Write, owner: Character, wanted: int) -> int:
    """Returns how many flasks were used, of those that the character carries."""
    used = 0
    for bundle in loadout_of(write, owner).carrying(Use.OIL):
        if count := min(wanted - used, bundle.count):
            use_up(write, write.get(Item, bundle.id), count)
            used += count
    return used


def stowing_spot(seat: Seat, owner: Character, item: Item) -> Spot:
    """Where something goes to free a hand: a slot, or the ground if none has room."""
    loadout, thing = loadout_of(seat, owner), item.as_rule()
    spots = (spot for spot in map(Spot, reversed(SLOTS)) if takes(loadout, thing, spot, Reach()))
    return next(spots, Spot(Place.GROUND))


def stow(write: Write, owner: Character, item: Item) -> None:
    put(write, [placed(item.as_rule(), stowing_spot(write, owner, item))])


def who_sees_in_the_dark(characters: list[Character]) -> str:
    seeing = [each.name for each in characters if each.as_rule().has(INFRAVISION)]
    if not seeing:
        return "Nobody has Infravision."
    have = "has" if len(seeing) == 1 else "have"
    return f"{listed(seeing)} {have} Infravision ({light.INFRAVISION_FEET} ft)."
