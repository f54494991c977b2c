from campaigns.homebrew.queries import spells_for
from campaigns.models import HomebrewSpell
from campaigns.panels import Context, panel
from campaigns.scope import CampaignScope
from characters.health.forms import TARGETS
from characters.magic.queries import can_refill, prays, slot_rows, study_left, unjudged, unjudged_of
from characters.magic.spell_sources import why_no_casting
from characters.models import Artifice, Character, Item
from characters.queries import can_edit, concentration_of, in_party, items_of, party, sheet_of
from rules.engine.classes import spell_slots
from rules.engine.clerics import alignment_language, item_taboo, taboo_items
from rules.engine.clock import format_left
from rules.engine.sheet import Sheet
from rules.engine.spells import in_use, place_of_use
from rules.engine.traits import ARTIFICER
from rules.models import SpellList


def prayers_for(scope: CampaignScope, *levels: int) -> list[HomebrewSpell]:
    """The Divine spells of these levels."""
    return spells_for(scope, limit=None, spell_list=SpellList.DIVINE, level=levels)


def slots_context(scope: CampaignScope, character: Character, sheet: Sheet) -> Context:
    rows, left = slot_rows(scope, character), study_left(scope, character)
    return {
        "rows": rows,
        "prays": prays(character),
        "can_refill": can_refill(character, rows),
        "study_left": None if left is None else format_left(left) if left else "a moment",
        "obstacle": why_no_casting(scope, character, sheet.loadout),
        "spell_items": [
            item
            for item in items_of(scope, character)
            if item.spell and any(each.id == item.id for each in sheet.loadout.carried)
        ],
        "concentration": concentration_of(scope, character),
    }


@panel("characters/magic/on_sheet.html")
def spells_on_sheet(scope: CampaignScope, character: Character) -> Context | None:
    slots = spell_slots(character.character_class, character.level)
    if not (slots[0] or any(item.spell for item in items_of(scope, character))):
        return None
    if not (character.in_play and can_edit(scope, character)):
        return None
    sheet = sheet_of(scope, character)
    context = slots_context(scope, character, sheet)
    if not (context["rows"] or context["spell_items"] or context["concentration"]):
        return None
    return {"character": character, "editable": True, **context}


@panel("characters/magic/badge.html")
def studying_badge(scope: CampaignScope, character: Character) -> Context | None:
    return None if character.studying_since is None else {"prays": prays(character)}


@panel("characters/magic/on_item.html")
def magic_on_item(scope: CampaignScope, owner: Character | None, item: Item) -> Context | None:
    if not (item.magic or scope.is_referee):
        return None
    idle = item.mod_target and not (
        owner and in_use(item.as_rule(), [each.as_rule() for each in items_of(scope, owner)])
    )
    return {
        "item": item,
        "needs_to_be": place_of_use(item.as_rule()) if idle else None,
        "caster": owner if item.spell and owner and can_edit(scope, owner) else None,
    }


@panel("characters/magic/tools.html")
def scroll_tool(scope: CampaignScope) -> Context | None:
    return {} if scope.is_referee else None


@panel("characters/magic/artifice_waiting.html")
def waiting_artifice(scope: CampaignScope) -> Context | None:
    artificers = {each.id: each for each in party(scope) if each.as_rule().has(ARTIFICER)}
    works = scope.rows(Artifice, character_id=tuple(artificers)) if artificers else []
    due = [work for work in works if not work.seconds_left(scope.party.clock)]
    return {"works": [(artificers[work.character_id], work) for work in due]} if due else None


@panel("characters/magic/conduct/paragon.html")
def paragon(scope: CampaignScope, character: Character) -> Context:
    return {
        "character": character,
        "language": alignment_language(character.as_rule()),
        "taboos": character.taboos,
        "targets": TARGETS,
    }


@panel("characters/magic/conduct/warning.html")
def warning_on_sheet(scope: CampaignScope, character: Character) -> Context | None:
    if not (character.taboos and can_edit(scope, character)):
        return None
    sheet = sheet_of(scope, character)
    items, deeds = taboo_items(sheet.loadout), unjudged_of(scope, character)
    taboo = item_taboo(sheet.character, items[0]) if items else None
    return {"taboo": taboo, "items": items, "deeds": deeds} if items or deeds else None


@panel("characters/magic/conduct/warning.html")
def warning_on_item(scope: CampaignScope, owner: Character | None, item: Item) -> Context | None:
    taboo = owner and item_taboo(owner.as_rule(), item.as_rule())
    return {"taboo": taboo, "items": (), "deeds": ()} if taboo else None


@panel("characters/magic/conduct/badge.html")
def taboo_badge(scope: CampaignScope, character: Character) -> Context | None:
    items = character.taboos and taboo_items(sheet_of(scope, character).loadout)
    return {"items": items} if items else None


@panel("characters/magic/conduct/judging.html")
def awaiting_judgement(scope: CampaignScope) -> Context | None:
    if not (waiting := unjudged(scope)):
        return None
    accused = {each.character_id for each in waiting}
    clerics = [each for each in in_party(scope) if each.id in accused and each.in_play]
    return (
        {"accused": {each: unjudged_of(scope, each) for each in clerics}, "targets": TARGETS}
        if clerics
        else None
    )
