from collections.abc import Sequence
from typing import NamedTuple

from campaigns.panels import Context, Panel, panel
from campaigns.scope import CampaignScope
from characters.health.forms import TARGETS
from characters.health.inheritance import is_buried, is_owed, is_unsettled
from characters.health.vitals import plight_of
from characters.models import Character
from characters.queries import can_edit, effects_of, in_party, party
from rules.engine.clock import format_countdown, format_left
from rules.engine.health import Plight

_DYING_PANEL = "characters/health/dying.html"
_INHERITANCE_PANEL = "characters/health/inheritance.html"


@panel("characters/health/effects.html")
def referees_controls(scope: CampaignScope, character: Character) -> Context | None:
    if not scope.is_referee:
        return None
    return {"character": character, "effects": effects_of(scope, character), "targets": TARGETS}


class Case(NamedTuple):
    character: Character
    plight: Plight
    left: str
    editable: bool


def _case(scope: CampaignScope, character: Character) -> Case:
    plight = plight_of(scope, character)
    left = (format_left if plight.stable else format_countdown)(plight.seconds_left)
    return Case(character, plight, left, can_edit(scope, character))


def _cases(scope: CampaignScope, characters: Sequence[Character]) -> Context | None:
    cases = [_case(scope, each) for each in characters if each.is_critical]
    return {"cases": cases} if cases else None


@panel(_DYING_PANEL)
def one_critical(scope: CampaignScope, character: Character) -> Context | None:
    return _cases(scope, [character])


critical_badge = Panel("characters/health/dying_badge.html", one_critical.context)


@panel(_DYING_PANEL)
def all_critical(scope: CampaignScope) -> Context | None:
    return _cases(scope, in_party(scope))


def _inheritances(
    scope: CampaignScope, dead: Sequence[Character], owed: Sequence[Character]
) -> Context | None:
    if not (dead or owed):
        return None
    heirs = [("", "The party's stash and purse"), *((each.id, each.name) for each in party(scope))]
    return {"dead": dead, "owed": owed, "heirs": heirs}


@panel(_INHERITANCE_PANEL)
def one_inheritance(scope: CampaignScope, character: Character) -> Context | None:
    to_settle = scope.is_referee and (is_unsettled(character) or is_buried(character))
    return _inheritances(scope, [character] * to_settle, [character] * is_owed(character))


@panel(_INHERITANCE_PANEL)
def all_inheritances(scope: CampaignScope) -> Context | None:
    everyone = in_party(scope)
    return _inheritances(scope, [*filter(is_unsettled, everyone)], [*filter(is_owed, everyone)])
