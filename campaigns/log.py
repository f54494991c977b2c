"""Reading the log. A player's query leaves out secret entries and the Referee's side of others."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db import connection

from campaigns import sql
from campaigns.models import Entry, Membership
from campaigns.seat import Seat
from campaigns.write.rolling import Die

PAGE_SIZE = 30


class Line(NamedTuple):
    id: int
    revision: int
    member_id: int
    by_referee: bool
    at: datetime
    clock: int
    session_number: int | None
    kind: str
    text: str
    details: list[str]
    secret: bool
    by_hand: bool
    undoable: bool
    referee_text: str
    who: str
    undone: bool
    dice: list[Die]


@dataclass(frozen=True)
class Filter:
    character_id: int | None = None
    session_number: int | None = None
    kinds: tuple[str, ...] = ()
    search: str = ""
    by_hand: bool = False
    before: int | None = None  # a revision


EVERYTHING = Filter()
_ENTRIES, _MEMBERS = Entry._meta.db_table, Membership._meta.db_table
_SELECT = f"""
    SELECT id, revision, member_id, by_referee, at, clock, session_number, kind, text, details,
        secret, by_hand, undoable,
        CASE WHEN %(referee)s THEN referee_text ELSE '' END,
        (SELECT name FROM {_MEMBERS} m WHERE m.id = e.member_id),
        coalesce((SELECT mod(max(depth) - e.depth, 2) = 1 FROM {_ENTRIES} later
            WHERE later.origin_id = coalesce(e.origin_id, e.id)), false),
        dice
    FROM {_ENTRIES} e WHERE campaign_id = %(campaign)s AND (%(referee)s OR NOT secret)
"""
_TESTS = {
    "character_id": "character_ids @> ARRAY[%(character_id)s::bigint]",
    "session_number": "session_number = %(session_number)s",
    "kinds": "kind = ANY(%(kinds)s)",
    "search": "(text ILIKE %(search)s OR (%(referee)s AND referee_text ILIKE %(search)s))",
    "by_hand": "by_hand",
    "before": "revision < %(before)s",
}


def lines(seat: Seat, only: Filter = EVERYTHING, limit: int = PAGE_SIZE) -> list[Line]:
    """The newest entries that this member may see, newest first, in one query."""
    tests = "".join(f" AND {test}" for name, test in _TESTS.items() if getattr(only, name))
    params: dict[str, Any] = {
        **vars(only),
        "kinds": list(only.kinds),
        "search": f"%{connection.ops.prep_for_like_query(only.search)}%",
        "campaign": seat.campaign.id,
        "referee": seat.is_referee,
        "limit": limit,
    }
    rows = sql.run(f"{_SELECT}{tests} ORDER BY revision DESC LIMIT %(limit)s", params)
    return [Line._make((*row[:-1], json.loads(row[-1]))) for row in rows]
