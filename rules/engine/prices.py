"""What things cost at each quality, and what they sell for."""

from dataclasses import fields
from decimal import Decimal

from rules.engine.gear import QUALITIES, Category, Equipment, Item, Quality
from rules.engine.money import format_money, round_down
from rules.engine.refusal import Refusal

PRICE_FACTORS = {
    Quality.DESTROYED: Decimal(0),
    Quality.POOR: Decimal("0.5"),
    Quality.DECENT: Decimal(1),
    Quality.SOLID: Decimal("2.5"),
    Quality.WORTHY: Decimal(5),
}
RESALE_RATE = Decimal("0.5")


def price_at(equipment: Equipment, quality: Quality | None = None) -> Decimal:
    """The shop's price for one, or for a whole bundle."""
    return round_down(_exact_price(equipment, quality))


def item_value(item: Item) -> Decimal:
    """The price of what is left of an item, at its current quality."""
    return round_down(_exact_price(item, item.quality) * item.count / item.bundle)


def sale_price(item: Item) -> Decimal:
    value = item_value(item)
    return value if item.category == Category.TREASURE else round_down(value * RESALE_RATE)


def check_affordable(price: Decimal, gold: Decimal, what: str, buyer: str) -> None:
    if price > gold:
        raise Refusal(
            f"{buyer} lacks {format_money(price - gold)} GP: {what} costs "
            f"{format_money(price)} GP, and they have {format_money(gold)}."
        )


def new_item(equipment: Equipment, quality: Quality | None = None) -> Item:
    """A fresh copy of a table row, Decent unless told otherwise, and not yet stored or placed."""
    if not equipment.has_quality:
        quality = None
    elif quality is None:
        quality = Quality.DECENT
    elif quality not in QUALITIES:
        raise Refusal("Choose a quality: Poor, Decent, Solid or Worthy.", "quality")
    row = {field.name: getattr(equipment, field.name) for field in fields(Equipment)}
    return Item(**row, count=equipment.bundle, made_quality=quality, quality=quality)


def _exact_price(equipment: Equipment, quality: Quality | None) -> Decimal:
    if quality is None or not equipment.has_quality:
        return equipment.price
    return equipment.price * PRICE_FACTORS[quality]
