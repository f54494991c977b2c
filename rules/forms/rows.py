"""The base of the forms that the admin, a campaign's homebrew pages and spreadsheets share."""

from collections.abc import Iterator, Mapping
from typing import Any
from unicodedata import normalize

from django import forms
from django.core.validators import RegexValidator
from django.utils.text import capfirst

from rules.fields import ParsedField
from rules.models import RowFields

Values = Mapping[str, Any]
Problems = Iterator[tuple[str, str]]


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

    @staticmethod
    def problems(row: Values) -> Problems:
        """Columns that contradict each other, in a row whose cells are each valid."""
        yield from ()

    def clean(self) -> dict[str, Any] | None:
        if not self.errors:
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
        initial=stored.get_default(),
        blank_as=stored.get_default(),
        **{"required": not stored.blank} | options,
    )
