"""Values for cases that depend on the generated campaign."""

from collections.abc import Callable
from typing import Any

from django.db.models import Model

from benchmarks.stage import Stage

Lookup = Callable[[Stage], Any]


def item(name: str) -> Lookup:
    """The id of one of the character's items."""
    return lambda stage: stage.table.item(stage.character, name).id


def character(first_name: str) -> Lookup:
    return lambda stage: stage.named(first_name).id


def player_of(first_name: str) -> Lookup:
    return lambda stage: stage.named(first_name).player_id


def monsters(stage: Stage) -> int:
    return stage.table.size.monsters


def newest(model: type[Model], attname: str = "id", **equal: Any) -> Lookup:
    rows = model.objects.filter(**equal).values_list(attname, flat=True)
    return lambda stage: rows.filter(campaign_id=stage.table.campaign_id).latest("id")
