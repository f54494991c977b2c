"""Homebrew rests on the site's tables, and another site's may differ.

So a file holds the site's rows that cannot be told from the stock or from the homebrew itself.
"""

from collections.abc import Iterator
from dataclasses import field
from typing import Any

from campaigns.homebrew.queries import TABLES, CampaignTable
from campaigns.models import Entry, EntryKind
from campaigns.models.homebrew import Homebrew
from campaigns.scope import CampaignScope
from campaigns.write import Action, Outcome, Write, perform
from rules.engine.wording import listed
from rules.models.rows import name_key, new_stock_key
from rules.stock.equipment import EQUIPMENT
from rules.stock.kits import KITS
from rules.stock.monsters import MONSTERS
from rules.stock.spells import SPELLS
from rules.tables import RETIRED, site_values
from treasure_trek.archive.layout import Rows, Values
from treasure_trek.archive.reading import as_row

SITE_MODELS = [homebrew.model for homebrew in TABLES.values()]
_STOCK = {"equipment": EQUIPMENT, "kits": KITS, "spells": SPELLS, "monsters": MONSTERS}
_OPENING = "This site's tables differ from the file's."
_MOST_NAMED = 8


def site_part(scope: CampaignScope) -> dict[str, list[Values]]:
    """By model, in the form of homebrew rows. It is empty for a site that nobody has edited."""
    part: dict[str, list[Values]] = {}
    for homebrew in TABLES.values():
        if scope.is_referee or not homebrew.secret:
            rows = [{"id": n, **row} for n, row in enumerate(_unusual_rows(scope, homebrew), 1)]
            part |= {homebrew.model._meta.label_lower: rows} if rows else {}
    return part


def _unusual_rows(scope: CampaignScope, homebrew: CampaignTable[Any]) -> Iterator[Values]:
    table = homebrew.table
    stocked = {new_stock_key(row["name"]): table.defaults | row for row in _STOCK[table.name]}
    versions = {row.site_key: row for row in scope.rows(homebrew.model)}
    for key, values in site_values(table).items():
        version = versions.get(key)
        is_readable = scope.is_referee or not (version.retired if version else values[RETIRED])
        is_ahead = version and _on_top_of(values, version) != table.values_of(version)
        if is_readable and (is_ahead or values != stocked.get(key)):
            yield {"site_key": key, **values}


def _on_top_of(site_row: Values, version: Homebrew) -> Values:
    return {c: getattr(version, c) if c in version.changed else v for c, v in site_row.items()}


class FitToSite(Action):
    """An entry of its own, so that the imported ones still match the rows that they left."""

    kind = EntryKind.CAMPAIGN
    edits: list[tuple[Homebrew, Values]] = field(default_factory=list)
    lacking: list[str] = field(default_factory=list)
    unlike: list[str] = field(default_factory=list)

    def run(self, write: Write) -> Outcome:
        kept = [values.get("name", str(row)) for row, values in self.edits]
        with write.batch():
            for row, values in self.edits:
                write.set(write.get(type(row), row.id), **values)
        said = {
            "Not on this site": self.lacking,
            "Different here": self.unlike,
            "Kept as the campaign had them": kept,
        }
        parts = [(what, names) for what, names in said.items() if names]
        return Outcome(
            " ".join([_OPENING, *(f"{what}: {_first_few(names)}." for what, names in parts)]),
            [f"{what}: {n}" for what, names in parts for n in names[_MOST_NAMED:]],
            secret=True,
        )


def _first_few(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], f"{more:,} more"] if more > 0 else names)


def fit_to_site(scope: CampaignScope, brought: Rows) -> CampaignScope:
    """Keep each homebrew row as it was, and list the other site's rows that this one lacks."""
    fitting = FitToSite()
    for homebrew in TABLES.values():
        table, own = homebrew.table, scope.rows(homebrew.model)
        rows = (as_row(homebrew.model, values) for values in brought[homebrew.model])
        there, here = {row.site_key: table.values_of(row) for row in rows}, site_values(table)
        for version in (row for row in own if row.site_key):
            was = _on_top_of(there.pop(version.site_key, table.values_of(version)), version)
            if edit := _keeping(was, version, here.get(version.site_key)):
                fitting.edits.append((version, edit))
        by_name = {name_key(values["name"]): values for values in here.values()}
        replaced = {name_key(row.name) for row in own}
        for key, values in there.items():
            name = name_key(values["name"])
            local = here.get(key) or by_name.get(name)
            if values != local and name not in replaced and not values[RETIRED]:
                is_offered = local and not local[RETIRED]
                (fitting.unlike if is_offered else fitting.lacking).append(values["name"])
    return scope if fitting == FitToSite() else perform(scope, fitting).scope


def _keeping(was: Values, version: Homebrew, site_row: Values | None) -> Values:
    """What to set, for the version to read here as it did there."""
    now = _on_top_of(site_row or {column: getattr(version, column) for column in was}, version)
    edit = {column: value for column, value in was.items() if value != now[column]}
    return edit | {"changed": [*version.changed, *edit]} if edit and site_row else edit


def site_news(scope: CampaignScope) -> str:
    """What `fit_to_site` had to say of this import, if anything, after a space."""
    since = Entry.objects.filter(campaign=scope.campaign, at__gt=scope.campaign.created_at)
    entry = since.filter(kind=FitToSite.kind, text__startswith=_OPENING).first()
    return f" {entry}" if entry else ""
