"""Buying, selling and repairs. `quoted` is the price that was shown, which must still hold."""

from collections import Counter, defaultdict
from dataclasses import replace
from decimal import Decimal

from campaigns.homebrew.queries import equipment_by_ref, kit_by_ref
from campaigns.models import EntryKind
from campaigns.scope import CampaignScope
from campaigns.write import Offer, Outcome, RefusalWithOffer, Write
from characters.actions import CharacterAction
from characters.gear import hooks
from characters.gear.inventory import acquire, check_item_limit, copy_of, put, split_off
from characters.gear.queries import own_item, reach_of, require_town
from characters.gear.transfers import (
    Contents,
    destroy,
    inside,
    leaving,
    make_room,
    named,
    whereabouts,
)
from characters.models import Character, Item
from characters.queries import items_of, loadout_of
from characters.town.kits import Shop
from characters.town.trade import check_quote, pay, proceeds, why_unvalued
from rules.engine import smithing
from rules.engine.gear import Quality
from rules.engine.loadout import Loadout, spot_of
from rules.engine.money import format_money
from rules.engine.packing import why_out_of_reach
from rules.engine.prices import new_item, price_at
from rules.engine.refusal import Refusal
from rules.engine.wording import listed


class Buy(CharacterAction):
    """`quoted` is for one, or one bundle, and `count` is how many of those."""

    kind = EntryKind.GEAR
    ref: str
    quality: Quality | None = None
    quoted: Decimal | None = None
    count: int = 1

    def apply(self, write: Write, character: Character) -> Outcome:
        require_town(write)
        row = equipment_by_ref(write, self.ref)
        if not row.for_sale:
            raise Refusal(f"{row} is not for sale. Ask the Referee for one.")
        if self.count < 1:
            raise Refusal("Buy at least one.", "count")
        check_item_limit(write, character, self.count)
        thing = row.as_equipment()
        one = new_item(thing, self.quality)
        each = price_at(thing, one.quality)
        check_quote(each, self.quoted)
        name, price = replace(one, count=one.count * self.count).full_name, each * self.count
        pay(write, character, price, name)
        items = [acquire(write, character, copy_of(row, self.quality)) for _ in range(self.count)]
        return Outcome(
            f"{character} bought {name} for {format_money(price)} GP "
            f"({_places(write, items)}), and has {format_money(character.gold)} GP."
        )


def _places(write: Write, items: list[Item]) -> str:
    """`worn`, or `4 in the Body slot and 2 in the stash`."""
    counts: Counter[str] = Counter()
    for item in items:
        counts[whereabouts(write, item)] += item.count
    return listed([f"{n} {place}" if len(counts) > 1 else place for place, n in counts.items()])


class BuyKit(CharacterAction):
    """`seen` is the version of the offer that was shown."""

    kind = EntryKind.GEAR
    ref: str
    seen: str = ""

    def apply(self, write: Write, character: Character) -> Outcome:
        require_town(write)
        shop = Shop(write)
        offer = shop.offer(kit_by_ref(write, self.ref), character)
        outfit, name = offer.outfit, f"the {offer.kit} kit"
        price = f"{format_money(outfit.price)} GP"
        if not outfit.bought:
            raise Refusal(f"Nothing in {name} is left that {character} can use, afford and carry.")
        if self.seen not in ("", offer.version):
            raise RefusalWithOffer(
                "This kit has changed, so nothing was bought. It now holds:",
                Offer(f"Buy that for {price}", "seen", offer.version),
                quote=", ".join(outfit.names),
            )
        check_item_limit(write, character, len(outfit.bought))
        pay(write, character, outfit.price, name)
        put(write, outfit.put_away)
        items = [
            acquire(write, character, copy_of(shop.row_of(each), each.quality), spot_of(each))
            for each in outfit.bought
        ]
        moved = [write.get(Item, each.id) for each in outfit.put_away]
        packed: dict[str, Counter[str]] = defaultdict(Counter)
        for item in (*items, *moved):
            packed[whereabouts(write, item)][item.full_name] += 1
        return Outcome(
            f"{character} bought {name} for {price}, and has {format_money(character.gold)} GP.",
            [f"{_tally(names)}: {place}" for place, names in packed.items()],
        )


def _tally(names: Counter[str]) -> str:
    return ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in names.items())


class Sell(CharacterAction):
    """Only the Referee gives a `price`. With no `count`, the whole bundle is sold."""

    kind = EntryKind.GEAR
    item_id: int
    price: Decimal | None = None
    quoted: Decimal | None = None
    count: int | None = None
    contents: str = Contents.ASK

    def apply(self, write: Write, character: Character) -> Outcome:
        require_town(write)
        item = own_item(write, character, self.item_id)
        offered = item.as_rule()
        part = split_off(write, item, self.count)
        items = leaving(write, character, part, self.contents, "Sell")
        sold = [*items, *inside(write, items)]
        gain = proceeds(write, sold, self.price, offered, self.quoted)
        hooks.run(hooks.WHEN_SOLD, write, sold)
        destroy(write, items)
        write.add(character, gold=gain)
        return Outcome(
            f"{character} sold {named(sold)} for {format_money(gain)} GP, and has "
            f"{format_money(character.gold)} GP.{make_room(write, character, agreed=True)}"
        )


def why_no_repair(scope: CampaignScope, loadout: Loadout, item: Item) -> str | None:
    rule = item.as_rule()
    if reason := smithing.why_no_repair(rule):
        return reason
    if reason := why_unvalued(item):
        return f"{reason} The fee depends on that, so ask the Referee."
    return why_out_of_reach(loadout, spot_of(rule), reach_of(scope))


class Repair(CharacterAction):
    """With no `item_id`, everything that can be repaired. `quoted` is the fee that was shown."""

    kind = EntryKind.GEAR
    item_id: int | None = None
    quoted: Decimal | None = None

    def apply(self, write: Write, character: Character) -> Outcome:
        require_town(write)
        items = self._items(write, character)
        quotes = smithing.quote_all([item.as_rule() for item in items], write.house_rules)
        fee = smithing.total_fee(quotes)
        check_quote(fee, self.quoted)
        pay(write, character, fee, "the repair")
        for item, quote in zip(items, quotes, strict=True):
            write.set(item, quality=int(quote.restored_quality))
        mended = listed([f"{each.item.name} {each.restored_quality.label}" for each in quotes])
        return Outcome(
            f"The blacksmith made {character}'s {mended} for {format_money(fee)} GP, "
            f"leaving {format_money(character.gold)} GP.",
            [f"{quote.item.name}: {quote}" for quote in quotes],
        )

    def _items(self, write: Write, character: Character) -> list[Item]:
        loadout = loadout_of(write, character)
        if self.item_id is not None:
            item = own_item(write, character, self.item_id)
            if reason := why_no_repair(write, loadout, item):
                raise Refusal(reason)
            return [item]
        owned = items_of(write, character)
        if items := [item for item in owned if not why_no_repair(write, loadout, item)]:
            return items
        raise Refusal(f"Nothing of {character}'s needs repair.")
