"""Moving a character's things about, and getting rid of them."""

from dataclasses import dataclass

from campaigns.models import EntryKind
from campaigns.write import Offer, Outcome, RefusalWithOffer, Write
from characters.actions.base import CharacterAction
from characters.gear.access import own_item, reach_of, require_accepted, require_reach
from characters.gear.inventory import put
from characters.gear.transfers import (
    Contents,
    destroy,
    hand_over,
    inside,
    leaving,
    make_room,
    named,
    whereabouts,
)
from characters.models import Character, Item
from characters.sheets import loadout_of
from rules.engine import gear
from rules.engine.fitting import where, why_not
from rules.engine.gear import Place
from rules.engine.loadout import Loadout, Spot, parse_spot, placed, spot_of
from rules.engine.packing import places_for
from rules.engine.reach import Reach, takes
from rules.engine.refusal import Refusal
from rules.engine.swapping import swap, swaps_for
from rules.engine.wording import listed

MOST_SUGGESTED = 3


@dataclass(frozen=True)
class MoveItem(CharacterAction):
    """`to` is a `Spot.key`. The items in `swap_with` leave that place to let this one in."""

    kind = EntryKind.GEAR
    item_id: int
    to: str
    swap_with: tuple[int, ...] = ()
    make_room: bool = False
    contents: str = Contents.ASK

    def apply(self, write: Write, character: Character) -> Outcome:
        item, spot = own_item(write, character, self.item_id), parse_spot(self.to)
        require_reach(write, character, spot)
        if spot == spot_of(item.as_rule()):
            raise Refusal(f"{item} is already there. Pick another place.")
        if spot.place == Place.PARTY and not item.as_rule().destroyed:
            return self._share(write, character, item)
        moved = self._plan(loadout_of(write, character), item.as_rule(), spot, reach_of(write))
        put(write, moved)
        aside = make_room(write, character, agreed=self.make_room, keep=item.id)
        deeds = [_deed(write, write.get(Item, each.id)) for each in moved]
        return Outcome(f"{character} {listed(deeds)}.{aside}")

    def _plan(
        self, loadout: Loadout, item: gear.Item, spot: Spot, reach: Reach
    ) -> tuple[gear.Item, ...]:
        if self.swap_with:
            return swap(loadout, item, spot, self.swap_with, reach)
        if reason := why_not(loadout, item, spot):
            swaps = {named(each): each for each in swaps_for(loadout, item, spot)}
            offers = [
                Offer(f"Swap with {names}", "swap_with", " ".join(str(each.id) for each in others))
                for names, others in swaps.items()
            ]
            raise RefusalWithOffer(reason + _advice(loadout, item, reach), *offers[:MOST_SUGGESTED])
        return (placed(item, spot),)

    def _share(self, write: Write, character: Character, item: Item) -> Outcome:
        require_accepted(write, character)
        items = leaving(write, character, item, self.contents, "Share")
        names = named([*items, *inside(write, items)])
        hand_over(write, items, None)
        aside = make_room(write, character, agreed=True)
        return Outcome(f"{character} put {names} in the party's stash.{aside}")


def _deed(write: Write, item: Item) -> str:
    if item.place == Place.WORN:
        return f"put on {item.full_name}"
    verb = "took" if item.place == Place.HANDS else "put"
    return f"{verb} {item.full_name} {whereabouts(write, item)}"


def _advice(loadout: Loadout, item: gear.Item, reach: Reach) -> str:
    options = [
        where(each)
        for each in places_for(loadout, item)
        if each.spot.place != Place.PARTY and takes(loadout, item, each.spot, reach)
    ]
    return f" It can go {listed(options[:MOST_SUGGESTED], 'or')}." if options else ""


@dataclass(frozen=True)
class DropItem(CharacterAction):
    """Leaves an item behind for good. One that is only set down is moved to the ground."""

    kind = EntryKind.GEAR
    item_id: int
    contents: str = Contents.ASK

    def apply(self, write: Write, character: Character) -> Outcome:
        item = own_item(write, character, self.item_id)
        items = leaving(write, character, item, self.contents, "Drop")
        names = named([*items, *inside(write, items)])
        destroy(write, items)
        verb = "discarded" if item.place == Place.WRECKED else "dropped"
        return Outcome(f"{character} {verb} {names}.{make_room(write, character, agreed=True)}")
