from campaigns.panels import Context
from campaigns.scope import CampaignScope
from characters.gear.queries import reach_of
from characters.models import Character
from characters.queries import can_edit, loadout_of


def town_context(scope: CampaignScope, character_id: int) -> Context:
    """What every tab of the Town page needs."""
    character = scope.get(Character, character_id)
    return {
        "character": character,
        "loadout": loadout_of(scope, character),
        "editable": can_edit(scope, character),
        "is_open": reach_of(scope).town,
    }
