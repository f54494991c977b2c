"""The three editable tables, described once for the admin, homebrew and spreadsheets."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms

from rules.forms import EquipmentForm, MonsterForm, RowForm, SpellForm
from rules.models import Equipment, Monster, Spell
from rules.models.spells import AIM_COLUMNS, EFFECT_COLUMNS

# Beside its columns, a row has one switch: retired on the site, or hidden in a campaign.
RETIRED = "retired"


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


_EFFECTS = tuple(name for name in EFFECT_COLUMNS if name not in ("name", "description"))

# fmt: off
EQUIPMENT = Table("equipment", "item", Equipment, EquipmentForm, {
    "": ("name", "category", "price", "size", "has_quality", "notes"),
    "As a weapon": ("damage", "range_short", "range_long", "ammunition", "two_handed",
                    "throwable", "firearm", "bladed"),
    "When worn": ("worn_as", "rating", "evasion", "silent", "heavy"),
    "As gear or a mount": ("use", "bundle", "capacity"),
})
SPELLS = Table("spells", "spell", Spell, SpellForm, {
    "": ("name", "spell_list", "level", "description", "source"),
    "Casting": AIM_COLUMNS,
    "Effects": _EFFECTS,
    "Reversed form": tuple(f"reversed_{name}" for name in EFFECT_COLUMNS),
})
MONSTERS = Table("monsters", "monster", Monster, MonsterForm, {
    "": ("name", "hit_dice", "hp", "armor_class", "odds", "damage", "attacks", "guile",
         "exp_bonus", "undead", "notes", "source"),
})
# fmt: on
TABLES = {table.name: table for table in (EQUIPMENT, SPELLS, MONSTERS)}
