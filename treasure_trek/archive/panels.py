from campaigns.panels import Context, panel
from campaigns.scope import CampaignScope
from characters.models import Character


@panel("treasure_trek/archive/campaign_tool.html")
def campaign_tool(scope: CampaignScope) -> Context:
    return {}


@panel("treasure_trek/archive/character_panel.html")
def character_panel(scope: CampaignScope, character: Character) -> Context:
    return {"character": character}
