"""One campaign's equipment, kits, spells and monsters: the site's, with its homebrew on top.

The rows are for reading and copying. Each call is one query, so an admin's edit shows at once.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic, TypeVar

from campaigns.models import HomebrewEquipment, HomebrewKit, HomebrewMonster, HomebrewSpell
from campaigns.models.homebrew import OWN_REF, SITE_REF, Homebrew
from campaigns.scope import CampaignScope, Missing
from database import sql
from database.names import holding_sql, sort_key_sql
from database.sql import run_prepared
from rules import tables as site
from rules.engine.gear import Category
from rules.tables import site_values

H = TypeVar("H", bound=Homebrew)

LIMIT = 300
_BY_NAME = sort_key_sql("name")
_BY_CATEGORY = f"array_position('{{{','.join(Category)}}}'::varchar[], category)"
# For each table: the name of its page's address, its title and its icon.
PAGES = {
    "equipment": ("homebrew", "Equipment", "backpack"),
    "kits": ("homebrew_kits", "Kits", "package"),
    "spells": ("homebrew_spells", "Spells", "wand-sparkles"),
    "monsters": ("bestiary", "Bestiary", "skull"),
}


@dataclass(frozen=True)
class CampaignTable(Generic[H]):
    table: site.Table
    model: type[H]
    order: str
    secret: bool = False

    def rows(
        self,
        scope: CampaignScope,
        search: str = "",
        limit: int | None = LIMIT,
        *,
        homebrewed: bool = False,
        **equal: Any,
    ) -> list[H]:
        """Hidden rows too, unless `retired=False`. A tuple matches any of its items."""
        if self.secret:
            scope.require_referee()
        described = sql.table(self.model)
        named, words = holding_sql(search, "name")
        tests = [named, "id IS NOT NULL" if homebrewed else "TRUE"]
        params: list[Any] = [*words]
        for attname, wanted in equal.items():
            tests.append(f"{described.column(attname)} = ANY(%s)")
            params.append(list(wanted) if isinstance(wanted, tuple) else [wanted])
        found = run_prepared(
            f"{self._merged} WHERE {' AND '.join(tests)}"
            f" ORDER BY {self.order}, {_BY_NAME}, name LIMIT %s",
            [scope.campaign.id, *params, limit],
        )
        return [described.build(row) for row in found]

    def by_ref(self, scope: CampaignScope, ref: str, **equal: Any) -> H:
        number = ref.removeprefix(OWN_REF)
        found: list[H] = []
        if ref.startswith(SITE_REF) and ref != SITE_REF:
            found = self.rows(scope, site_key=_storable(ref.removeprefix(SITE_REF)), **equal)
        elif ref.startswith(OWN_REF) and number.isascii() and number.isdigit() and len(number) < 18:
            found = self.rows(scope, id=int(number), site_key="", **equal)
        if not found:
            raise Missing(f"That {self.table.noun} is not in the campaign's tables any more.")
        return found[0]

    def on_offer(
        self, scope: CampaignScope, search: str = "", limit: int | None = LIMIT, **equal: Any
    ) -> list[H]:
        return self.rows(scope, search, limit, retired=False, **equal)

    def on_offer_by_ref(self, scope: CampaignScope, ref: str) -> H:
        return self.by_ref(scope, ref, retired=False)

    def on_site(self, site_keys: Iterable[str]) -> dict[str, dict[str, Any]]:
        """The site's own values for these keys, even where it has retired the row."""
        return site_values(self.table, stock_key__in=set(site_keys) - {""})

    def differences_from_site(self, row: H) -> list[site.Difference]:
        if row.id is None or not row.site_key:
            return []
        original = self.on_site([row.site_key]).get(row.site_key)
        return self.table.differences(original, self.table.values_of(row)) if original else []

    @cached_property
    def _merged(self) -> str:
        """The homebrew rows, then each site row that none of them replaces by key or by name."""
        own, shared = sql.table(self.model), sql.table(self.table.model)
        bookkeeping = {
            "id": "NULL",
            "campaign_id": "NULL",
            "site_key": "s.stock_key",
            "changed": "'{}'",
        }
        homebrew = ", ".join(
            f'h."{name}"'
            if name in bookkeeping
            else f"CASE WHEN s.id IS NULL OR '{name}' = ANY(h.changed)"
            f' THEN h."{name}" ELSE s."{name}" END AS "{name}"'
            for name in own.fields
        )
        untouched = ", ".join(bookkeeping.get(name, f's."{name}"') for name in own.fields)
        return (
            f"WITH homebrew AS (SELECT {homebrew} FROM {own.name} h"
            f" LEFT JOIN {shared.name} s ON s.stock_key = h.site_key WHERE h.campaign_id = %s)"
            f" SELECT * FROM (SELECT * FROM homebrew UNION ALL SELECT {untouched}"
            f" FROM {shared.name} s WHERE s.stock_key NOT IN (SELECT site_key FROM homebrew)"
            " AND lower(s.name) NOT IN (SELECT lower(name) FROM homebrew)) merged"
        )


def _storable(text: str) -> str:
    """Postgres takes no NUL in text, and no name has one."""
    return text.replace("\0", " ")[:200]


def _hiding(table: site.Table) -> site.Table:
    return replace(table, retired_as="hidden")


EQUIPMENT = CampaignTable(_hiding(site.EQUIPMENT), HomebrewEquipment, _BY_CATEGORY)
# A kit's list can name a hidden item, so players are shown only what it would buy them.
KITS = CampaignTable(_hiding(site.KITS), HomebrewKit, "retired", secret=True)
SPELLS = CampaignTable(_hiding(site.SPELLS), HomebrewSpell, "spell_list, level")
MONSTERS = CampaignTable(_hiding(site.MONSTERS), HomebrewMonster, "hit_dice", secret=True)
TABLES: dict[str, CampaignTable[Any]] = {
    each.table.name: each for each in (EQUIPMENT, KITS, SPELLS, MONSTERS)
}

equipment_for, equipment_by_ref = EQUIPMENT.on_offer, EQUIPMENT.on_offer_by_ref
_KITS_TO_BUY = replace(KITS, secret=False)
kits_for, kit_by_ref = _KITS_TO_BUY.on_offer, _KITS_TO_BUY.on_offer_by_ref
spells_for, spell_by_ref = SPELLS.on_offer, SPELLS.on_offer_by_ref
monsters_for, monster_by_ref = MONSTERS.on_offer, MONSTERS.on_offer_by_ref
