"""How an entry records what it changed, in one form for every model.

{"op": "create" or "remove", "model", "id", "fields": {field: value}}
{"op": "set", "model", "id", "before": {field: value}, "after": {field: value}}
{"op": "add", "model", "id", "by": {field: difference}}
"""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.apps import apps

from campaigns.models import Recorded
from database import sql

Change = dict[str, Any]
Values = Mapping[str, Any]
_AS_TEXT = (Decimal, date, UUID)


def change(op: str, row: Recorded, **parts: Values) -> Change:
    made = {"op": op, "model": row._meta.label_lower, "id": row.id}
    for part, values in parts.items():
        made[part] = {k: str(v) if isinstance(v, _AS_TEXT) else v for k, v in values.items()}
    return made


def fields_of(row: Recorded) -> dict[str, Any]:
    attnames = sql.table(type(row)).fields
    return {a: getattr(row, a) for a in attnames if a not in ("id", "campaign_id")}


def fields_in(change: Change) -> Values:
    fields: Values = change.get("after") or change.get("by") or change["fields"]
    return fields


def model_of(change: Change) -> type[Recorded]:
    model: type[Recorded] = apps.get_model(change["model"])
    return model


def values_of(change: Change, part: str) -> dict[str, Any]:
    """One part of a change, as Python values again."""
    fields = sql.table(model_of(change)).fields
    return {
        attname: None if value is None else fields[attname].to_python(value)
        for attname, value in change[part].items()
    }
