from decimal import Decimal

from markupsafe import Markup

from campaigns.panels import Context, panel
from campaigns.scope import CampaignScope
from characters.gear.display import Ware
from characters.gear.queries import party_reach
from characters.models import Character
from characters.queries import can_edit, items_of
from rules.engine.gear import Category, Quality
from rules.engine.prices import price_at


@panel("characters/town/first_kit.html")
def first_kit(scope: CampaignScope, character: Character) -> Context | None:
    """Until a newcomer owns something besides arms, armor and a mount."""
    if character.exp or not (character.in_play and can_edit(scope, character)):
        return None
    if any(item.category == Category.GEAR for item in items_of(scope, character)):
        return None
    return {"character": character} if party_reach(scope).town else None


@panel("characters/town/ware.html", cached=True)
def _ware(
    scope: CampaignScope, character_id: int, ware: Ware, editable: bool, gold: Decimal | None
) -> Context:
    return {"character_id": character_id, "ware": ware, "editable": editable, "gold": gold}


def on_sale(scope: CampaignScope, character: Character, editable: bool, ware: Ware) -> Markup:
    """The purse is passed on only if it falls short, so that a purchase redraws few wares."""
    is_short = character.gold < price_at(ware.thing, Quality.WORTHY)
    return _ware(scope, character.id, ware, editable, character.gold if is_short else None)
