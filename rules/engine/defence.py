"""The odds of avoiding an attack, and of Adapting to a fight."""

from rules.engine.attacks import AMBUSH_MOD
from rules.engine.checks import Odds, RollKind, Switches, build_odds, check_odds, situational_mods
from rules.engine.explained import Part, nonzero
from rules.engine.sheet import Sheet
from rules.engine.statistics import Statistic


def defence_odds(
    sheet: Sheet, base: int, *, ambushed: bool = False, switches: Switches | None = None
) -> Odds:
    parts = (
        Part("base", base, "defence_odds"),
        *nonzero("Evasion", sheet.evasion.total, "evasion"),
        *nonzero("ambush", -AMBUSH_MOD * ambushed, "ambush"),
    )
    return build_odds(parts, situational_mods(sheet.character, RollKind.DEFENCE), switches)


def adapt_odds(sheet: Sheet, base: int | None = None) -> Odds:
    return check_odds(sheet.character, Statistic.FATE, base, sheet.mods)
