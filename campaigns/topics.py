"""Names for the parts of a campaign that an action can touch, and a page can depend on."""

CAMPAIGN = "campaign"  # its own row: settings and the clock
PURSE = "purse"
MEMBERS = "members"
# Someone is wanted. Every page follows this, as it does the two above.
ATTENTION = "attention"
LOG = "log"
# Whatever only Referees may see. Players are never told that it changed.
REFEREE = "referee"

_CHARACTER = "character:"


def character(character_id: int) -> str:
    return f"{_CHARACTER}{character_id}"


def character_ids(topics: set[str]) -> list[int]:
    return sorted(int(t.removeprefix(_CHARACTER)) for t in topics if t.startswith(_CHARACTER))
