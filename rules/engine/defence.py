"""The odds of avoiding an attack."""

from rules.engine.attacks import AMBUSH_MOD
from rules.engine.checks import Odds, RollKind, Switches, build_odds, situational_mods
from rules.engine.explained import Part, nonzero
from rules.engine.sheet import Sheet


def defence_odds(
    sheet: Sheet, base: int, *, ambushed: bool = False, switches: Switches | None = None
) -> Odds:
    parts = (
        Part("base", base, "defence_odds"),
        *nonzero("Evasion", sheet.evasion.total, "evasion"),
        *nonzero("ambush", -AMBUSH_MOD * ambushed, "ambush"),
    )
    return build_odds(parts, situational_mods(sheet.character, RollKind.DEFENCE), switches)
