"""A character's values as form fields, for copying from paper and for the Referee's changes."""

from django import forms

from characters.actions.corrections import LABELS
from rules.engine.classes import SKILLS, CharacterClass
from rules.engine.experience import MAX_LEVEL
from rules.engine.origins import Alignment, History, Kind
from rules.engine.set_by_hand import MOST_HP, parse_languages
from rules.engine.statistics import MAX_SCORE, MIN_SCORE, STATISTICS
from rules.fields import MoneyField, ParsedField, WholeField
from rules.models.rows import choices_of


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
