"""What the rows of the site's tables have in common."""

from collections.abc import Collection, Container, Iterable
from functools import cache
from itertools import chain, count
from typing import Any
from zlib import crc32

from django.db import models
from django.db.models.functions import Lower
from django.utils.text import slugify

from rules.engine.gear import Labelled

NAME_LIMIT = 80
NOTES_LIMIT = 2000
# The source of the spells and monsters that come with the app.
STARTER = "Starter set, not by the game's author"


class RowFields(models.Model):
    """The columns of one table, which site rows, homebrew rows and owned copies all carry."""

    name = models.CharField(max_length=NAME_LIMIT)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @classmethod
    def column_names(cls) -> tuple[str, ...]:
        return _column_names(cls)

    def column_values(self) -> dict[str, Any]:
        """The table's columns alone, to copy into another model that has them."""
        return {name: getattr(self, name) for name in self.column_names()}


@cache
def _column_names(model: type[RowFields]) -> tuple[str, ...]:
    table = next(base for base in model.__mro__ if RowFields in base.__bases__)
    assert issubclass(table, RowFields)
    return tuple(field.name for field in table._meta.fields)


class SiteRow(models.Model):
    """A row of a table that every campaign shares. It is retired, never deleted."""

    # Made from the row's first name and then kept, so that it means the same row after a rename,
    # in a later release's stock and in another installation.
    stock_key = models.CharField(max_length=100, unique=True, editable=False)
    retired = models.BooleanField(
        default=False, help_text="No longer offered. Copies already in play are untouched."
    )

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(Lower("name"), name="%(app_label)s_%(class)s_name_is_unique"),
            models.CheckConstraint(
                condition=~models.Q(stock_key=""), name="%(app_label)s_%(class)s_has_a_key"
            ),
        ]

    def validate_constraints(self, exclude: Collection[str] | None = None) -> None:
        """Left to the database: a campaign's rows use the same forms, and may reuse a name."""


def name_key(name: str) -> str:
    """Equal for two spellings of one name. Phones and spreadsheets curl apostrophes unasked."""
    return name.casefold().replace("’", "'")


def new_stock_key(name: str, taken: Container[str] = ()) -> str:
    stem = slugify(name, allow_unicode=True)[:NAME_LIMIT] or f"row-{crc32(name.encode())}"
    candidates = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(key for key in candidates if key not in taken)


def choices_of(options: Iterable[Labelled]) -> list[tuple[str, str]]:
    return [(option.value, option.label) for option in options]


def dotted(*facts: object) -> str:
    """The facts that apply, in one line."""
    return " · ".join(str(fact) for fact in facts if fact)


class TableEdit(models.Model):
    """One change to a site row. Django's own log needs an account, which a command has not."""

    table = models.CharField(max_length=20)
    stock_key = models.CharField(max_length=100)
    at = models.DateTimeField(auto_now_add=True)
    author = models.CharField(max_length=200)
    added = models.BooleanField()
    differences = models.JSONField(help_text="A label, the old text and the new, for each column.")

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["table", "stock_key"])]
