"""The one bar on every page of a campaign, and the tabs of a character who is not in it."""

from collections.abc import Sequence
from typing import NamedTuple

from campaigns.models import CampaignRow, Membership
from campaigns.panels import TABS, Context, panel
from campaigns.scope import CampaignScope
from characters.models import Character
from characters.queries import played_by
from web.addresses import url

# With More, that is as many as fit across the narrowest phone.
PLACES = 5
# A player's bar begins with this many of a character's tabs.
OWN_PLACES = 2


class Link(NamedTuple):
    href: str
    label: str
    icon: str
    current: bool


def chief_characters(scope: CampaignScope) -> list[Character]:
    """Those that the member plays, but for hirelings, who have a card on their employer's sheet."""
    mine = played_by(scope)
    return [each for each in mine if each.employer_id not in {other.id for other in mine}]


@panel("characters/sheet/bar.html", cached=True)
def bar(scope: CampaignScope, current: tuple[str, ...], on_show_id: int | None) -> Context:
    """Its Sheet and Gear are always the player's own. Anyone else's pages count as the Party's."""
    mine = [] if scope.is_referee else chief_characters(scope)
    here = [each for each in mine if each.party_id == scope.party_id]
    own = next((each for each in mine if each.id == on_show_id), None)
    if own is None:
        own = here[0] if len(here) == 1 else None
        current = ("party",) if on_show_id else current
    personal = _links(scope, "character", current, own) if own else _by_choice(scope, current)
    first = [*personal[:OWN_PLACES], *_links(scope, "campaign", current)]
    return {
        "places": first[:PLACES],
        "own": own,
        "own_links": personal[OWN_PLACES:],
        "campaign_links": first[PLACES:],
        "others": [each for each in mine if each != own],
    }


@panel("characters/sheet/tabs.html")
def visitors_tabs(
    scope: CampaignScope, current: tuple[str, ...], character: Character
) -> Context | None:
    if not scope.is_referee and character in chief_characters(scope):
        return None
    return {
        "character": character,
        "player": scope.get(Membership, character.player_id),
        "links": _links(scope, "character", current, character),
    }


def _links(
    scope: CampaignScope, strip: str, current: Sequence[str], *rows: CampaignRow
) -> list[Link]:
    ids = (scope.campaign.id, *(each.id for each in rows))
    return [
        Link(url(tab.url_name, *ids), tab.label, tab.icon, tab.url_name in current)
        for tab in TABS[strip]
        if tab.shown(scope, *rows)
    ]


def _by_choice(scope: CampaignScope, current: Sequence[str]) -> list[Link]:
    """With several characters here, or none, a player's own places lead to the latest, or ask."""
    asking = url("my_sheet", scope.campaign.id)
    return [
        Link(f"{asking}?tab={tab.url_name}", tab.label, tab.icon, tab.url_name in current)
        for tab in TABS["character"][: 0 if scope.is_referee else OWN_PLACES]
    ]
