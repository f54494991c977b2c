"""Forms for a row of the site's tables, in the admin and in homebrew."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any
from unicodedata import normalize

from django import forms
from django.core.validators import RegexValidator
from django.utils.text import capfirst

from rules.engine.dice import parse_dice
from rules.engine.gear import Category, Use, WornAs
from rules.engine.kits import check_list
from rules.engine.mods import check_amount
from rules.engine.monsters import (
    MAX_ATTACKS,
    MAX_EXP_BONUS,
    MAX_HIT_DICE,
    MORALE_SCORES,
    parse_hit_dice,
)
from rules.engine.refusal import Refusal
from rules.fields import (
    ArmorClassField,
    AttacksField,
    DiceField,
    HitDiceField,
    MoneyField,
    ParsedField,
    PercentField,
    SizeField,
    SpanField,
    SpeedField,
    WholeField,
)
from rules.models import Equipment, Kit, Monster, RowFields, Spell, SpellTargets
from rules.models.spells import EFFECT_COLUMNS

Values = Mapping[str, Any]
Problems = Iterator[tuple[str, str]]
WEAPONS = (Category.MELEE, Category.RANGED)
ARMOR = (WornAs.BODY, WornAs.HELMET, WornAs.SHIELD)
MAX_RANGE = 10_000
MAX_BUNDLE = 1000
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


class ParagraphsField(forms.CharField):
    """Text whose line endings and accents are spelled one way, whichever program sent it."""

    # A spreadsheet could not hold these.
    default_validators = [
        RegexValidator(
            r"[\x01-\x08\x0e-\x1f\ufffe\uffff]",
            "This holds an invisible control character. Type it again instead of pasting it.",
            inverse_match=True,
        )
    ]

    def to_python(self, value: Any) -> str:
        return "\n".join(normalize("NFC", super().to_python(value) or "").splitlines())


class LineField(ParagraphsField):
    """One line with single spaces, so that two names which look alike are alike."""

    def to_python(self, value: Any) -> str:
        return " ".join(super().to_python(value).replace("\u200b", "").split())


class RowForm(forms.ModelForm):  # type: ignore[type-arg]
    """Checks a table's columns. Without an instance it saves nothing: use `column_values()`."""

    # Optional only because `offered` fills them in. A spreadsheet's blank leaves them as they are.
    never_blank: tuple[str, ...] = ()

    @staticmethod
    def problems(row: Values) -> Problems:
        """Columns that contradict each other, in a row whose cells are each valid."""
        yield from ()

    @staticmethod
    def offered(typed: Mapping[str, str]) -> Values:
        """Values for columns that are left blank, worked out from the valid text of the others."""
        return {}

    def clean(self) -> dict[str, Any] | None:
        if not self.errors:
            typed = {name: self[name].data for name in self.fields}
            given = {
                n: text for n, v in typed.items() if v is not None and (text := str(v).strip())
            }
            self.cleaned_data |= {n: v for n, v in self.offered(given).items() if n not in given}
            for column, message in self.problems(self.column_values()):
                self.add_error(column if column in self.fields else None, message)
        return super().clean()

    def column_values(self) -> dict[str, Any]:
        before = self.instance.column_values()
        return {name: self.cleaned_data.get(name, value) for name, value in before.items()}


def column(model: type[RowFields], name: str, field: type[ParsedField], **options: Any) -> Any:
    """A parsed field with the label, help and default of the model's column."""
    stored: Any = model._meta.get_field(name)
    return field(
        label=capfirst(stored.verbose_name),
        help_text=stored.help_text,
        blank_as=stored.get_default(),
        **{"required": not stored.blank, "initial": stored.get_default()} | options,
    )


_equipment_column = partial(column, Equipment)


class EquipmentForm(RowForm):
    price = _equipment_column("price", MoneyField)
    size = _equipment_column("size", SizeField, required=True)
    damage = _equipment_column("damage", DiceField)
    rating = _equipment_column("rating", WholeField, max=100)
    evasion = _equipment_column("evasion", PercentField)
    range_short = _equipment_column("range_short", WholeField, min=1, max=MAX_RANGE, unit="ft")
    range_long = _equipment_column("range_long", WholeField, min=1, max=MAX_RANGE, unit="ft")
    bundle = _equipment_column("bundle", WholeField, min=1, max=MAX_BUNDLE)
    capacity = _equipment_column("capacity", SizeField)

    class Meta:
        model = Equipment
        fields = Equipment.column_names()
        field_classes = {"name": LineField, "notes": ParagraphsField}
        widgets = {"notes": forms.Textarea({"rows": 3})}

    @staticmethod
    def problems(row: Values) -> Problems:
        yield from _weapon_problems(row)
        yield from _range_problems(row)
        yield from _armor_problems(row)
        yield from _carrying_problems(row)


def _weapon_problems(row: Values) -> Problems:
    if row["category"] in WEAPONS and not row["damage"]:
        yield "damage", "A weapon needs its damage, such as 1d6."
    if row["damage"] and row["category"] not in WEAPONS:
        yield "category", "Only a weapon deals damage. Choose melee or ranged, or clear the damage."
    if row["two_handed"] and row["category"] not in WEAPONS:
        yield "two_handed", "Only a weapon is Two-Handed. Change the category, or turn this off."
    for name in ("firearm", "ammunition"):
        if row[name] and row["category"] != Category.RANGED:
            yield name, "This is for ranged weapons only. Change the category, or clear this."


