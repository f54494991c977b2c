"""Earlier entries, read for what their changes recorded and no row holds any more."""

import json

from campaigns.models import Entry, EntryKind
from campaigns.write.changes import Change
from campaigns.write.write import Write
from database import sql


def entries_with(
    write: Write, like: Change, kind: EntryKind, *, after: int = 0, most: int | None = None
) -> list[Entry]:
    """Those since a revision with a change that holds all that `like` does, newest first."""
    entries = sql.select(
        Entry,
        "campaign_id = %s AND kind = %s AND revision > %s AND changes @> %s::jsonb"
        " ORDER BY revision DESC LIMIT %s",
        *(write.campaign.id, kind, after, json.dumps([like]), most),
    )
    for entry in entries:
        write.draw_on(entry)
    return entries
