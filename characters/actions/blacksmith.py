from dataclasses import dataclass
from decimal import Decimal

from campaigns.models import EntryKind
from campaigns.seat import Seat
from campaigns.write import Outcome, Write
from characters.actions.base import CharacterAction
from characters.gear.access import own_item, reach_of, require_town
from characters.gear.trade import check_quote, pay, why_unvalued
from characters.models import Character, Item
from characters.sheets import items_of, loadout_of
from rules.engine import smithing
from rules.engine.loadout import Loadout, spot_of
from rules.engine.money import format_money
from rules.engine.reach import why_out_of_reach
from rules.engine.refusal import Refusal
from rules.engine.wording import listed


def why_no_repair(seat: Seat, loadout: Loadout, item: Item) -> str | None:
    rule = item.as_rule()
    if reason := smithing.why_no_repair(rule):
        return reason
    if reason := why_unvalued(item):
        return f"{reason} The fee depends on that, so ask the Referee."
    return why_out_of_reach(loadout, spot_of(rule), reach_of(seat))


@dataclass(frozen=True)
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
