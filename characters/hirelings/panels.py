from markupsafe import Markup

from campaigns.panels import Context, fill, panel
from campaigns.scope import CampaignScope
from characters.gear.panels import failing_light, steady_light
from characters.hirelings.queries import hirelings_of, terms_of
from characters.hirelings.wages import owed
from characters.models import Character
from characters.queries import (
    can_edit,
    character_context,
    in_party,
    owns,
    party,
    party_of,
    preload,
)
from rules.engine.hirelings import USUAL_SHARE


@panel("characters/hirelings/on_top.html", cached=True)
def on_top_of_sheet(scope: CampaignScope, character: Character) -> Context | None:
    """What a hireling must answer goes beside their employer's own, where it will be seen."""
    near = [c for c in hirelings_of(scope, character) if c.in_play and c.party_id == scope.party_id]
    preload(scope, near)
    parts = [fill(scope, "hireling.top", each) for each in near]
    return {"html": Markup().join(parts)} if parts else None


@panel("characters/hirelings/staff.html", cached=True)
def on_sheet(scope: CampaignScope, employer: Character) -> Context | None:
    everyone = hirelings_of(scope, employer)
    if not everyone:
        return None
    return {
        "character": employer,
        "editable": employer.in_play and can_edit(scope, employer),
        "cards": [_card(scope, each) for each in everyone if each.in_play],
        "debts": [(each, debt) for each in everyone if (debt := owed(scope, each))],
    }


@panel("characters/hirelings/card.html", cached=True, preload=preload)
def _card(scope: CampaignScope, hireling: Character) -> Context:
    context = character_context(scope, hireling.id)
    employer = scope.find(Character, hireling.employer_id)
    is_apart = employer and employer.party_id != hireling.party_id
    return {
        **context,
        "terms": terms_of(hireling),
        "light": steady_light.context(scope, hireling) or failing_light.context(scope, hireling),
        "may_dismiss": owns(scope, hireling),
        "elsewhere": party_of(scope, hireling) if is_apart else None,
    }


@panel("characters/hirelings/wages_due.html")
def wages_due(scope: CampaignScope) -> Context | None:
    debts = [(each, debt) for each in in_party(scope) if (debt := owed(scope, each))]
    return {"debts": debts} if debts else None


@panel("characters/hirelings/terms.html")
def terms(scope: CampaignScope, character: Character) -> Context | None:
    if not (scope.is_referee or character.hireling):
        return None
    employer = scope.find(Character, character.employer_id)
    able = [
        each for each in party(scope) if not each.hireling and each not in (character, employer)
    ]
    return {
        "character": character,
        "employer": employer,
        "employers": [("", "Nobody"), *((e.id, e.name) for e in (employer, *able) if e)],
        "terms": terms_of(character),
        "owed": owed(scope, character),
        "share": character.coin_share if character.hireling else USUAL_SHARE,
    }
