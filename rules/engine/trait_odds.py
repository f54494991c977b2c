"""The odds of the traits that are rolled for."""

from decimal import Decimal
from math import floor

from rules.engine import traits
from rules.engine.checks import (
    Odds,
    RollKind,
    Switches,
    base_part,
    build_odds,
    check_mod,
    check_odds,
    flat_odds,
    save_odds,
    situational_mods,
)
from rules.engine.explained import Part, nonzero
from rules.engine.sheet import Sheet
from rules.engine.statistics import Statistic
from rules.engine.traits import Trait

APPRAISAL_ODDS = 50
TURNING_PER_HIT_DIE = -5
SCHOLARS_ODDS = {traits.LINGUIST: 40, traits.FREESPELL: 20}


def appraisal_odds() -> Odds:
    return flat_odds(APPRAISAL_ODDS, "flat, for Appraisal", "kinds")


def turning_odds(
    sheet: Sheet, strongest: Decimal, base: int | None = None, switches: Switches | None = None
) -> Odds:
    """`strongest` is the Hit Dice of the strongest undead."""
    penalty = nonzero("strongest undead", TURNING_PER_HIT_DIE * floor(strongest), "turning")
    return _check(sheet, Statistic.GUILE, (base_part(base), *penalty), switches)


def miracle_odds(sheet: Sheet, base: int | None = None, switches: Switches | None = None) -> Odds:
    return check_odds(sheet.character, Statistic.FATE, base, sheet.mods, switches)


def scholars_odds(sheet: Sheet, trait: Trait, switches: Switches | None = None) -> Odds:
    """For Linguist or Freespell."""
    base = Part(trait.name, SCHOLARS_ODDS[trait], "scholar")
    return _check(sheet, Statistic.CLOUT, (base,), switches)


def anticipation_odds(
    sheet: Sheet, base: int | None = None, switches: Switches | None = None
) -> Odds:
    return save_odds(sheet.character, Statistic.FATE, base, sheet.mods, switches)


def _check(
    sheet: Sheet, statistic: Statistic, base: tuple[Part, ...], switches: Switches | None
) -> Odds:
    parts = base + check_mod(sheet.character, statistic, sheet.mods).parts
    offered = situational_mods(sheet.character, RollKind.CHECK, statistic)
    # Keen senses are no help with these.
    return build_odds(parts, [mod for mod in offered if mod.amount < 0], switches)