def _range_problems(row: Values) -> Problems:
    short, long = row["range_short"], row["range_long"]
    if row["category"] == Category.RANGED or row["throwable"] or short or long:
        if not short:
            yield "range_short", "Anything shot or thrown needs a short range, such as 30."
        if not long:
            yield "range_long", "Anything shot or thrown needs a long range, such as 60."
    if short and long and long < short:
        yield "range_long", f"The long range cannot be less than the short range of {short}."


def _armor_problems(row: Values) -> Problems:
    if row["category"] == Category.ARMOR and row["worn_as"] not in ARMOR:
        yield "worn_as", "Armor is worn as body, helmet or shield. Choose one."
    if row["category"] != Category.ARMOR and row["worn_as"] in ARMOR:
        yield "worn_as", "Only armor is worn that way. Change the category, or clear this."
    for name in ("rating", "heavy"):
        if row[name] and row["worn_as"] != WornAs.BODY:
            yield name, "This counts only on body armor. Change how it is worn, or clear this."
    if row["evasion"] and row["worn_as"] not in ARMOR:
        yield "evasion", "This counts only on armor. Change how it is worn, or clear this."


def _carrying_problems(row: Values) -> Problems:
    holds_things = row["category"] == Category.MOUNT or row["use"] == Use.SACK
    if holds_things and row["capacity"] is None:
        yield "capacity", "A sack or mount needs a capacity, such as 4."
    if row["has_quality"] and row["category"] not in (*WEAPONS, Category.ARMOR):
        yield "has_quality", "Only weapons and armor have a quality. Turn this off."
    if row["bundle"] > 1 and (row["has_quality"] or row["worn_as"] or row["capacity"]):
        yield "bundle", "Things that wear out, are worn or hold others come one at a time. Use 1."


class KitForm(RowForm):
    class Meta:
        model = Kit
        fields = Kit.column_names()
        field_classes = {"name": LineField, "description": LineField, "contents": ParagraphsField}

    @staticmethod
    def problems(row: Values) -> Problems:
        try:
            check_list(row["contents"])
        except Refusal as refusal:
            yield "contents", refusal.message


_spell_column = partial(column, Spell)


class SpellForm(RowForm):
    level = _spell_column("level", WholeField, min=1, max=7)
    range_feet = _spell_column("range_feet", WholeField, max=10_000, unit="ft")
    max_targets = _spell_column("max_targets", WholeField, min=1, max=100)
    max_hit_dice = _spell_column("max_hit_dice", WholeField, min=1, max=MAX_HIT_DICE, unit="hd")
    duration = _spell_column("duration", SpanField)
    damage = _spell_column("damage", DiceField)
    healing = _spell_column("healing", DiceField)
    mod_amount = _spell_column("mod_amount", WholeField, min=-100, max=100, unit="%")
    reversed_duration = _spell_column("reversed_duration", SpanField)
    reversed_damage = _spell_column("reversed_damage", DiceField)
    reversed_healing = _spell_column("reversed_healing", DiceField)
    reversed_mod_amount = _spell_column(
        "reversed_mod_amount", WholeField, min=-100, max=100, unit="%"
    )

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


_monster_column = partial(column, Monster)


class MonsterForm(RowForm):
    never_blank = ("hp",)

    hit_dice = _monster_column("hit_dice", HitDiceField)
    armor_class = _monster_column("armor_class", ArmorClassField)
    odds = _monster_column("odds", PercentField, min=0)
    hp = _monster_column("hp", DiceField, required=False)
    damage = _monster_column("damage", AttacksField)
    attacks = _monster_column("attacks", WholeField, min=1, max=MAX_ATTACKS)
    speed = _monster_column("speed", SpeedField)
    morale = _monster_column("morale", WholeField, min=MORALE_SCORES[0], max=MORALE_SCORES[-1])
    appearing = _monster_column("appearing", DiceField)
    guile = _monster_column("guile", WholeField, min=1, max=30)
    exp_bonus = _monster_column("exp_bonus", WholeField, max=MAX_EXP_BONUS, unit="%", initial=None)

    class Meta:
        model = Monster
        fields = Monster.column_names()
        field_classes = dict.fromkeys(("name", "on_hit", "source"), LineField) | {
            "notes": ParagraphsField
        }
        widgets = {"notes": forms.Textarea({"rows": 3})}

    @staticmethod
    def offered(typed: Mapping[str, str]) -> Values:
        if "hit_dice" not in typed:
            return {}
        hit_dice = parse_hit_dice(typed["hit_dice"])
        return {"hp": hit_dice.hp, "exp_bonus": hit_dice.exp_bonus}

    @staticmethod
    def problems(row: Values) -> Problems:
        if row["armor_class"] is None and row["odds"] is None:
            yield "armor_class", "Give an Armor Class, or the odds of hitting it."
        if row["armor_class"] is not None and row["odds"] is not None:
            yield "odds", "Give an Armor Class or odds, not both. Clear one of them."
        if not row["hp"] or parse_dice(row["hp"]).highest < 1:
            yield "hp", "A monster needs at least 1 HP."
        rolls, effects = row["damage"].count("/") + 1, row["on_hit"].count("/") + 1
        attacks = max(rolls, row["attacks"])
        if rolls > 1 and row["attacks"] not in (1, rolls):
            yield "attacks", f"The damage lists {rolls} attacks. Make this {rolls}, or clear it."
        elif effects not in (1, attacks):
            yield "on_hit", f"Give one effect for every attack, or {attacks} with slashes between."
