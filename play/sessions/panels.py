from campaigns.homebrew.queries import monsters_for
from campaigns.models import Membership
from campaigns.panels import Context, panel
from campaigns.scope import CampaignScope
from characters.models import Character
from characters.queries import party, plays
from play.models import GameSession, Receipt, Stage, Verdict
from play.sessions import queries
from play.sessions.awards import latest_receipts, passage_of
from play.sessions.recaps import charts_of
from rules.engine.experience import level_for_exp

SESSIONS_A_PAGE = 10
RECEIPTS_LISTED = 10


@panel("play/sessions/past.html", cached=True)
def past_sessions(scope: CampaignScope, before: int | None) -> Context:
    own = scope.party.open_session_number
    newest = queries.latest_sessions(scope, SESSIONS_A_PAGE + 1, before)
    found = [each for each in newest if each.number != own][:SESSIONS_A_PAGE]
    return {"sessions": found, "before": before}


@panel("play/sessions/screen_top.html", cached=True)
def waiting_on_screen(scope: CampaignScope) -> Context | None:
    current = queries.open_session(scope)
    if current is None:
        return None
    waiting = any(claim.is_waiting for claim in queries.finds_of(scope, current))
    return finds_context(scope, current) if waiting or current.stage == Stage.ENDED else None


@panel("play/sessions/screen_side.html")
def session_on_screen(scope: CampaignScope) -> Context:
    current = queries.open_session(scope)
    if current is None:
        return {"session": None}
    haul = queries.shown_haul(scope, queries.finds_of(scope, current))
    return {"session": current, "haul": haul, **logging_context(scope, suggest_monsters=False)}


@panel("play/sessions/first_step.html")
def first_step(scope: CampaignScope) -> Context:
    return {"accepted": party(scope)}


@panel("play/sessions/on_campaign.html")
def session_on_campaign(scope: CampaignScope) -> Context:
    current = queries.open_session(scope)
    latest = [] if current else queries.latest_sessions(scope, len(scope.parties))
    return {"session": current or next((each for each in latest if each.is_settled), None)}


def finds_context(scope: CampaignScope, session: GameSession) -> Context:
    claims = queries.shown_finds(scope, session)
    waiting = [claim for claim in claims if claim.is_waiting]
    return {
        "session": session,
        "waiting": waiting,
        "accepted": [claim for claim in claims if claim.is_accepted],
        "rejected": [claim for claim in claims if claim.verdict == Verdict.REJECTED],
        "repeats": queries.likely_duplicates(claims) if scope.is_referee else {},
        "names": {member.id: member.name for member in scope.rows(Membership)} if waiting else {},
        "keepers": {character.id: character.name for character in party(scope)},
        "haul": queries.shown_haul(scope, queries.finds_of(scope, session)),
        "worth": queries.worth,
        "described": queries.described,
    }


def logging_context(scope: CampaignScope, *, suggest_monsters: bool) -> Context:
    monsters = monsters_for(scope) if suggest_monsters else []
    return {"finders": finders(queries.present(scope)), "monsters": monsters}


def finders(characters: list[Character]) -> list[tuple[int | str, str]]:
    return [("", "The party's purse"), *((each.id, each.name) for each in characters)]


@panel("play/sessions/fresh_receipt.html")
def fresh_receipt(scope: CampaignScope, character: Character) -> Context | None:
    """Shown to the character's player from approval until the next session opens."""
    between = not scope.party.open_session_number
    if between and character.in_play and plays(scope, character):
        receipt = scope.last(Receipt, "award_order", character_id=character.id)
        if receipt and (gained := passage_of(receipt).gained):
            return {"receipt": receipt, "gained": gained}
    return None


@panel("play/sessions/receipts.html")
def receipts(scope: CampaignScope, character: Character) -> Context | None:
    found = latest_receipts(character, RECEIPTS_LISTED)
    more = len(found) == RECEIPTS_LISTED
    return {"receipts": found, "more": more, "level_for_exp": level_for_exp} if found else None


@panel("play/sessions/charts.html", cached=True)
def charts(scope: CampaignScope) -> Context | None:
    drawn = charts_of(scope)
    return {"charts": drawn} if drawn else None
