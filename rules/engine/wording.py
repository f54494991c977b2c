"""Numbers and lists as the game writes them, and typed text made ready for a parser."""

import unicodedata
from collections.abc import Sequence

from rules.engine.refusal import Refusal

MINUS = "−"
_PLAIN_SIGNS = str.maketrans({MINUS: "-", "–": "-", "—": "-", "‐": "-", "⁄": "/"})


def tidy(text: str, limit: int) -> str:
    """Typed text in lower case, with single spaces and plain digits and signs."""
    if len(text) > limit:
        raise Refusal(f"That is too long. Use at most {limit} characters.")
    # Unicode's own folding would turn 1½ into 11/2, and 2² into 22.
    spaced = "".join(f" {c}" if unicodedata.category(c) == "No" else c for c in text)
    return " ".join(unicodedata.normalize("NFKC", spaced).translate(_PLAIN_SIGNS).lower().split())


def quoted(text: str) -> str:
    return "“" + "".join(c for c in text.strip() if c.isprintable()) + "”"


def format_whole(number: int) -> str:
    return f"{number:,}".replace("-", MINUS)


def format_dice(dice: object) -> str:
    """`1d4−1`, for reading. What is stored or exported keeps its hyphen."""
    return str(dice).replace("-", MINUS)


def format_signed(number: int) -> str:
    """`+3`, `−2` or `0`."""
    return f"+{number:,}" if number > 0 else format_whole(number)


def plural(count: int, one: str, many: str | None = None) -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listed(names: Sequence[str], conjunction: str = "and") -> str:
    """`a`, `a and b`, or `a, b and c`."""
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}"
