"""Points out to the Referee the rows that release 0.1.0 saved, but that cannot deal damage.

It took a range such as 1-6 for a subtraction, and let gear have damage.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

from campaigns.homebrew.queries import PAGES, TABLES
from campaigns.panels import Context, panel
from campaigns.scope import CampaignScope
from characters.models import Item, KnownSpell
from database.sql import run_prepared
from play.models import Encounter, FightStage, MonsterGroup
from rules.engine.wording import MINUS
from rules.forms import WEAPONS
from web.addresses import url

SHOWN = 20
_DICE = ("damage", "healing", "reversed_damage", "reversed_healing")


@panel("play/screen/misread_rows.html")
def misread_rows(scope: CampaignScope) -> Context | None:
    found = list(_found(scope)) if scope.is_referee else []
    return {"rows": found[:SHOWN], "more": len(found[SHOWN:])} if found else None


def _found(scope: CampaignScope) -> Iterator[tuple[str, str, str]]:
    """Each row's name, what is wrong with it, and the page on which to mend it."""
    names, campaign = defaultdict(set), scope.campaign.id
    for source, name in run_prepared(_suspects(), {"campaign": campaign}):
        names[source].add(name)
    for table, homebrew in TABLES.items():
        if suspects := names[homebrew.model.__name__] | names[homebrew.table.model.__name__]:
            for row in homebrew.rows(scope, name=tuple(suspects), retired=False):
                if fault := _fault(row):
                    address = url(f"{PAGES[table][0]}_row", campaign, row.ref)
                    yield f"{row}, in the {PAGES[table][1].lower()}", fault, address
    for group in scope.rows(MonsterGroup) if names["MonsterGroup"] else ():
        fight = scope.get(Encounter, group.encounter_id)
        if fight.stage != FightStage.ENDED and (fault := _fault(group)):
            yield f"{group}, in an encounter", fault, url("monsters", campaign, group.id)
    for item in scope.rows(Item) if names["Item"] else ():
        if fault := _fault(item):
            yield f"{item}, an item in play", fault, url("edit_item", campaign, item.id)
    for spell in scope.rows(KnownSpell) if names["KnownSpell"] else ():
        if fault := _fault(spell):
            yield f"{spell}, in a spellbook", fault, url("magic", campaign, spell.character_id)


def _fault(row: Any) -> str:
    for column in _DICE:
        dice = getattr(row, column, "")
        if dice.startswith("-") and "d" not in dice:
            return f"Its {column.replace('_', ' ')} is {dice.replace('-', MINUS)}."
    is_gear = hasattr(row, "category") and row.category not in WEAPONS
    return "It has damage, but is not a weapon." if is_gear and row.damage else ""


@cache
def _suspects() -> str:
    """One cheap statement, since nearly every campaign has none."""
    ours = "campaign_id = %(campaign)s"
    unfinished = f"SELECT id FROM {Encounter._meta.db_table} WHERE {ours} AND stage <> 'ended'"
    sources: dict[Any, str] = {Item: ours, KnownSpell: ours}
    sources[MonsterGroup] = f"encounter_id IN ({unfinished})"
    for homebrew in TABLES.values():
        sources |= {homebrew.model: ours, homebrew.table.model: "TRUE"}
    selects = []
    for model, where in sources.items():
        tests = [f"left({column}, 1) = '-'" for column in _DICE if hasattr(model, column)]
        if hasattr(model, "category"):
            tests.append(f"damage <> '' AND category <> ALL('{{{','.join(WEAPONS)}}}')")
        selects.append(
            f"SELECT '{model.__name__}', name FROM {model._meta.db_table}"
            f" WHERE {where} AND ({' OR '.join(tests) or 'FALSE'})"
        )
    return " UNION ALL ".join(selects)
