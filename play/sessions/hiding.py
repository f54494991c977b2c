"""Moving a hidden value from the players' side of earlier entries to the Referee's."""

import re
from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal

from django.db.models import Q, QuerySet

from campaigns.models import Entry, EntryKind
from campaigns.write.changes import Change, fields_in
from campaigns.write.hooks import with_change
from characters.models import Item
from play.models import Claim, GameSession, Receipt, Verdict
from play.sessions.queries import bare_name

Find = Claim | Item
_CLAIM, _ITEM, _SESSION, _RECEIPT = (
    model._meta.label_lower for model in (Claim, Item, GameSession, Receipt)
)
_KINDS = (EntryKind.TREASURE, EntryKind.GEAR, EntryKind.TRAIT, EntryKind.EXP, EntryKind.UNDO)
# An entry that changes none of these in an item, such as a move, does not price it.
_PRICING = {"price", "value_hidden", "count", "quality"}
_GOLD = re.compile(r"\d[\d,]*(\.\d+)? GP")
_AWARD = re.compile(r": [\d,.]+ ×.*")


def hide_values(log: QuerySet[Entry], hidden: Sequence[Find]) -> None:
    """Those of these finds, and of any that was undone or rejected to make way for one."""
    rows = {(find._meta.label_lower, find.id) for find in hidden} | _withdrawn_twins(log, hidden)
    counted = (v for v in map(vars, hidden) if v.get("verdict") == Verdict.ACCEPTED)
    rows |= {(_SESSION, claim["session_id"]) for claim in counted}
    about = with_change({"model": model, "id": pk} for model, pk in rows)
    # Saving a claim as it was changes no row, and still quotes it.
    idle = Q(kind=EntryKind.TREASURE, changes=[])
    entries = list(log.filter(about | idle, kind__in=_KINDS, secret=False))
    names = {find.name for find in hidden} | {*_names_of(rows, entries)}
    for entry in entries:
        if _quotes(entry, rows, names) and cover_figures(entry, names):
            entry.save(update_fields=["text", "details", "referee_text"])


def cover_figures(entry: Entry, names: Collection[str]) -> bool:
    """Returns whether there were any. `names` picks the lines from a list of several finds."""
    was = [entry.text, *entry.details]
    if _is_award(entry):
        now = [_AWARD.sub(".", entry.text)]
    else:
        now = [_without_gold(entry.text)] + [
            _without_gold(line) if entry.kind != EntryKind.TREASURE or _named(line, names) else line
            for line in entry.details
        ]
    if now == was:
        return False
    entry.text, *entry.details = now
    covered = [line.removesuffix(".") + "." for line in was if line not in now]
    entry.referee_text = " ".join([*covered, entry.referee_text]).strip()
    return True


def _withdrawn_twins(log: QuerySet[Entry], hidden: Sequence[Find]) -> set[tuple[str, int]]:
    """Removed rows of a like name, and a session's removed claims of the same value."""
    names = {bare_name(find.name) for find in hidden}
    values = {(v["session_id"], v["value"]) for v in map(vars, hidden) if v.get("value")}
    likes = ({"model": model, "op": op} for model in (_CLAIM, _ITEM) for op in ("create", "remove"))
    withdrawals = log.filter(with_change(likes), kind__in=(EntryKind.TREASURE, EntryKind.UNDO))
    twins: set[tuple[str, int]] = set()
    for changes in withdrawals.order_by("revision").values_list("changes", flat=True):
        for change in changes:
            row, fields = (change["model"], change["id"]), change.get("fields", {})
            if change["op"] == "create":
                twins.discard(row)
            elif change["op"] == "remove" and change["model"] in (_CLAIM, _ITEM):
                value = (fields.get("session_id"), Decimal(fields.get("value") or 0))
                if bare_name(fields["name"]) in names or value in values:
                    twins.add(row)
    return twins


def _names_of(rows: Collection[tuple[str, int]], entries: Sequence[Entry]) -> Iterator[str]:
    for change in (change for entry in entries for change in entry.changes):
        if (change["model"], change["id"]) in rows:
            parts = (change.get(part, {}) for part in ("fields", "before", "after"))
            yield from (part["name"] for part in parts if "name" in part)


def _quotes(entry: Entry, rows: Collection[tuple[str, int]], names: Collection[str]) -> bool:
    if not entry.changes:
        return any(f" {name} (" in entry.text for name in names)
    about = [change for change in entry.changes if (change["model"], change["id"]) in rows]
    if _is_award(entry):
        return any(change["model"] == _SESSION for change in about)
    return any(map(_prices, about))


def _prices(change: Change) -> bool:
    return change["model"] == _CLAIM or not _PRICING.isdisjoint(fields_in(change))


def _is_award(entry: Entry) -> bool:
    """An award's sum, and each share of it, holds the values that it counted."""
    return any(change["model"] == _RECEIPT for change in entry.changes)


def _named(line: str, names: Collection[str]) -> bool:
    return any(line.startswith(f"{name} (") for name in names)


def _without_gold(line: str) -> str:
    return _GOLD.sub("? GP", line).replace("(? GP)", "(value hidden)")
