from dataclasses import dataclass
from functools import partial

from campaigns.log import queries as log
from campaigns.panels import Context, panel
from campaigns.scope import CampaignScope
from characters.gear.queries import run_by
from characters.models import Character, Item
from characters.queries import can_edit, in_party, party, played_by, preload, sheet_of
from characters.sheet import daily
from play.combat.queries import attacks_on
from play.models import Answer, Call, Encounter
from play.rolls import queries
from play.rolls.rerolls import action_of
from play.sessions.queries import present
from rules.engine.checks import Odds, RollKind, situational_mods
from rules.engine.mods import Mod, Target
from rules.engine.sheet import Sheet, skill_lines, statistic_lines
from rules.engine.traits import ANTICIPATION, APPRAISAL, HUMAN_INITIATIVE
from rules.engine.trials import (
    CHECKS,
    SAVES,
    SKILL_CHECKS,
    TRIALS,
    anticipation_odds,
    appraisal_odds,
    every_switching,
)

ROLLS_SHOWN = 4
_IN_FIGHTS = {Target.EVASION, Target.TO_HIT, Target.DAMAGE, Target.ARMOR_RATING, Target.SPEED}


@panel("campaigns/slot.html", cached=True)
def checks_and_saves(scope: CampaignScope, character: Character) -> Context:
    mods = tuple(mod for mod in sheet_of(scope, character).mods if mod.applies_to not in _IN_FIGHTS)
    return {"name": "checks", "html": _checks(scope, character, mods)}


@panel("play/rolls/checks.html", cached=True)
def _checks(scope: CampaignScope, character: Character, mods: tuple[Mod, ...]) -> Context:
    """It is given its Mods, so that other changes to gear and effects do not redraw it."""
    rule = character.as_rule()
    return {
        "character": character,
        "statistics": statistic_lines(rule, mods),
        "skills": skill_lines(rule, mods),
        "editable": can_edit(scope, character),
        "switches": situational_mods(rule, RollKind.CHECK),
    }


@panel("play/rolls/latest.html", cached=True)
def latest_rolls(scope: CampaignScope) -> Context:
    """It has the reader's own rolls too, so that one rendering serves the whole party."""
    return {"rolls": log.latest_rolls(scope, ROLLS_SHOWN)}


@panel("play/rolls/result.html", cached=True)
def latest_result(scope: CampaignScope, character: Character) -> Context | None:
    if not (can_edit(scope, character) and (roll := queries.latest_roll(scope, character))):
        return None
    again = action_of(roll)
    if again and not daily.is_ready(scope, character, HUMAN_INITIATIVE):
        again = None
    if log.changed_since(scope, Encounter, roll.revision) and (roll.success or not again):
        return None
    return {"character": character, "roll": roll, "again": again}


@panel("play/rolls/tray_link.html")
def tray_link(scope: CampaignScope) -> Context:
    return {}


@dataclass(frozen=True)
class Asked:
    """A waiting roll. `odds` has one for each setting of its switches, the usual first."""

    answer: Answer
    call: Call
    odds: list[Odds]
    obstacle: str | None
    # The name and label of each. A trap has none, since they would give away what is at stake.
    wear_dice: list[tuple[str, str]]


def _asked(
    scope: CampaignScope, answer: Answer, call: Call, character: Character, sheet: Sheet
) -> Asked:
    trial = TRIALS[call.trial]
    odds = every_switching(partial(trial.odds, sheet, call.base_odds_for(character)))
    armor = sheet.loadout.armor_in_use if call.is_defence else ()
    wear = [(f"wear-{each.worn_as}", f"{each.name} wear") for each in armor if each.quality]
    return Asked(answer, call, odds, queries.why_no_try(scope, character, sheet, trial), wear)


