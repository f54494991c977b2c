"""The Referee's order for the things that they prepare."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from math import inf
from typing import TypeVar

from django import forms

from campaigns.models import EntryKind, Recorded
from campaigns.models.base import Prepared
from campaigns.write import Action, Outcome, Write
from rules.engine.refusal import Refusal
from rules.fields import WholeField

P = TypeVar("P", bound=Prepared)
R = TypeVar("R", bound=Recorded)


class OrderForm(forms.Form):
    """What `ui.reorder` sends."""

    moved_id = WholeField(1)
    after_id = WholeField(1, required=False)


def in_order(rows: Iterable[P]) -> list[P]:
    return sorted(rows, key=lambda row: (row.position or inf, row.id))


def rearranged(rows: Sequence[R], moved_id: int, after_id: int | None) -> list[R]:
    """With no `after_id`, the row goes first."""
    ids = [row.id for row in rows]
    for field, pk in (("moved_id", moved_id), ("after_id", after_id or moved_id)):
        if pk not in ids:
            raise Refusal("That is no longer in this list. Choose again.", field)
    others = [row for row in rows if row.id != moved_id]
    at = next((n for n, row in enumerate(others, 1) if row.id == after_id), 0)
    if after_id == moved_id or at == ids.index(moved_id):
        raise Refusal("It is there already. Choose another place for it.", "after_id")
    return [*others[:at], rows[ids.index(moved_id)], *others[at:]]


class ChangeOrder(Action):
    kind = EntryKind.NOTES
    moved_id: int
    after_id: int | None = None

    def run(self, write: Write) -> Outcome:
        what, rows = self.listed(write)
        rows = rearranged(in_order(rows), self.moved_id, self.after_id)
        with write.batch():
            for position, row in enumerate(rows, 1):
                write.set(row, position=position)
        return Outcome(f"Changed the order of the {what}.", secret=True)

    @abstractmethod
    def listed(self, write: Write) -> tuple[str, Sequence[Prepared]]:
        """What the rows are called, and all of them."""
