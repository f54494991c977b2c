from functools import partial

from django import forms

from rules.engine.mods import check_amount
from rules.engine.refusal import Refusal
from rules.fields import MAX_HIT_DICE, DiceField, SpanField, WholeField
from rules.forms.rows import LineField, ParagraphsField, Problems, RowForm, Values, column
from rules.models import Spell, SpellTargets
from rules.models.spells import EFFECT_COLUMNS

_column = partial(column, Spell)
_LINES = (
    "name",
    "condition",
    "cures",
    "reversed_name",
    "reversed_condition",
    "reversed_cures",
    "source",
)
_PARAGRAPHS = ("description", "reversed_description")


class SpellForm(RowForm):
    level = _column("level", WholeField, min=1, max=7)
    range_feet = _column("range_feet", WholeField, max=10_000, unit="ft")
    max_targets = _column("max_targets", WholeField, min=1, max=100)
    max_hit_dice = _column("max_hit_dice", WholeField, min=1, max=MAX_HIT_DICE, unit="hd")
    duration = _column("duration", SpanField)
    damage = _column("damage", DiceField)
    healing = _column("healing", DiceField)
    mod_amount = _column("mod_amount", WholeField, min=-100, max=100, unit="%")
    reversed_duration = _column("reversed_duration", SpanField)
    reversed_damage = _column("reversed_damage", DiceField)
    reversed_healing = _column("reversed_healing", DiceField)
    reversed_mod_amount = _column("reversed_mod_amount", WholeField, min=-100, max=100, unit="%")

    class Meta:
        model = Spell
        fields = Spell.column_names()
        field_classes = dict.fromkeys(_LINES, LineField) | dict.fromkeys(
            _PARAGRAPHS, ParagraphsField
        )
        widgets = {name: forms.Textarea({"rows": 3}) for name in _PARAGRAPHS}

    @staticmethod
    def problems(row: Values) -> Problems:
        if row["max_targets"] and row["targets"] != SpellTargets.SEVERAL:
            yield "max_targets", "This is for spells with several targets. Clear it."
        if not row["reversed_name"] and any(row[f"reversed_{name}"] for name in EFFECT_COLUMNS):
            yield "reversed_name", "Name the reversed form, or clear its effects."
        yield from _effect_problems(row, "")
        yield from _effect_problems(row, "reversed_")


def _effect_problems(row: Values, prefix: str) -> Problems:
    target, amount = row[f"{prefix}mod_target"], row[f"{prefix}mod_amount"]
    if amount and not target:
        yield f"{prefix}mod_target", "Choose what the Mod applies to, or clear its amount."
    if target:
        try:
            check_amount(target, amount)
        except Refusal as refusal:
            yield f"{prefix}mod_amount", refusal.message
    lasts = target or row[f"{prefix}light"]
    if lasts and not row[f"{prefix}duration"] and not row["concentration"]:
        yield f"{prefix}duration", "A Mod or a light needs a duration, such as 10 minutes."
