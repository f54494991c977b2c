from typing import Any

from django import forms

from characters.sheet.actions.details import LABELS
from rules.engine.classes import SKILLS, CharacterClass
from rules.engine.creation import Step
from rules.engine.experience import MAX_LEVEL
from rules.engine.origins import Alignment, History, Kind
from rules.engine.set_by_hand import MOST_HP, parse_languages
from rules.engine.statistics import MAX_SCORE, MIN_SCORE, STATISTICS
from rules.fields import MoneyField, ParsedField, WholeField
from rules.models.rows import NAME_LIMIT, choices_of


class LanguagesField(ParsedField):
    def parse(self, text: str) -> tuple[str, ...]:
        return parse_languages(text)

    def show(self, value: tuple[str, ...] | None) -> str:
        return ", ".join(value or ())


def value_fields() -> dict[str, forms.Field]:
    """Fresh fields, none of them required, by the names in `LABELS`."""
    fields: dict[str, forms.Field] = {
        **{statistic.value: WholeField(MIN_SCORE, MAX_SCORE) for statistic in STATISTICS},
        "kind": forms.ChoiceField(choices=choices_of(Kind)),
        "history": forms.ChoiceField(choices=choices_of(History)),
        "alignment": forms.ChoiceField(choices=choices_of(Alignment)),
        "languages": LanguagesField(help_text="With commas between."),
        "character_class": forms.ChoiceField(choices=[("", "None"), *choices_of(CharacterClass)]),
        "level": WholeField(0, MAX_LEVEL),
        **{skill.value: WholeField(0, MAX_LEVEL, blank_as=0) for skill in SKILLS},
        "exp": WholeField(unit="exp"),
        "banked_exp": WholeField(unit="exp"),
        "max_hp": WholeField(1, MOST_HP, unit="hp"),
        "hp": WholeField(0, MOST_HP, unit="hp"),
        "gold": MoneyField(),
    }
    labels = LABELS | {skill.value: skill.label for skill in SKILLS}
    for name, field in fields.items():
        field.label, field.required = labels[name], False
    return fields


class StepForm(forms.Form):
    step = forms.TypedChoiceField(choices=[(step, step) for step in Step], coerce=Step)


class PlayerForm(forms.Form):
    player_id = WholeField(1, required=False)
    paper_player = forms.CharField(required=False)


class FinishForm(PlayerForm):
    name = forms.CharField(error_messages={"required": "Type a name."})
    alignment = forms.CharField(error_messages={"required": "Choose Lawful, Neutral or Chaotic."})
    item = forms.CharField(required=False)
    exp = WholeField(required=False, blank_as=0)
    hireling = forms.BooleanField(required=False)


class PaperForm(PlayerForm):
    name = forms.CharField(label="Name", max_length=NAME_LIMIT)
    hireling = forms.BooleanField(required=False)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields |= value_fields()
        del self.fields["banked_exp"]
        for name in (*STATISTICS, "kind", "history", "alignment", "max_hp"):
            self.fields[name].required = True


class TurnDownForm(forms.Form):
    reason = forms.CharField(required=False)
