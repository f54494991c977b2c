from adventures.handouts.queries import handouts_for, players
from adventures.models import Handout, Section, Showing
from campaigns.panels import Context, panel
from campaigns.pictures.reading import FORMATS
from campaigns.scope import CampaignScope
from characters.queries import in_party
from rules.engine.live_text import read_aloud

RECENT = 3


def audience(scope: CampaignScope) -> Context:
    """Those chosen to begin with are the players of the party that the Referee is running."""
    everyone = players(scope)
    chosen = [each.id for each in everyone]
    if len(scope.parties) > 1:
        here = [each for each in in_party(scope) if each.in_play]
        session = scope.party.open_session_number
        chosen = [each.player_id for each in here]
        chosen += [c.borrower_id for c in here if c.borrower_id and c.lent_for_session == session]
    return {"players": [(each.id, each.name) for each in everyone], "chosen": chosen}


def form_context(scope: CampaignScope) -> Context:
    return {**audience(scope), "accepted": ",".join(f"image/{kind.lower()}" for kind in FORMATS)}


@panel("adventures/handouts/tool.html")
def show_tool(scope: CampaignScope) -> Context:
    button = {"id": "new-handout", "label": "Show the players", "kind": ""}
    return {**form_context(scope), **button, "text": ""}


@panel("adventures/handouts/tool.html")
def show_passage(scope: CampaignScope, room: Section) -> Context:
    """It begins with the room's quoted passages, which are those meant for the players."""
    button = {"id": f"show-room-{room.id}", "label": "Show the players", "kind": "quiet icon-only"}
    return {**form_context(scope), **button, "text": "\n\n".join(read_aloud(room.body))}


@panel("adventures/handouts/link.html")
def link(scope: CampaignScope) -> Context | None:
    return {} if scope.is_referee else None


@panel("adventures/handouts/fresh.html")
def fresh(scope: CampaignScope) -> Context | None:
    """The latest that this player has not put away."""
    if scope.is_referee or not scope.rows(Showing, put_away=False):
        return None
    waiting = scope.rows(Showing, member_id=scope.member.id, put_away=False)
    if not waiting:
        return None
    handout = scope.get(Handout, waiting[-1].handout_id)
    return {"showing": waiting[-1], "handout": handout, "more": len(waiting) - 1}


@panel("adventures/handouts/recent.html")
def recent(scope: CampaignScope, *character: object) -> Context | None:
    found = [] if scope.is_referee else handouts_for(scope)[:RECENT]
    return {"handouts": found} if found else None