@panel("play/rolls/waiting.html")
def waiting_rolls(scope: CampaignScope, character: Character) -> Context | None:
    if not (can_edit(scope, character) and (answers := queries.waiting_answers(scope, character))):
        return None
    scope.rows(Call, id=tuple(each.call_id for each in answers))
    sheet = sheet_of(scope, character)
    asked = [
        _asked(scope, each, scope.get(Call, each.call_id), character, sheet) for each in answers
    ]
    return {"character": character, "waiting": asked}


def wanted_for_a_roll(scope: CampaignScope) -> list[Character]:
    """A player's characters who have a call or an attack to answer."""
    if scope.is_referee:
        return []
    return [
        c for c in played_by(scope) if queries.waiting_answers(scope, c) or attacks_on(scope, c)
    ]


@panel("play/rolls/banner.html")
def waiting_elsewhere(scope: CampaignScope) -> Context | None:
    mine = wanted_for_a_roll(scope)
    return {"characters": mine} if mine else None


@panel("play/rolls/badge.html")
def waiting_badge(scope: CampaignScope, character: Character) -> Context | None:
    answers = queries.waiting_answers(scope, character)
    return {"count": len(answers)} if answers else None


@panel("play/rolls/calls.html", cached=True)
def calls_on_screen(scope: CampaignScope) -> Context | None:
    if not (calls := queries.watched_calls(scope)):
        return None
    ids = tuple({answer.character_id for answers in calls.values() for answer in answers})
    characters = {each.id: each for each in scope.rows(Character, id=ids)}
    waiting = [(call, each) for call in calls for each in calls[call] if each.is_waiting]
    preload(scope, [characters[answer.character_id] for _, answer in waiting])
    asked = {}
    for call, answer in waiting:
        character = characters[answer.character_id]
        asked[answer.id] = _asked(scope, answer, call, character, sheet_of(scope, character))
    return {"calls": calls, "asked": asked, "characters": characters}


@panel("play/rolls/call_form.html")
def call_form(scope: CampaignScope) -> Context | None:
    if not party(scope):
        return None
    return {
        "party": party(scope),
        "present": present(scope),
        "pairs": zip(CHECKS, SAVES, strict=True),
        "skills": SKILL_CHECKS,
    }


@panel("play/rolls/defence_form.html")
def defence_form(scope: CampaignScope) -> Context | None:
    defenders = [(each.id, each.name) for each in present(scope)]
    return {"defenders": defenders} if defenders else None


@panel("play/rolls/anticipation.html")
def anticipation_offer(scope: CampaignScope, character: Character) -> Context | None:
    ready = can_edit(scope, character) and daily.is_ready(scope, character, ANTICIPATION)
    if not (ready and character.in_play and (setback := queries.latest_setback(scope, character))):
        return None
    odds = every_switching(partial(anticipation_odds, sheet_of(scope, character), None))
    return {"character": character, "setback": setback, "odds": odds}


@panel("campaigns/slot.html", cached=True)
def finds_to_appraise(scope: CampaignScope, character: Character) -> Context:
    return {"name": "appraisal", "html": _unvalued_finds(scope, character)}


@panel("play/rolls/appraisal.html")
def _unvalued_finds(scope: CampaignScope, character: Character) -> Context | None:
    if not can_edit(scope, character):
        return None
    hidden = scope.rows(Item, value_hidden=True)
    at_hand = {None, *(each.id for each in in_party(scope))} if hidden else set()
    return _tries([character], [item for item in hidden if item.owner_id in at_hand])


@panel("play/rolls/appraisal.html")
def appraisers_of(scope: CampaignScope, owner: Character | None, item: Item) -> Context | None:
    if not item.value_hidden:
        return None
    return _tries([each for each in run_by(scope) if each.as_rule().has(APPRAISAL)], [item])


def _tries(dwarves: list[Character], items: list[Item]) -> Context | None:
    tries = [
        (who, item) for who in dwarves for item in items if who.mark not in item.failed_appraisals
    ]
    return {"tries": tries, "odds": appraisal_odds(), "named": len(dwarves) > 1} if tries else None
