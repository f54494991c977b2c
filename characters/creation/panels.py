from campaigns.models import Entry, Membership
from campaigns.panels import Context, panel
from campaigns.scope import CampaignScope
from characters.health.vitals import maximum_hp
from characters.models import Character, Status
from characters.queries import in_party, party, played_by
from web.addresses import url

_WAITING = "characters/creation/waiting.html"


def new_sheet(entry: Entry) -> str:
    return url("sheet", entry.campaign_id, entry.created(Character)[0])


@panel(_WAITING)
def everyone_waiting(scope: CampaignScope) -> Context | None:
    return _to_answer(scope, in_party(scope)) if scope.is_referee else None


@panel(_WAITING)
def this_one_waiting(scope: CampaignScope, character: Character) -> Context | None:
    return _to_answer(scope, [character]) if scope.is_referee else None


@panel("characters/creation/unaccepted.html")
def unaccepted(scope: CampaignScope, character: Character) -> Context | None:
    if character.turned_down or (character.status == Status.PENDING and not scope.is_referee):
        return {"character": character, "mine": character.player_id == scope.member.id}
    return None


def _to_answer(scope: CampaignScope, characters: list[Character]) -> Context | None:
    waiting = [each for each in characters if each.status == Status.PENDING]
    if not waiting:
        return None
    players = {member.id: member.name for member in scope.rows(Membership)}
    return {"waiting": waiting, "players": players, "maximum_hp": maximum_hp}


@panel("characters/creation/first_step.html")
def first_step(scope: CampaignScope) -> Context:
    waiting = scope.rows(Character, status=Status.PENDING)
    return {"accepted": len(party(scope)), "waiting": len(waiting)}


def first_page(scope: CampaignScope) -> str | None:
    """A player who joins with no character starts by making one."""
    return None if played_by(scope) else url("new_character", scope.campaign.id)
