from functools import partial

from django import forms

from rules.engine.dice import parse_dice
from rules.fields import DiceField, HitDiceField, PercentField, WholeField
from rules.forms.rows import LineField, ParagraphsField, Problems, RowForm, Values, column
from rules.models import Monster

_column = partial(column, Monster)


class MonsterForm(RowForm):
    hit_dice = _column("hit_dice", HitDiceField)
    armor_class = _column("armor_class", WholeField, min=-10, max=19)
    odds = _column("odds", PercentField, min=0)
    hp = _column("hp", DiceField)
    damage = _column("damage", DiceField)
    attacks = _column("attacks", WholeField, min=1, max=20)
    guile = _column("guile", WholeField, min=1, max=30)
    exp_bonus = _column("exp_bonus", WholeField, max=1000, unit="%")

    class Meta:
        model = Monster
        fields = Monster.column_names()
        field_classes = {"name": LineField, "notes": ParagraphsField, "source": LineField}
        widgets = {"notes": forms.Textarea({"rows": 3})}

    @staticmethod
    def problems(row: Values) -> Problems:
        if row["armor_class"] is None and row["odds"] is None:
            yield "armor_class", "Give an Armor Class, or the odds of hitting it."
        if row["armor_class"] is not None and row["odds"] is not None:
            yield "odds", "Give an Armor Class or odds, not both. Clear one of them."
        if parse_dice(row["hp"]).highest < 1:
            yield "hp", "A monster needs at least 1 HP."
