"""Reading the log. A player's query leaves out secret entries and the Referee's side of others."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Max

from campaigns.cache.reads import ANY_ACTION, note, unrecorded
from campaigns.cache.store import remembered
from campaigns.cache.versions import OLD_ENTRIES, is_before, keys_read, party_log, party_rolls
from campaigns.log import search as log_search
from campaigns.models import Entry, EntryKind, Membership, Recorded
from campaigns.scope import WHO_IS_LOOKING, CampaignScope
from campaigns.write.changes import Change
from campaigns.write.hooks import log_of
from campaigns.write.rolling import Die
from campaigns.write.write import Write
from database import sql
from database.sql import run_prepared

PAGE_SIZE = 30
# All that a player is told of a secret entry that they made.
SENT_IN_SECRET = "Sent to the Referee."
_ENTRIES, _MEMBERS = Entry._meta.db_table, Membership._meta.db_table
_COLUMNS = f"""
    id, revision, party_id, member_id, by_referee, at, clock, session_number, kind, text, details,
    secret, by_hand, undoable,
    CASE WHEN %(referee)s THEN referee_text ELSE '' END,
    (SELECT name FROM {_MEMBERS} m WHERE m.id = e.member_id),
    (SELECT ARRAY[
        depth - e.depth,
        CASE WHEN %(referee)s OR (member_id = %(member)s AND NOT by_referee) THEN id END
    ] FROM {_ENTRIES} WHERE origin_id = coalesce(e.origin_id, e.id) ORDER BY depth DESC LIMIT 1),
    dice
"""
_VISIBLE = "campaign_id = %(campaign)s AND (%(referee)s OR NOT secret)"
_TESTS = {
    "character_id": "character_ids @> ARRAY[%(character_id)s::bigint]",
    "session_number": "session_number = %(session_number)s",
    "party_id": "party_id = %(party_id)s",
    "kinds": "kind IN ({kinds})",
    "by_hand": "by_hand",
    "before": "revision < %(before)s",
    "after": "revision > %(after)s",
}


class Line(NamedTuple):
    id: int
    revision: int
    party_id: int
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
    undone_by: int | None  # The entry that undid it, if that is this member's to undo.
    dice: list[Die]


@dataclass(frozen=True)
class Filter:
    character_id: int | None = None
    session_number: int | None = None
    kinds: tuple[str, ...] = ()
    search: str = ""
    by_hand: bool = False
    before: int | None = None  # a revision
    # A revision. With this, and no search, the oldest entries come first.
    after: int | None = None
    party_id: int | None = None


class Page(NamedTuple):
    lines: list[Line]
    older: int | None  # What to pass as `before` for the next page, if there is one.


EVERYTHING = Filter()


def lines(scope: CampaignScope, only: Filter = EVERYTHING, limit: int = PAGE_SIZE) -> list[Line]:
    """The newest entries that this member may see, newest first, in one query.

    Moves on a map are left out unless their kind is asked for.
    """
    # With one kind written out, rather than in an array, Postgres reads its index in order.
    kinds = {f"kind_{place}": kind for place, kind in enumerate(only.kinds)}
    tests = [_VISIBLE, *(test for name, test in _TESTS.items() if getattr(only, name))]
    tests += [] if kinds else [f"kind <> '{EntryKind.MOVE}'"]
    where = " AND ".join(tests).format(kinds=", ".join(f"%({name})s" for name in kinds))
    params: dict[str, Any] = {
        **vars(only),
        **kinds,
        "campaign": scope.campaign.id,
        "member": scope.member.id,
        "referee": scope.is_referee,
        "limit": limit,
    }
    order = "DESC" if only.after is None else "ASC"
    source = f"{_ENTRIES} e WHERE {where} ORDER BY revision {order} LIMIT {limit:d}"
    if only.search:
        words = log_search.words_in(only.search)
        if not words:
            return []
        source = log_search.source(where, referee=scope.is_referee)
        params |= log_search.params(words)
    run = run_prepared if only == EVERYTHING else sql.run
    note([WHO_IS_LOOKING, _MEMBERS, *[ANY_ACTION] * (EntryKind.MOVE in only.kinds)])
    note_the_log(scope)
    with unrecorded():  # The query would make it depend on moves too.
        return [_line(*row) for row in run(f"SELECT {_COLUMNS} FROM {source}", params)]


def note_the_log(scope: CampaignScope) -> None:
    """What is being drawn depends on every action but a move."""
    note([OLD_ENTRIES, *(party_log(party.id) for party in scope.parties)])


def latest(scope: CampaignScope, limit: int) -> list[Line]:
    """The newest of the party's entries. A lone party has those of all that merged into it."""
    only = Filter(party_id=scope.party_id) if scope.parties[1:] else EVERYTHING
    note([OLD_ENTRIES, party_log(scope.party_id), WHO_IS_LOOKING, _MEMBERS])
    with unrecorded():  # No move, and no other party's entry, can change the answer.
        return lines(scope, only, limit)


