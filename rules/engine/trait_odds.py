"""The odds of the traits that are rolled for."""

from rules.engine.checks import Odds, flat_odds

APPRAISAL_ODDS = 50


def appraisal_odds() -> Odds:
    return flat_odds(APPRAISAL_ODDS, "flat, for Appraisal", "kinds")
