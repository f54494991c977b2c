"""Makes the log's entries about hidden homebrew secret, by the rules of the release after 0.1.0."""

from typing import Any

from django.db import migrations
from django.db.models import Q

MODELS = ("campaigns.homebrewequipment", "campaigns.homebrewspell")


def redact_hidden_homebrew(apps: Any, schema_editor: Any) -> None:
    hidden: dict[int, list[tuple[str, Any]]] = {}
    for label in MODELS:
        for row in apps.get_model(label).objects.filter(retired=True):
            hidden.setdefault(row.campaign_id, []).append((label, row))
    entries = apps.get_model("campaigns.Entry").objects
    for campaign_id, rows in hidden.items():
        _redact(entries.filter(campaign_id=campaign_id), rows)


def _redact(log: Any, hidden: list[tuple[str, Any]]) -> None:
    ids = {(label, row.id) for label, row in hidden}
    names = {(label, row.name) for label, row in hidden}
    equipment, spells = (Q(changes__contains=[{"model": label}]) for label in MODELS)
    told = log.filter(equipment | spells, kind__in=("campaign", "undo"), changes__1__isnull=True)
    changes = {pk: change for pk, [change] in told.values_list("id", "changes")}
    for change in changes.values():
        if change["op"] == "remove" and (change["model"], change["fields"].get("name")) in names:
            ids.add((change["model"], change["id"]))
    about = [pk for pk, change in changes.items() if (change["model"], change["id"]) in ids]
    log.filter(id__in=about).update(secret=True)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0011_map_entries")]

    operations = [migrations.RunPython(redact_hidden_homebrew, migrations.RunPython.noop)]
