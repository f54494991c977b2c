import json
from collections.abc import Iterable

from django.db.models import QuerySet

from campaigns.models import Entry, EntryKind, HomebrewEquipment, HomebrewSpell
from campaigns.write import Write
from campaigns.write.hooks import log_of, with_change
from campaigns.write.perform import CHANNEL
from database import sql
from rules.tables import Table


def a_hidden_row_leaves_the_log(write: Write, entry: Entry) -> None:
    rows: list[HomebrewEquipment | HomebrewSpell] = [
        *write.changed(HomebrewEquipment, "retired"),
        *write.changed(HomebrewSpell, "retired"),
    ]
    if hidden := [row for row in rows if row.retired]:
        redact_rows(log_of(write), hidden)
        entry.secret |= len(entry.changes) == 1


def redact_rows(log: QuerySet[Entry], rows: Iterable[HomebrewEquipment | HomebrewSpell]) -> None:
    """And any earlier row of the same name."""
    hidden = [(row._meta.label_lower, row) for row in rows]
    ids = {(label, row.id) for label, row in hidden}
    names = {(label, row.name) for label, row in hidden}
    told = log.filter(
        with_change({"model": label} for label in {label for label, _ in hidden}),
        kind__in=(EntryKind.CAMPAIGN, EntryKind.UNDO),
        # An entry for several rows is a spreadsheet's, and only counts them.
        changes__1__isnull=True,
    )
    changes = {pk: change for pk, [change] in told.values_list("id", "changes")}
    for change in changes.values():
        if change["op"] == "remove" and (change["model"], change["fields"].get("name")) in names:
            ids.add((change["model"], change["id"]))
    about = [pk for pk, change in changes.items() if (change["model"], change["id"]) in ids]
    log.filter(id__in=about).update(secret=True)


def tell_every_campaign(table: Table) -> None:
    news = {"campaign": None, "changed": [table.model._meta.db_table], "secret": True}
    sql.run("SELECT pg_notify(%s, %s)", [CHANNEL, json.dumps(news)])
