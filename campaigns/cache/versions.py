"""`Campaign.versions` holds the revision at which each of these keys last changed.

*                             everything: the revision has moved outside an action, as in a restore
characters_item               any of the campaign's items
characters_item.rows          the same, but for busy fields
characters_item.owner_id=7    the items with this id or foreign key, but for busy fields
characters_character.hp=7     one busy field of one row
characters_character.hp.zero=7  that field reaching 0, or leaving it
campaigns_entry.party_id=7    one party's part of the log
campaigns_entry.by_referee=7  the Referee's entries in that part
campaigns_entry.rolls=7       that party's open rolls
@0000000120                   the campaign reaching that revision; it is not stored
characters_item.older         whichever keys with an = have been dropped to make room
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from math import inf
from typing import Any

from campaigns.cache.reads import ANY_ACTION, note, reaching
from campaigns.models import Campaign, Recorded

# Whatever notes a key for a part of the log notes this too.
OLD_ENTRIES = f"{ANY_ACTION}.older"
MOST_ROW_KEYS = 80


def keys_read(model: type[Recorded], equal: Mapping[str, Any]) -> list[str]:
    """What the rows with these values depend on. A tuple matches any of its items."""
    table = model._meta.db_table
    if not model.BUSY_FIELDS.isdisjoint(equal):
        return [table]
    for name in equal:  # The first key decides, so callers put the most specific first.
        if name in _key_fields(model):
            values = equal[name] if isinstance(equal[name], tuple) else [equal[name]]
            return [f"{table}.older", *(f"{table}.{name}={value}" for value in values)]
    return [f"{table}.rows", f"{table}.older"] if model.BUSY_FIELDS else [f"{table}.rows"]


def busy_keys(model: type[Recorded], rows: Iterable[Sequence[Any]]) -> list[str]:
    """For rows as Postgres gives them."""
    table, at = model._meta.db_table, model._meta.concrete_fields.index(model._meta.pk)
    return [f"{table}.{name}={row[at]}" for name in model.BUSY_FIELDS for row in rows]


def is_zero(row: Recorded, busy_field: str) -> bool:
    """Depends on the field only as it reaches 0 or leaves it."""
    note([f"{row._meta.db_table}.{busy_field}.zero={row.id}"])
    return not vars(row)[busy_field]


def keys_changed(row: Recorded, fields: Collection[str]) -> list[str]:
    """Ask both before a row changes and after."""
    table = row._meta.db_table
    busy = row.BUSY_FIELDS.intersection(fields)
    keys = [table, *(f"{table}.{name}={row.id}" for name in busy)]
    keys += [f"{table}.{name}.zero={row.id}" for name in busy if vars(row)[name] == 0]
    if not row.BUSY_FIELDS.issuperset(fields):
        keys.append(f"{table}.rows")
        keys += [f"{table}.{name}={getattr(row, name)}" for name in _key_fields(type(row))]
    return keys


def party_log(party_id: int) -> str:
    return f"{ANY_ACTION}.party_id={party_id}"


def referees_log(party_id: int) -> str:
    return f"{ANY_ACTION}.by_referee={party_id}"


def party_rolls(party_id: int) -> str:
    return f"{ANY_ACTION}.rolls={party_id}"


def is_before(campaign: Campaign, revision: int) -> bool:
    """For what is shown only for so many actions, and must be redrawn once they have passed."""
    if campaign.revision < revision:
        note([reaching(revision)])
    return campaign.revision < revision


def bump(campaign: Campaign, keys: Iterable[str]) -> list[str]:
    """Mark keys as changed at the campaign's revision, and return them as they are stored."""
    versions = campaign.versions
    versions["*"] = _all_changed_at(versions, campaign.revision - 1)
    versions.update(dict.fromkeys([*keys, ANY_ACTION], campaign.revision))
    of_rows = [key for key in versions if "=" in key]
    for key in sorted(of_rows, key=versions.__getitem__)[:-MOST_ROW_KEYS]:
        older = f"{key.partition('.')[0]}.older"
        versions[older] = max(versions.pop(key), versions.get(older, 0))
    changed = [key for key, revision in versions.items() if revision == campaign.revision]
    return [*changed, reaching(campaign.revision)]


def changed_since(campaign: Campaign, revision: int) -> set[str] | None:
    """The keys that have changed since a revision, or None if anything may have."""
    versions, now = campaign.versions, campaign.revision
    # A page's panels all ask about the same one or two revisions.
    known: dict[Any, set[str] | None] = vars(campaign).setdefault("changed_between", {})
    if (revision, now) not in known:
        changed = {key for key, at in versions.items() if at > revision}
        known[revision, now] = (
            changed if _all_changed_at(versions, now) <= revision <= now else None
        )
    return known[revision, now]


def good_until(keys: Iterable[str]) -> float:
    """The revision that outdates these reads by itself."""
    first = min(keys, default="")
    return int(first[1:]) if first.startswith("@") else inf


def _all_changed_at(versions: Mapping[str, int], revision: int) -> int:
    return versions.get("*", 0) if versions.get(ANY_ACTION, 0) == revision else revision


@cache
def _key_fields(model: type[Recorded]) -> list[str]:
    fields = model._meta.concrete_fields
    keys = (f.attname for f in fields if f.is_relation and f.name != "campaign")
    return ["id", *keys, *model.VERSIONED_BY]
