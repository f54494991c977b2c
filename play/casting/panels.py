from dataclasses import dataclass
from decimal import Decimal
from functools import partial

from campaigns.panels import Context, panel
from campaigns.scope import CampaignScope
from characters.models import Character
from characters.queries import can_edit, sheet_of
from characters.sheet.daily import used_today
from play.casting.actions.traits import MIRACLE_REFUSED, locked_until, locks_of, why_no_freespell
from play.combat.queries import standing_undead
from rules.engine.checks import DIFFICULTIES, Odds, check_mod
from rules.engine.clerics import destroying_pool, why_no_turning
from rules.engine.sheet import Sheet
from rules.engine.statistics import Statistic
from rules.engine.traits import BEHOLD_THE_MIRACLE, FREESPELL, LINGUIST, TURN_UNDEAD, Trait
from rules.engine.trials import every_switching, miracle_odds, scholars_odds, turning_odds


@dataclass(frozen=True)
class Turning:
    label: str
    group_id: int | None
    odds: list[Odds]


@panel("play/casting/undead.html")
def undead_at_hand(scope: CampaignScope, character: Character) -> Context | None:
    """In a fight with undead, turning them moves to the top of the sheet."""
    turns = character.as_rule().has(TURN_UNDEAD)
    if turns and can_edit(scope, character) and standing_undead(scope):
        return _turning(scope, character)
    return None


@panel("play/casting/turning.html")
def turning_by_hand(scope: CampaignScope, character: Character) -> Context | None:
    if can_edit(scope, character) and not standing_undead(scope):
        return _turning(scope, character)
    return None


def _turning(scope: CampaignScope, character: Character) -> Context:
    sheet = sheet_of(scope, character)

    def against(strongest: Decimal) -> list[Odds]:
        return every_switching(partial(turning_odds, sheet, strongest, None))

    undead = standing_undead(scope)
    groups = {each.group.id: each.group for each in undead}.values()
    ways = [Turning(f"Turn {group.name}", group.id, against(group.hit_dice)) for group in groups]
    if len(ways) > 1:
        ways.insert(0, Turning("Turn them all", None, against(undead[-1].hit_dice)))
    return {
        "character": character,
        "obstacle": why_no_turning(sheet.loadout),
        "pool": destroying_pool(sheet.character),
        "ways": ways,
        "odds": against(Decimal(0)),
    }


@panel("play/casting/miracle.html")
def miracle_offer(scope: CampaignScope, character: Character) -> Context | None:
    used = used_today(scope, character)
    if BEHOLD_THE_MIRACLE.key in used or not can_edit(scope, character):
        return None
    sheet = sheet_of(scope, character)
    return {
        "character": character,
        "second_try": MIRACLE_REFUSED in used,
        "mod": check_mod(sheet.character, Statistic.FATE, sheet.mods),
        "targets": {name: miracle_odds(sheet, odds).target for name, odds in DIFFICULTIES.items()},
    }


@panel("play/casting/attempt.html")
def linguist_offer(scope: CampaignScope, character: Character) -> Context | None:
    if not can_edit(scope, character):
        return None
    words = {"label": "Read a text", "asking": "Name the text", "example": "The tomb’s lintel"}
    sheet = sheet_of(scope, character)
    return {**_offer(scope, character, sheet, LINGUIST), **words, "obstacle": None}


@panel("play/casting/attempt.html")
def freespell_offer(scope: CampaignScope, character: Character) -> Context | None:
    if not can_edit(scope, character):
        return None
    words = {"label": "Work a Freespell", "asking": "Name the target", "example": "The rope bridge"}
    sheet = sheet_of(scope, character)
    obstacle = why_no_freespell(scope, character, sheet)
    return {**_offer(scope, character, sheet, FREESPELL), **words, "obstacle": obstacle}


def _offer(scope: CampaignScope, character: Character, sheet: Sheet, trait: Trait) -> Context:
    return {
        "character": character,
        "trait": trait,
        "odds": every_switching(partial(scholars_odds, sheet, trait)),
        "locks": locks_of(scope, character, trait),
        "until": locked_until(character),
    }
