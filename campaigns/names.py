"""Names and other short lines that people type."""

from rules.engine.refusal import Refusal
from rules.models.rows import NAME_LIMIT

REASON_LIMIT = 200


def checked_name(text: str, field: str = "name") -> str:
    if name := checked_line(text, field):
        return name
    raise Refusal("Type a name.", field)


def checked_line(text: str, field: str = "name", limit: int = NAME_LIMIT) -> str:
    """A few typed words, or none, with their spacing tidied."""
    line = " ".join(text.split())
    if "\0" in line:
        raise Refusal("That holds a character that cannot be kept.", field)
    if len(line) > limit:
        raise Refusal(f"That is too long. Use at most {limit} characters.", field)
    return line


def checked_reason(text: str) -> str:
    return checked_line(text, "reason", REASON_LIMIT)


def required_reason(text: str) -> str:
    if not (reason := checked_reason(text)):
        raise Refusal("Give a reason, for the log.", "reason")
    return reason
