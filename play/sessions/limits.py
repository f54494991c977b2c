"""How large a session's claims and adjustments can be."""

from decimal import Decimal

from characters.gear.trade import check_amount
from rules.engine.refusal import Refusal

MOST_CLAIMS = 1_000
MOST_KILLS = 999
MOST_BONUS = 1_000
MOST_ADJUSTMENT = 1_000_000


def checked_gold(amount: Decimal, field: str = "value", *, may_be_zero: bool = False) -> Decimal:
    amount = Decimal(amount)
    check_amount(amount, field, may_be_zero=may_be_zero)
    return amount


def checked_count(count: int, least: int = 1) -> int:
    return _within(count, least, MOST_KILLS, "count")


def checked_bonus(exp_bonus: int) -> int:
    return _within(exp_bonus, 0, MOST_BONUS, "exp_bonus")


def checked_adjustment(adjustment: int) -> int:
    return _within(adjustment, -MOST_ADJUSTMENT, MOST_ADJUSTMENT, "adjustment")


def _within(number: int, least: int, most: int, field: str) -> int:
    if not least <= number <= most:
        raise Refusal(f"Give a number from {least:,} to {most:,}.", field)
    return number
