from campaigns.panels import Context, panel
from campaigns.scope import CampaignScope
from characters.gear.queries import party_reach
from characters.models import Character
from characters.queries import can_edit
from rules.engine.gear import Category
from rules.engine.sheet import Sheet


@panel("characters/town/first_kit.html")
def first_kit(scope: CampaignScope, character: Character, sheet: Sheet) -> Context | None:
    """Until a newcomer owns something besides arms, armor and a mount."""
    has_gear = any(item.category == Category.GEAR for item in sheet.loadout.items)
    if has_gear or character.exp or not (character.in_play and can_edit(scope, character)):
        return None
    return {"character": character} if party_reach(scope).town else None
