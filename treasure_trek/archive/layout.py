"""What a file holds. It follows the models, so a new model or field travels without being named."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, cast

from django.apps import apps
from django.db.models import Field, Model

from campaigns.models import Campaign, CampaignRow, Entry, Invite, Membership, Party, Recorded
from characters.models import (
    Artifice,
    Character,
    DailyUse,
    Effect,
    Item,
    KnownSpell,
    Lock,
    PreparedSpell,
)
from database import sql

FORMAT = "treasure-trek"

Values = dict[str, Any]
Rows = dict[type[CampaignRow], list[Values]]

ROW_MODELS: dict[str, type[CampaignRow]] = {
    model._meta.label_lower: model
    for model in apps.get_models()
    if issubclass(model, CampaignRow) and model is not Invite
}
# No change to a membership travels, so no undo of an imported entry can alter who is let in.
CHANGED_MODELS: dict[str, type[Recorded]] = {
    Campaign._meta.label_lower: Campaign,
    **{label: model for label, model in ROW_MODELS.items() if model is not Membership},
}
# What goes with a character, by the field that names them. Each comes after what it points at.
CHARACTER_MODELS: dict[type[CampaignRow], str] = {
    Character: "id",
    Artifice: "character_id",
    Item: "owner_id",
    Effect: "character_id",
    KnownSpell: "character_id",
    PreparedSpell: "character_id",
    Lock: "character_id",
    DailyUse: "character_id",
}
# A character leaves these behind with their campaign.
LEFT_BEHIND = (
    "employer_id",
    "wage",
    "hired_day",
    "settled_day",
    "back_pay",
    "party_id",
    "player_id",
    "borrower_id",
    "lent_for_session",
    "paper_player",
    "marching_place",
    "lived_to_day",
    "award_revision",
)
# These mean something only in the installation that made them.
_LOCAL_FIELDS: dict[type[Model], set[str]] = {
    Campaign: {"created_at", "deleted_at", "checked_at", "longest_gap", "revision", "versions"},
    Membership: {"user_id", "imported", "is_new"},
    Entry: {"key", "payload"},
}
Swap = Callable[[type[Model], int], int | None]
PARTS = ("fields", "before", "after", "by")


@cache
def carried(model: type[Model]) -> Mapping[str, "Field[Any, Any]"]:
    """The fields of a model that are written to a file, by attribute name."""
    left = {"id", "campaign_id", *_LOCAL_FIELDS.get(model, ()), *transient(model)}
    return {name: field for name, field in sql.table(model).fields.items() if name not in left}


def transient(model: type[Model]) -> frozenset[str]:
    return getattr(model, "TRANSIENT_FIELDS", frozenset())


# Swapping database ids for a file's own numbers, and back. Both ways keep the rows' order.


@cache
def keys_of(model: type[Model]) -> dict[str, type[Model]]:
    """The model that each foreign key points at."""
    keys = (field for field in carried(model).values() if field.is_relation)
    return {key.attname: cast(type[Model], key.related_model) for key in keys}


def swap_row(model: type[Model], values: Values, swap: Swap) -> Values:
    for name, target in (("id", model), *keys_of(model).items()):
        if values.get(name) is not None:
            values[name] = swap(target, values[name])
    return values


def swap_entry(entry: Values, swap: Swap) -> Values:
    entry["member_id"] = swap(Membership, entry["member_id"])
    entry["party_id"] = swap(Party, entry["party_id"])
    entry["character_ids"] = [swap(Character, each) for each in entry["character_ids"]]
    for change in entry["changes"]:
        model = CHANGED_MODELS[change["model"]]
        change["id"] = swap(model, change["id"])
        for part in PARTS:
            if part in change:
                swap_row(model, change[part], swap)
    return entry


class FileNumbers:
    """For writing: each model's rows are numbered from 1."""

    def __init__(self, known: Iterable[tuple[type[Model], int]]) -> None:
        self._numbers: dict[type[Model], dict[int, int]] = defaultdict(dict)
        for model, pk in sorted(known, key=lambda pair: pair[1]):
            self.of(model, pk)

    def of(self, model: type[Model], pk: int) -> int:
        numbers = self._numbers[model]
        return numbers.setdefault(pk, len(numbers) + 1)

    def if_known(self, model: type[Model], pk: int) -> int | None:
        return self._numbers[model].get(pk)


class FreshIds:
    """For reading. Every number gets an id that no row has had, even one that only the log names,
    so nothing in a file can point at a row outside it."""

    def __init__(self) -> None:
        self._ids: dict[type[Model], dict[int, int]] = defaultdict(dict)

    def note(self, model: type[Model], number: int) -> int:
        self._ids[model][number] = 0
        return number

    def draw(self, campaign_id: int) -> None:
        for model, noted in self._ids.items():
            ids = [campaign_id] * len(noted) if model is Campaign else _unused(model, len(noted))
            noted.update(zip(sorted(noted), ids, strict=True))

    def of(self, model: type[Model], number: int) -> int:
        return self._ids[model][number]


def _unused(model: type[Model], count: int) -> list[int]:
    statement = (
        "SELECT nextval(counter) FROM CAST(pg_get_serial_sequence(%s, 'id') AS regclass) counter,"
        " generate_series(1, %s) ORDER BY 1"
    )
    return [pk for (pk,) in sql.run(statement, [sql.table(model).name, count])]
