import builtins
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from functools import cache
from typing import Any, TypeVar

from django.db import models

from campaigns.cache.versions import keys_changed
from campaigns.models import Campaign, CampaignRow, Entry, Membership, Party, Recorded
from campaigns.scope import CampaignScope
from campaigns.write.changes import Change, change, fields_in, fields_of
from campaigns.write.rolling import Dice
from database import sql
from rules.engine.refusal import Refusal

R = TypeVar("R", bound=CampaignRow)


class Write(CampaignScope):
    """A scope that holds the campaign's lock. Each change is saved at once, and recorded.

    Fields go by their attribute names: `owner_id=7`, not `owner=character`.
    """

    def __init__(
        self, campaign: Campaign, member: Membership, dice: Dice, parties: Sequence[Party] = ()
    ) -> None:
        super().__init__(campaign, member, parties)
        self.dice = dice
        self.changes: list[Change] = []
        self._changes_by_model: dict[type[Recorded], list[Change]] = {}
        # Lines for the entry's details, after the action's own: what an invariant has done.
        self.consequences: list[str] = []
        # Likewise for its `referee_text`.
        self.referee_notes: list[str] = []
        self.changed_keys: set[str] = set()
        self.character_ids: set[int] = set()
        # The entry whose changes this write has reversed, if any.
        self.reversed: Entry | None = None
        # Whether it uses values from an imported entry, which are untrusted and must be checked.
        self.draws_on_a_file = False
        self._unsaved: dict[type[Recorded], list[tuple[Recorded, list[str]]]] | None = None
        # True while the open transaction holds this write's changes and no others.
        self.alone = False
        self.reads_afresh = True

    def create(self, row: R) -> R:
        row.campaign_id, is_new = self.campaign.id, row.pk is None
        sql.insert(row)
        # Whatever points at a new row is made or changed by this write, and so is already held.
        for key in _keys_to(type(row)) if is_new else ():
            self._loaded[key.model].append({key.attname: row.id})
        return self._created(row)

    def create_many(self, rows: list[R]) -> list[R]:
        """As `create` for each of these rows of one model, in one statement."""
        for row in rows:
            row.campaign_id = self.campaign.id
        if rows:
            type(rows[0])._default_manager.bulk_create(rows)
        return [self._created(row) for row in rows]

    def _created(self, row: R) -> R:
        self._held[type(row)][row.id] = row
        self._record(row, change("create", row, fields=fields_of(row)))
        return row

    def set(self, row: Recorded, **values: Any) -> None:
        """Undone only while each field still holds the value given here."""
        after = {name: value for name, value in values.items() if getattr(row, name) != value}
        if after:
            before = {name: getattr(row, name) for name in after}
            self._update(row, after)
            self._record(row, change("set", row, before=before, after=after))

    def set_all(self, rows: Iterable[Recorded], **values: Any) -> None:
        with self.batch():
            for row in rows:
                self.set(row, **values)

    def add(self, row: Recorded, **amounts: int | Decimal) -> None:
        """Undone by taking the same amount away, whatever has happened since."""
        by = {}
        for name, amount in amounts.items():
            held = getattr(row, name)
            if held + amount < 0 and name not in row.STOPS_AT_ZERO:
                raise Refusal(row.shortfall(name, -(held + amount)))
            if amount > 0 and name in row.MOST and held + amount > row.MOST[name]:
                raise Refusal(row.excess(name))
            if difference := max(amount, -held):
                by[name] = difference
        if by:
            self._update(row, {name: getattr(row, name) + by[name] for name in by})
            self._record(row, change("add", row, by=by))

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Save the `set`s and `add`s made inside in one statement for each model.

        A batch inside another is part of it.
        """
        if self._unsaved is not None:
            yield
            return
        self._unsaved = {}
        yield
        unsaved, self._unsaved = self._unsaved, None
        for updates in unsaved.values():
            rows = list({row.id: row for row, _ in updates}.values())
            attnames = sorted({attname for _, changed in updates for attname in changed})
            sql.update_many(rows, attnames)

    @contextmanager
    def unlogged(self) -> Iterator[None]:
        """Leave the changes made inside out of the entry, so that undo does not take them back."""
        logged = len(self.changes)
        yield
        del self.changes[logged:]

    def remove(self, row: CampaignRow, *, cascade: bool = True) -> None:
        """Rows that point at this one follow their `on_delete`, and are recorded too."""
        self._require_held(row)
        for key in _keys_to(type(row)):
            on_delete = key.remote_field.on_delete
            for dependent in self.rows(key.model, **{key.attname: row.id}):
                if on_delete is models.SET_NULL:
                    self.set(dependent, **{key.attname: None})
                elif on_delete is models.CASCADE and (cascade or dependent.MADE_UNLOGGED):
                    self.remove(dependent)
                else:
                    raise Refusal(f"{row} is still needed for {dependent}.")
        sql.delete(row)
        del self._held[type(row)][row.id]
        self._record(row, change("remove", row, fields=fields_of(row)))

    def mention(self, row: Recorded) -> None:
        """File the entry under a row that it does not change, such as the character who rolled."""
        if character_id := row.filed_under():
            self.character_ids.add(character_id)

    def draw_on(self, entry: Entry) -> None:
        """Note that this write takes values from an earlier entry's changes."""
        self.draws_on_a_file |= entry.at <= self.campaign.created_at

    def changed(self, model: type[R], *attnames: str) -> list[R]:
        """The rows of a model that this write made or changed (in one of these fields, if any)."""
        if model not in self._changes_by_model:
            return []
        ids = {
            made["id"]
            for made in self._changes_to(model)
            if not attnames or any(attname in fields_in(made) for attname in attnames)
        }
        return [row for pk, row in self._held[model].items() if pk in ids] if ids else []

    def added(self, row: Recorded, attname: str) -> int:
        """How much this write has added to a whole number."""
        mine = (made for made in self._changes_to(type(row)) if made["id"] == row.id)
        return sum(made["by"].get(attname, 0) for made in mine if made["op"] == "add")

    def earlier_values(self, model: type[Recorded], attname: str) -> builtins.set[Any]:
        """What a field held in the rows where this write has replaced it, or removed the row."""
        earlier = [
            made["fields"] if made["op"] == "remove" else made.get("before", {})
            for made in self._changes_to(model)
        ]
        return {values[attname] for values in earlier if attname in values}

    def _may_cache(self, model: type[CampaignRow]) -> bool:
        if self.alone:
            return not ((model.READ_AFRESH and self.reads_afresh) or self._changes_to(model))
        return super()._may_cache(model)

    def _changes_to(self, model: type[Recorded]) -> list[Change]:
        return self._changes_by_model.get(model, [])

    def _update(self, row: Recorded, values: dict[str, Any]) -> None:
        self._require_held(row)
        # An item that changes hands touches its last owner too.
        self._touch(row, values)
        for name, value in values.items():
            setattr(row, name, value)
        if self._unsaved is None:
            sql.update(row, list(values))
        else:
            self._unsaved.setdefault(type(row), []).append((row, list(values)))

    def _record(self, row: Recorded, made: Change) -> None:
        self._touch(row, fields_in(made))
        self.changes.append(made)
        self._changes_by_model.setdefault(type(row), []).append(made)

    def _touch(self, row: Recorded, fields: Collection[str]) -> None:
        self._answers.clear()
        self.changed_keys.update(keys_changed(row, fields))
        self.mention(row)

    def _require_held(self, row: Recorded) -> None:
        if row is not self.campaign and not self.holds(row):
            raise ValueError(f"{row!r} was not read through this write, so it may be stale.")


@cache
def _keys_to(model: type[CampaignRow]) -> list[Any]:
    return [
        relation.field
        for relation in model._meta.get_fields(include_hidden=True)
        if isinstance(relation, models.ManyToOneRel)
        and issubclass(relation.field.model, CampaignRow)
    ]
