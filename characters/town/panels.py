from campaigns.panels import Context, panel
from campaigns.scope import CampaignScope
from characters.gear.queries import party_reach
from characters.models import Character
from characters.queries import can_edit, items_of
from rules.engine.gear import Category


@panel("characters/town/first_kit.html")
def first_kit(scope: CampaignScope, character: Character) -> Context | None:
    """Until a newcomer owns something besides arms, armor and a mount."""
    if character.exp or not (character.in_play and can_edit(scope, character)):
        return None
    if any(item.category == Category.GEAR for item in items_of(scope, character)):
        return None
    return {"character": character} if party_reach(scope).town else None
