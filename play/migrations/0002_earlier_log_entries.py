"""Brings the log of release 0.1.0 into line. It has its own copy of the rules for hiding values,
so that it does the same whatever becomes of the app's."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import reduce
from operator import or_
from typing import Any

from django.db import migrations
from django.db.models import Q

FILE_AMENDMENTS = r"""
UPDATE campaigns_entry SET session_number = substring(text FROM 'session (\d+)')::integer
WHERE kind IN ('exp', 'undo') AND text ~ (
    '^(Undid: |Restored: )?' ||
    '((Amended|Restored) session \d{1,5}''s award|Withdrew the award for session \d{1,5}\.)'
)
"""
_CLAIM, _ITEM = "play.claim", "characters.item"
_SESSION, _RECEIPT = "play.gamesession", "play.receipt"
_KINDS = ("treasure", "gear", "trait", "exp", "undo")
# An entry that changes none of these in an item, such as a move, does not price it.
_PRICING = {"price", "value_hidden", "count", "quality"}
_GOLD = re.compile(r"\d[\d,]*(\.\d+)? GP")
_AWARD = re.compile(r": [\d,.]+ ×.*")


def cover_hidden_values(apps: Any, schema_editor: Any) -> None:
    hidden: dict[int, list[Any]] = {}
    for label in ("play.Claim", "characters.Item"):
        for find in apps.get_model(label).objects.filter(value_hidden=True):
            hidden.setdefault(find.campaign_id, []).append(find)
    entries = apps.get_model("campaigns.Entry").objects
    for campaign_id, finds in hidden.items():
        _hide_values(entries.filter(campaign_id=campaign_id), finds)


def _hide_values(log: Any, hidden: Sequence[Any]) -> None:
    rows = {(find._meta.label_lower, find.id) for find in hidden} | _withdrawn_twins(log, hidden)
    counted = (v for v in map(vars, hidden) if v.get("verdict") == "accepted")
    rows |= {(_SESSION, claim["session_id"]) for claim in counted}
    about = _with_change({"model": model, "id": pk} for model, pk in rows)
    # Saving a claim as it was changes no row, and still quotes it.
    idle = Q(kind="treasure", changes=[])
    entries = list(log.filter(about | idle, kind__in=_KINDS, secret=False))
    names = {find.name for find in hidden} | {*_names_of(rows, entries)}
    for entry in entries:
        if _quotes(entry, rows, names) and _cover_figures(entry, names):
            entry.save(update_fields=["text", "details", "referee_text"])


def _cover_figures(entry: Any, names: Collection[str]) -> bool:
    was = [entry.text, *entry.details]
    if _is_award(entry):
        now = [_AWARD.sub(".", entry.text)]
    else:
        now = [_without_gold(entry.text)] + [
            _without_gold(line) if entry.kind != "treasure" or _named(line, names) else line
            for line in entry.details
        ]
    if now == was:
        return False
    entry.text, *entry.details = now
    covered = [line.removesuffix(".") + "." for line in was if line not in now]
    entry.referee_text = " ".join([*covered, entry.referee_text]).strip()
    return True


def _withdrawn_twins(log: Any, hidden: Sequence[Any]) -> set[tuple[str, int]]:
    names = {_bare_name(find.name) for find in hidden}
    values = {(v["session_id"], v["value"]) for v in map(vars, hidden) if v.get("value")}
    likes = ({"model": model, "op": op} for model in (_CLAIM, _ITEM) for op in ("create", "remove"))
    withdrawals = log.filter(_with_change(likes), kind__in=("treasure", "undo"))
    twins: set[tuple[str, int]] = set()
    for changes in withdrawals.order_by("revision").values_list("changes", flat=True):
        for change in changes:
            row, fields = (change["model"], change["id"]), change.get("fields", {})
            if change["op"] == "create":
                twins.discard(row)
            elif change["op"] == "remove" and change["model"] in (_CLAIM, _ITEM):
                value = (fields.get("session_id"), Decimal(fields.get("value") or 0))
                if _bare_name(fields["name"]) in names or value in values:
                    twins.add(row)
    return twins


def _names_of(rows: Collection[tuple[str, int]], entries: Sequence[Any]) -> Iterator[str]:
    for change in (change for entry in entries for change in entry.changes):
        if (change["model"], change["id"]) in rows:
            parts = (change.get(part, {}) for part in ("fields", "before", "after"))
            yield from (part["name"] for part in parts if "name" in part)


def _quotes(entry: Any, rows: Collection[tuple[str, int]], names: Collection[str]) -> bool:
    if not entry.changes:
        return any(f" {name} (" in entry.text for name in names)
    about = [change for change in entry.changes if (change["model"], change["id"]) in rows]
    if _is_award(entry):
        return any(change["model"] == _SESSION for change in about)
    return any(map(_prices, about))


def _prices(change: Any) -> bool:
    return change["model"] == _CLAIM or not _PRICING.isdisjoint(
        change.get("after") or change.get("by") or change["fields"]
    )


def _is_award(entry: Any) -> bool:
    return any(change["model"] == _RECEIPT for change in entry.changes)


def _named(line: str, names: Collection[str]) -> bool:
    return any(line.startswith(f"{name} (") for name in names)


def _without_gold(line: str) -> str:
    return _GOLD.sub("? GP", line).replace("(? GP)", "(value hidden)")


def _with_change(likes: Iterable[dict[str, Any]]) -> Q:
    return reduce(or_, (Q(changes__contains=[like]) for like in likes), Q(pk__in=[]))


def _bare_name(name: str) -> str:
    plain = name.casefold().replace("’", "'")
    return plain.removeprefix("a ").removeprefix("the ").removesuffix("s")


class Migration(migrations.Migration):
    dependencies = [("play", "0001_initial")]

    operations = [
        migrations.RunSQL(FILE_AMENDMENTS, migrations.RunSQL.noop),
        migrations.RunPython(cover_hidden_values, migrations.RunPython.noop),
    ]
