"""Finding log entries by the starts of their words.

A common word fills a page from the latest entries. Only a rarer one goes on to the index, which
has to fetch every match before it can sort them. Postgres cannot tell which a word is.
"""

import re
from typing import Any

from campaigns.models import Entry
from campaigns.models.words import ALL_WORDS, words_of

LONGEST = 200
_LATEST = 400
_ENTRIES = Entry._meta.db_table
_TYPED = words_of("%(words)s", "%(campaign)s")
_QUERY = f"(replace({_TYPED}::text, ' ', ':* & ') || ':*')::tsquery"


def words_in(search: str) -> list[str]:
    return re.findall(r"[^\W_]+", search[:LONGEST])


def params(words: list[str], before: int) -> dict[str, Any]:
    patterns = [f"%{word}%" for word in words]
    return {"words": " ".join(words), "patterns": patterns, "seam": before - _LATEST}


def source(where: str, *, referee: bool) -> str:
    """SQL for the matching entries, newest first, as `e`. Each OFFSET 0 fixes the plan."""
    text = "text || ' ' || referee_text" if referee else "text"
    has_words = f"{words_of(text, 'campaign_id')} @@ {_QUERY}"
    latest = f"{where} AND revision >= %(seam)s AND {text} ILIKE ALL(%(patterns)s)"
    indexed = f"(SELECT * FROM {_ENTRIES} WHERE {ALL_WORDS} @@ {_QUERY} OFFSET 0) matching"
    # The index holds the Referee's side of each entry too.
    return f"""(
        SELECT * FROM (SELECT * FROM {_ENTRIES} WHERE {latest} ORDER BY revision DESC OFFSET 0) new
        WHERE {has_words}
        UNION ALL
        SELECT * FROM (
            SELECT * FROM {indexed} WHERE {where} AND revision < %(seam)s
            ORDER BY revision DESC {"LIMIT %(limit)s" if referee else "OFFSET 0"}
        ) old WHERE %(referee)s OR referee_text = '' OR {has_words}
        LIMIT %(limit)s
    ) e ORDER BY revision DESC"""
