"""The rows that every installation starts with."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth.models import Group, Permission
from django.db import transaction

from rules.models import Equipment, Kit, Monster, Spell
from rules.models.rows import new_stock_key
from rules.stock.equipment import EQUIPMENT
from rules.stock.kits import KITS
from rules.stock.monsters import MONSTERS
from rules.stock.spells import SPELLS

EDITOR_GROUP = "Equipment editor"
EDITOR_PERMISSIONS = ("view_equipment", "add_equipment", "change_equipment")


def load_stock() -> None:
    """Adds the stock rows that are missing. A row that is there, edited or retired, is left."""
    with transaction.atomic():
        _add_missing(Equipment, EQUIPMENT)
        _add_missing(Kit, KITS)
        _add_missing(Spell, SPELLS)
        _add_missing(Monster, MONSTERS)
        editor_group()


def editor_group() -> Group:
    group, created = Group.objects.get_or_create(name=EDITOR_GROUP)
    if created:
        of_rules = Permission.objects.filter(content_type__app_label="rules")
        group.permissions.set(of_rules.filter(codename__in=EDITOR_PERMISSIONS))
    return group


def _add_missing(model: type[Any], rows: Iterable[dict[str, Any]]) -> None:
    # A conflict on the key is the same row; one on the name is an admin's own, which wins.
    model.objects.bulk_create(
        (model(stock_key=new_stock_key(row["name"]), **row) for row in rows),
        ignore_conflicts=True,
    )
