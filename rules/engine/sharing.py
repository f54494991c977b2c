"""Sharing coins when some take less than a full share."""

from collections.abc import Sequence
from decimal import Decimal

from rules.engine.money import round_down
from rules.engine.refusal import Refusal


def share_by_weight(amount: Decimal, weights: Sequence[int]) -> list[Decimal]:
    """Each part is rounded down, so a little may be left over."""
    whole = sum(weights)
    if not whole:
        raise Refusal("There is nobody to share with. Choose a character who takes a share.")
    return [round_down(amount * weight / whole) for weight in weights]
