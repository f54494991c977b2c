"""Buying and selling. `quoted` is the price that was shown, which must still hold."""

from dataclasses import dataclass
from decimal import Decimal

from campaigns.models import EntryKind
from campaigns.tables import equipment_by_ref
from campaigns.write import Outcome, Write
from characters.actions.base import CharacterAction
from characters.gear.access import own_item, require_town
from characters.gear.inventory import acquire, copy_of, split_off
from characters.gear.trade import check_quote, pay, proceeds
from characters.gear.transfers import (
    Contents,
    destroy,
    inside,
    leaving,
    make_room,
    named,
    whereabouts,
)
from characters.models import Character
from rules.engine.gear import Quality
from rules.engine.money import format_money
from rules.engine.prices import price_at
from rules.engine.refusal import Refusal


@dataclass(frozen=True)
class Buy(CharacterAction):
    kind = EntryKind.GEAR
    ref: str
    quality: Quality | None = None
    quoted: Decimal | None = None

    def apply(self, write: Write, character: Character) -> Outcome:
        require_town(write)
        row = equipment_by_ref(write, self.ref)
        if not row.for_sale:
            raise Refusal(f"{row} is not for sale. Ask the Referee for one.")
        item = copy_of(row, self.quality)
        price = price_at(row.as_equipment(), item.as_rule().quality)
        check_quote(price, self.quoted)
        pay(write, character, price, item.full_name)
        acquire(write, character, item)
        return Outcome(
            f"{character} bought {item.full_name} for {format_money(price)} GP "
            f"({whereabouts(write, item)}), and has {format_money(character.gold)} GP."
        )


@dataclass(frozen=True)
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
        destroy(write, items)
        write.add(character, gold=gain)
        return Outcome(
            f"{character} sold {named(sold)} for {format_money(gain)} GP, and has "
            f"{format_money(character.gold)} GP.{make_room(write, character, agreed=True)}"
        )
