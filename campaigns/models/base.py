from collections.abc import Mapping
from decimal import Decimal
from typing import ClassVar

from django.db import models

from database import sql


class Recorded(models.Model):
    """A row that changes only through the write path, which logs each change and can undo it."""

    # Undo restores these where they still hold their after-value, and passes over them otherwise.
    IGNORED_BY_UNDO: ClassVar[frozenset[str]] = frozenset()
    # Amounts that stop at 0. Taking any other amount below 0 is refused.
    STOPS_AT_ZERO: ClassVar[frozenset[str]] = frozenset()
    # The most of each amount. Adding beyond it is refused, in an undo too.
    MOST: ClassVar[Mapping[str, int | Decimal]] = {}
    # Moments on the game clock, also ignored by undo: see `campaigns.log.invariants`.
    CLOCK_FIELDS: ClassVar[frozenset[str]] = frozenset()
    # Set by `campaigns.cache.reads.busy_fields`.
    BUSY_FIELDS: ClassVar[frozenset[str]] = frozenset()
    # Besides ids and foreign keys, the fields whose values have cache versions of their own.
    VERSIONED_BY: ClassVar[tuple[str, ...]] = ()

    id: int

    class Meta:
        abstract = True

    def filed_under(self) -> int | None:
        """The id of the character whose log lists a change to this row."""
        return getattr(self, "character_id", None)

    def shortfall(self, field: str, missing: int | Decimal) -> str:
        """The refusal for taking an amount below 0."""
        return f"{self} is {missing} short of that much {field.replace('_', ' ')}."

    def excess(self, field: str) -> str:
        """The refusal for taking an amount past its most."""
        name = sql.table(type(self)).fields[field].verbose_name
        return f"That would take the {name} of {self} past {self.MOST[field]:,}, the most allowed."

    def changed_since(self, field: str) -> str:
        """The refusal for undoing a change to a field that has changed again."""
        return f"{self} has changed since ({sql.table(type(self)).fields[field].verbose_name})."


class CampaignRow(Recorded):
    """A row that belongs to one campaign. It names other rows by foreign key, never inside JSON."""

    # An action asks Postgres for these rows, and never uses the row cache. For those that
    # hold what people own, so that not even a change made by hand in SQL can be written over.
    READ_AFRESH: ClassVar[bool] = False
    # No entry records its making, so it goes when the making of a row it points at is undone.
    MADE_UNLOGGED: ClassVar[bool] = False

    campaign = models.ForeignKey("campaigns.Campaign", models.CASCADE, related_name="+")

    class Meta:
        abstract = True


class Prepared(CampaignRow):
    """Something that the Referee keeps in an order of their own: see `campaigns.ordering`."""

    IGNORED_BY_UNDO = frozenset({"position"})

    # From 1. Those that have never been moved have 0, and come last, oldest first.
    position = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True