def latest_rolls(scope: CampaignScope, limit: int) -> list[tuple[str, list[Die]]]:
    """The text and dice of the party's newest open rolls this session, but for those undone."""
    session = scope.party.open_session_number
    # The `+ 0` keeps Postgres to the session's index. By the party's, it could read years of play.
    statement = f"""SELECT text, dice FROM {_ENTRIES} e
        WHERE campaign_id = %s AND party_id + 0 = %s
        AND NOT secret AND kind <> '{EntryKind.CHARACTER}'
        AND session_number {"= %s" if session else "IS NULL"}
        AND (dice @> '[{{"sides": 20}}]' OR kind = '{EntryKind.ROLL}' AND dice <> '[]')
        AND mod((SELECT count(*) FROM {_ENTRIES} WHERE origin_id = e.id), 2) = 0
        ORDER BY session_number DESC, revision DESC LIMIT {limit:d}"""
    values = [scope.campaign.id, scope.party_id, *([session] if session else [])]
    note([OLD_ENTRIES, party_rolls(scope.party_id)])
    with unrecorded():  # Only a roll or an undo can change the answer.
        return [(text, json.loads(dice)) for text, dice in run_prepared(statement, values)]


def latest_changes(scope: CampaignScope, limit: int) -> Iterator[tuple[bool, list[Change]]]:
    """The party's entries but for moves, newest first: whether by the Referee, and its changes."""
    statement = f"""SELECT by_referee, changes FROM {_ENTRIES}
        WHERE party_id = %s AND kind <> '{EntryKind.MOVE}' ORDER BY revision DESC LIMIT {limit:d}"""
    return ((who, json.loads(made)) for who, made in run_prepared(statement, [scope.party_id]))


def is_among_latest(scope: CampaignScope, revision: int, count: int, moves: bool = False) -> bool:
    """Whether the party has made fewer entries than this since a revision.

    Moves on a map count only if asked for. Secret entries never do, which would give them away.
    """

    def from_the_log() -> bool:
        later = f"""SELECT FROM {_ENTRIES} WHERE party_id = %s AND revision > %s AND NOT secret
            AND kind <> %s ORDER BY revision LIMIT {count:d}"""
        values = [scope.party_id, revision, "" if moves else EntryKind.MOVE.value]
        with unrecorded():
            among = run_prepared(f"SELECT count(*) FROM ({later}) later", values)[0][0] < count
        if among:
            note([ANY_ACTION] if moves else [OLD_ENTRIES, party_log(scope.party_id)])
        return bool(among)

    key = ("among the latest", scope.party_id, revision, count, moves)
    too_soon = is_before(scope.campaign, revision + count)
    return too_soon or remembered(scope.campaign, key, from_the_log)


def page_of(scope: CampaignScope, only: Filter) -> Page:
    found = lines(scope, only, PAGE_SIZE + 1)
    shown = found[:PAGE_SIZE]
    return Page(shown, shown[-1].revision if len(found) > PAGE_SIZE else None)


def last_session_number(scope: CampaignScope) -> int:
    """0 until a session has been opened."""
    log = Entry.objects.filter(campaign_id=scope.campaign.id)
    note_the_log(scope)
    with unrecorded():  # No move opens a session.
        return log.aggregate(last=Max("session_number"))["last"] or 0


def changed_since(scope: CampaignScope, model: type[Recorded], revision: int) -> bool:
    """Whether a later entry that players can read has changed one of the party's rows."""
    # Without the order, Postgres may hope for an early match, and read every campaign's log.
    statement = f"""SELECT id FROM {_ENTRIES}
        WHERE party_id = %s AND revision > %s AND NOT secret AND changes @> %s::jsonb
        ORDER BY revision LIMIT 1"""
    values = [scope.party_id, revision, json.dumps([{"model": model._meta.label_lower}])]
    note(keys_read(model, {"party_id": scope.party_id}))
    with unrecorded():  # No other entry can change the answer.
        return bool(run_prepared(statement, values))


def _line(*row: Any) -> Line:
    *columns, chain_end, dice = row
    steps, end_id = chain_end or (0, None)
    undone = steps % 2 == 1
    return Line._make((*columns, undone, end_id if undone else None, json.loads(dice)))


def entries_with(
    write: Write, like: Change, kind: EntryKind, *, after: int = 0, most: int | None = None
) -> list[Entry]:
    """Entries since a revision with a change that contains `like`, newest first."""
    found = log_of(write).filter(kind=kind, revision__gt=after, changes__contains=[like])
    entries = list(found.order_by("-revision")[:most])
    for entry in entries:
        write.draw_on(entry)
    return entries
