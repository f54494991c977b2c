from campaigns.panels import Context, panel
from campaigns.scope import CampaignScope
from characters.levels.queries import level_in_question, waiting_levels
from characters.models import Character
from characters.queries import in_party, owns
from rules.engine.experience import level_for_exp
from rules.engine.levelling import levels_waiting

_UNEARNED = "characters/levels/unearned.html"


@panel("characters/levels/offer.html")
def level_offer(scope: CampaignScope, character: Character) -> Context | None:
    waiting = levels_waiting(character.as_rule())
    if waiting and character.in_play and owns(scope, character):
        return {"character": character, "waiting": waiting}
    return None


@panel("characters/levels/badge.html")
def level_badge(scope: CampaignScope, character: Character) -> Context | None:
    waiting = waiting_levels(character)
    return {"waiting": waiting} if waiting else None


@panel(_UNEARNED)
def levels_in_question(scope: CampaignScope) -> Context | None:
    return _in_question(in_party(scope)) if scope.is_referee else None


@panel(_UNEARNED)
def this_level_in_question(scope: CampaignScope, character: Character) -> Context | None:
    return _in_question([character])


def _in_question(characters: list[Character]) -> Context | None:
    found = [(each, level_for_exp(each.exp)) for each in characters if level_in_question(each)]
    return {"in_question": found} if found else None
