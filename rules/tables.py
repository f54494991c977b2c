"""The editable tables, and the one way in which their rows change and keep a history."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.db import connection, transaction

from rules.forms import EquipmentForm, KitForm, MonsterForm, RowForm, SpellForm
from rules.models import Equipment, Kit, Monster, Spell, TableEdit
from rules.models.rows import new_stock_key
from rules.models.spells import AIM_COLUMNS, EFFECT_COLUMNS

# Beside its columns, a row has one switch: retired on the site, or hidden in a campaign.
RETIRED = "retired"
_EFFECTS = tuple(name for name in EFFECT_COLUMNS if name not in ("name", "description"))
BATCH = 1000


@dataclass(frozen=True, slots=True)
class Difference:
    label: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.label}: {self.before or 'blank'} → {self.after or 'blank'}"


@dataclass(frozen=True)
class Table:
    name: str
    noun: str
    model: type[Any]
    form: type[RowForm]
    sections: Mapping[str, tuple[str, ...]]
    retired_as: str = RETIRED

    @cached_property
    def fields(self) -> dict[str, forms.Field]:
        columns = {name: self.form.base_fields[name] for name in self.model.column_names()}
        return columns | {
            RETIRED: forms.BooleanField(label=self.retired_as.capitalize(), required=False)
        }

    @cached_property
    def defaults(self) -> dict[str, Any]:
        return self.values_of(self.model())

    def values_of(self, row: Any) -> dict[str, Any]:
        return {name: getattr(row, name) for name in self.fields}

    def uses(self, row: Any, columns: Iterable[str]) -> bool:
        return any(getattr(row, column) != self.defaults[column] for column in columns)

    def show(self, column: str, value: Any) -> str:
        field = self.fields[column]
        if isinstance(field, forms.BooleanField):
            return "yes" if value else "no"
        if column == "price" and value is None:
            return "not for sale"
        if isinstance(field, forms.ChoiceField) and value:
            return str(dict(self.model._meta.get_field(column).choices).get(value, value))
        return str(field.prepare_value(value))

    def differences(
        self, before: Mapping[str, Any] | None, after: Mapping[str, Any]
    ) -> list[Difference]:
        """Each column that changed. For a new row, each that is not at its default."""
        return [
            Difference(
                str(self.fields[column].label),
                self.show(column, old) if before else "",
                self.show(column, after[column]),
            )
            for column, old in (before or self.defaults).items()
            if after[column] != old
        ]


# fmt: off
EQUIPMENT = Table("equipment", "item", Equipment, EquipmentForm, {
    "": ("name", "category", "price", "size", "has_quality", "notes"),
    "As a weapon": ("damage", "range_short", "range_long", "ammunition", "two_handed",
                    "throwable", "firearm", "bladed"),
    "When worn": ("worn_as", "rating", "evasion", "silent", "heavy"),
    "As gear or a mount": ("use", "bundle", "capacity"),
})
KITS = Table("kits", "kit", Kit, KitForm, {"": ("name", "description", "contents")})
SPELLS = Table("spells", "spell", Spell, SpellForm, {
    "": ("name", "spell_list", "level", "description", "source"),
    "Casting": AIM_COLUMNS,
    "Effects": _EFFECTS,
    "Reversed form": tuple(f"reversed_{name}" for name in EFFECT_COLUMNS),
})
MONSTERS = Table("monsters", "monster", Monster, MonsterForm, {
    "": ("name", "hit_dice", "hp", "armor_class", "odds", "damage", "attacks", "on_hit",
         "speed", "morale", "appearing", "guile", "exp_bonus", "undead", "notes", "source"),
})
# fmt: on
TABLES = {table.name: table for table in (EQUIPMENT, KITS, SPELLS, MONSTERS)}
# Called inside the transaction that has changed a table.
after_edits: list[Callable[[Table], None]] = []


@dataclass(frozen=True, slots=True)
class Edit:
    """A row's values before and after. A new row has neither `key` nor `before`."""

    key: str
    before: Mapping[str, Any] | None
    after: Mapping[str, Any]


@contextmanager
def locked(table: Table) -> Iterator[None]:
    """A transaction in which nobody else edits the table. Reading it is not held up."""
    with transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {table.model._meta.db_table} IN EXCLUSIVE MODE")
        yield


def site_values(table: Table, **lookups: Any) -> dict[str, dict[str, Any]]:
    """The values of the site's rows, retired ones too, by stock key, oldest first."""
    rows = table.model._default_manager.filter(**lookups).order_by("pk")
    return {row.stock_key: table.values_of(row) for row in rows}


def save_edits(table: Table, edits: Sequence[Edit], author: str) -> list[Any]:
    """Writes the rows and their history. Call it inside `locked`."""
    taken = set(table.model.objects.values_list("stock_key", flat=True))
    rows, history = [], []
    for edit in edits:
        key = edit.key or new_stock_key(edit.after["name"], taken)
        taken.add(key)
        rows.append(table.model(stock_key=key, **edit.after))
        if edit.after != edit.before:
            history.append(_record(table, key, edit, author))
    table.model.objects.bulk_create(
        rows, BATCH, update_conflicts=True, unique_fields=["stock_key"], update_fields=table.fields
    )
    TableEdit.objects.bulk_create(history, BATCH)
    for tell in after_edits if history else ():
        tell(table)
    return rows


def _record(table: Table, key: str, edit: Edit, author: str) -> TableEdit:
    differences = table.differences(edit.before, edit.after)
    return TableEdit(
        table=table.name,
        stock_key=key,
        author=author,
        added=edit.before is None,
        differences=[(each.label, each.before, each.after) for each in differences],
    )
