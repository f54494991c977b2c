"""The names of campaigns, and the names that people go by in them."""

from rules.engine.refusal import Refusal

LONGEST = 80


def tidy_name(typed: str) -> str:
    name = " ".join(typed.split())
    if not name:
        raise Refusal("Give it a name.", "name")
    if len(name) > LONGEST:
        raise Refusal(f"A name can have {LONGEST} characters; this has {len(name):,}.", "name")
    if "\0" in name:
        raise Refusal("That name holds a character that cannot be kept.", "name")
    return name
