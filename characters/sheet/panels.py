from typing import Any

from campaigns.models import Membership
from campaigns.panels import Context, fill, panel
from campaigns.pictures.reading import FORMATS
from campaigns.scope import CampaignScope
from characters import queries
from characters.models import Character
from characters.sheet.daily import used_today
from rules.engine.experience import progress
from rules.engine.health import max_hp
from rules.engine.sheet import Sheet

# The name and label of each one's field.
WearDice = tuple[tuple[str, str], ...]
ACCEPTED = ",".join(f"image/{name.lower()}" for name in FORMATS)


def wear_dice(sheet: Sheet) -> WearDice:
    worn = (piece for piece in sheet.loadout.armor_in_use if piece.quality)
    return tuple((f"die-wear-{each.worn_as}", f"{each.name} d{each.quality:d}") for each in worn)


@panel("characters/sheet/vitals.html", cached=True)
def vitals(scope: CampaignScope, character: Character) -> Context:
    sheet, editable = queries.sheet_of(scope, character), queries.can_edit(scope, character)
    armored = bool(sheet.loadout.armor_in_use or sheet.armor.total)
    return {
        "sheet": sheet,
        "editable": editable,
        "effects": queries.effects_of(scope, character),
        "hit_points": _hit_points(scope, character, editable),
        "gold": _gold(scope, character, editable),
        "changes": _changes(scope, character, wear_dice(sheet), armored),
    }


@panel("characters/sheet/hit_points.html", cached=True)
def _hit_points(scope: CampaignScope, character: Character, editable: bool) -> Context:
    return {"character": character, "most": max_hp(character.as_rule()), "editable": editable}


@panel("characters/sheet/gold.html", cached=True)
def _gold(scope: CampaignScope, character: Character, editable: bool) -> Context:
    return {"character": character, "editable": editable}


@panel("characters/sheet/changes.html", cached=True)
def _changes(scope: CampaignScope, character: Character, wear: WearDice, armored: bool) -> Context:
    return {"character": character, "wear_dice": wear, "armored": armored}


@panel("characters/sheet/hands.html", cached=True)
def hands(scope: CampaignScope, character: Character) -> Context:
    return queries.character_context(scope, character.id)


@panel("characters/sheet/statistics.html", cached=True)
def statistics(scope: CampaignScope, character: Character) -> Context:
    return {"character": character, "progress": progress(character.exp)}


@panel("characters/sheet/traits.html", cached=True)
def traits(scope: CampaignScope, character: Character) -> Context:
    known = character.as_rule().traits
    return {"character": character, "traits": known, "spent": used_today(scope, character)}


@panel("campaigns/slot.html", cached=True)
def sheet_slot(scope: CampaignScope, character: Character, slot: str) -> Context:
    return {"name": slot, "html": fill(scope, slot, character)}


@panel("characters/sheet/status.html")
def name_and_standing(scope: CampaignScope, character: Character) -> Context | None:
    return {"character": character} if queries.owns(scope, character) else None


@panel("characters/sheet/players.html")
def who_plays(scope: CampaignScope, character: Character) -> Context | None:
    lent = character.lent_for_session == scope.party.open_session_number
    borrower = scope.find(Membership, character.borrower_id) if lent else None
    if not (scope.is_referee or borrower or character.hireling):
        return None
    others = queries.member_choices(scope, without=character.player_id)
    return {
        "character": character,
        "others": others,
        "player": scope.get(Membership, character.player_id),
        "borrower": borrower,
    }


@panel("characters/sheet/portrait.html")
def portrait_panel(scope: CampaignScope, character: Character) -> Context | None:
    editable = queries.owns(scope, character)
    if editable or character.portrait:
        return {"character": character, "editable": editable, "accepted": ACCEPTED}
    return None


@panel("characters/sheet/print/links.html")
def print_links(scope: CampaignScope, character: Character) -> Context:
    return {"character": character}


@panel("characters/sheet/on_campaign.html")
def own_characters(scope: CampaignScope) -> Context:
    return {"mine": queries.played_by(scope)}


@panel("characters/sheet/names.html")
def character_names(scope: CampaignScope, member: Membership) -> Context:
    return {"characters": queries.by_player(scope.rows(Character))[member.id]}


@panel("characters/sheet/log_filter.html")
def log_filter(scope: CampaignScope, chosen: Any, errors: Any) -> Context:
    characters = [(each.id, each.name) for each in scope.rows(Character)]
    return {"characters": characters, "chosen": chosen, "errors": errors}
