"""Sizes, counted in quarters. `None` is the rulebook's N/A: too long or bulky for any slot."""

import re
from fractions import Fraction

from rules.engine.refusal import Refusal
from rules.engine.wording import quoted, tidy

QUARTERS = 4
MAX_SIZE = 1000 * QUARTERS
MAX_LENGTH = 30

_PREFIX = re.compile(r"^(?:size|s) ?:? ?")
_FRACTION = re.compile(r"(?:([0-9]+) )?([0-9]+) ?/ ?(0*[1-9][0-9]*)")
_DECIMAL = re.compile(r"[0-9]+|[0-9]*[.,][0-9]+")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_NOT_APPLICABLE = {"n/a", "na", "n.a.", "n / a"}
_QUARTER_NAMES = ("", "1/4", "1/2", "3/4")


def parse_size(text: str) -> int | None:
    """Reads `1/2`, `0.5`, `0,5`, `½`, `S:1/2`, `1 1/2` or `N/A`."""
    plain = _PREFIX.sub("", tidy(text, MAX_LENGTH))
    if plain in _NOT_APPLICABLE:
        return None
    size = read_fraction(plain)
    if size is None:
        problem = f"{quoted(text)} is not a Size." if text.strip() else "Type a Size."
        raise Refusal(f"{problem} Write it like 2, 1/2 or 0.25, or N/A if it fits no slot.")
    quarters = size * QUARTERS
    if quarters.denominator != 1:
        raise Refusal("Sizes go in quarters. Use one such as 1/4, 1/2, 3/4 or 1.")
    if quarters > MAX_SIZE:
        raise Refusal(f"That Size is too large. The most is {format_size(MAX_SIZE)}.")
    return int(quarters)


def read_fraction(plain: str) -> Fraction | None:
    """The value of tidied text such as `1 1/2` or `0,5`, if it clearly has one."""
    if match := _FRACTION.fullmatch(plain):
        return int(match[1] or 0) + Fraction(int(match[2]), int(match[3]))
    if _DECIMAL.fullmatch(plain) and not _THOUSANDS.fullmatch(plain):
        return Fraction(plain.replace(",", "."))
    return None


def format_size(size: int | None) -> str:
    """`2`, `1/2`, `1 1/2` or `N/A`."""
    if size is None:
        return "N/A"
    whole, rest = divmod(size, QUARTERS)
    return f"{whole or ''} {_QUARTER_NAMES[rest]}".strip() or "0"
