"""The odds of avoiding an attack, and of Adapting to a fight."""

from collections.abc import Collection

from rules.engine.attacks import AMBUSH_MOD, odds_with
from rules.engine.checks import Odds, RollKind, check_odds, situational_mods
from rules.engine.explained import Part, nonzero
from rules.engine.sheet import Sheet
from rules.engine.statistics import Statistic


def defence_odds(
    sheet: Sheet, base: int, *, ambushed: bool = False, flipped: Collection[str] = ()
) -> Odds:
    parts = (
        Part("base", base, "defence_odds"),
        *nonzero("Evasion", sheet.evasion.total, "evasion"),
        *nonzero("ambush", -AMBUSH_MOD * ambushed, "ambush"),
    )
    return odds_with(parts, situational_mods(sheet.character, RollKind.DEFENCE), flipped)


def adapt_odds(sheet: Sheet, base: int | None = None) -> Odds:
    return check_odds(sheet.character, Statistic.FATE, base, sheet.mods)
