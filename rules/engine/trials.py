"""Everything that a plain d20 can be rolled for: checks, saves, skills and traits."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from itertools import product
from math import floor

from rules.engine import checks, traits
from rules.engine.attacks import defence_odds
from rules.engine.classes import SKILLS, Skill
from rules.engine.gear import Use
from rules.engine.mods import Part, nonzero
from rules.engine.refusal import Refusal
from rules.engine.sheet import Sheet
from rules.engine.statistics import STATISTICS, Statistic
from rules.engine.traits import Trait

_NEED_TOOLS = (Skill.LOCKPICKING, Skill.TRAP_DISARMING)
APPRAISAL_ODDS = 50
TURNING_PER_HIT_DIE = -5
SCHOLARS_ODDS = {traits.LINGUIST: 40, traits.FREESPELL: 20}


@dataclass(frozen=True, slots=True)
class Trial:
    key: str
    label: str
    kind: checks.RollKind = checks.RollKind.CHECK
    statistic: str | None = None
    skill: Skill | None = None

    def named(self, reason: str) -> str:
        return f"{self.label} ({reason})" if reason else self.label

    def odds(
        self, sheet: Sheet, base: int | None, switches: checks.Switches | None = None
    ) -> checks.Odds:
        if self.kind == checks.RollKind.DEFENCE:
            usual = checks.defence_base_odds(sheet.character.level, 0)
            base = usual if base is None else base
            return defence_odds(sheet, base, ambushed=sheet.ambushed, switches=switches)
        if self.skill:
            return checks.skill_odds(sheet.character, self.skill, base, sheet.mods, switches)
        if self.statistic and self.kind == checks.RollKind.SAVE:
            return checks.save_odds(sheet.character, self.statistic, base, sheet.mods, switches)
        return checks.check_odds(sheet.character, self.statistic, base, sheet.mods, switches)

    def obstacle(self, sheet: Sheet) -> str | None:
        """Why the character cannot try this at all."""
        if self.skill == Skill.SNEAKING:
            return sheet.why_no_sneaking
        if (
            self.skill
            and self.skill in _NEED_TOOLS
            and not sheet.loadout.carrying(Use.THIEVES_TOOLS)
        ):
            return f"{self.skill.label} needs Thieves' Tools. Carry a set first."
        return None


CHECKS = tuple(
    Trial(f"{s}_check", f"{s.label} check", checks.RollKind.CHECK, s) for s in STATISTICS
)
SAVES = tuple(Trial(f"{s}_save", f"{s.label} save", checks.RollKind.SAVE, s) for s in STATISTICS)
SKILL_CHECKS = tuple(Trial(skill.value, f"{skill.label} check", skill=skill) for skill in SKILLS)
PLAIN_CHECK = Trial("plain_check", "No-statistic check")
DEFENCE = Trial("defence", "Defence roll", checks.RollKind.DEFENCE)
TRIALS = {trial.key: trial for trial in (*CHECKS, *SAVES, *SKILL_CHECKS, PLAIN_CHECK, DEFENCE)}


def trial_named(key: str) -> Trial:
    if key not in TRIALS:
        raise Refusal("Pick a check, a save or a skill.", "trial")
    return TRIALS[key]


def damage_suffered(rolled: int, success: bool, half_on_success: bool) -> int:
    """What a trap deals, before any armor."""
    damage = max(rolled, 0)
    if not success:
        return damage
    return damage // 2 if half_on_success else 0


def every_switching(odds_with: Callable[[checks.Switches], checks.Odds]) -> list[checks.Odds]:
    """The odds under each setting of a roll's situational Mods, the usual setting first."""
    usual = odds_with({})
    _, *others = product(*(((m.key, m.on), (m.key, not m.on)) for m in usual.situational))
    return [usual, *(odds_with(dict(setting)) for setting in others)]


def appraisal_odds() -> checks.Odds:
    return checks.flat_odds(APPRAISAL_ODDS, "flat, for Appraisal", "kinds")


def turning_odds(
    sheet: Sheet,
    strongest: Decimal,
    base: int | None = None,
    switches: checks.Switches | None = None,
) -> checks.Odds:
    """`strongest` is the Hit Dice of the strongest undead."""
    penalty = nonzero("strongest undead", TURNING_PER_HIT_DIE * floor(strongest), "turning")
    return _check(sheet, Statistic.GUILE, (checks.base_part(base), *penalty), switches)


def miracle_odds(
    sheet: Sheet, base: int | None = None, switches: checks.Switches | None = None
) -> checks.Odds:
    return checks.check_odds(sheet.character, Statistic.FATE, base, sheet.mods, switches)


def scholars_odds(
    sheet: Sheet, trait: Trait, switches: checks.Switches | None = None
) -> checks.Odds:
    """For Linguist or Freespell."""
    base = Part(trait.name, SCHOLARS_ODDS[trait], "scholar")
    return _check(sheet, Statistic.CLOUT, (base,), switches)


def anticipation_odds(
    sheet: Sheet, base: int | None = None, switches: checks.Switches | None = None
) -> checks.Odds:
    return checks.save_odds(sheet.character, Statistic.FATE, base, sheet.mods, switches)


def _check(
    sheet: Sheet, statistic: Statistic, base: tuple[Part, ...], switches: checks.Switches | None
) -> checks.Odds:
    parts = base + checks.check_mod(sheet.character, statistic, sheet.mods).parts
    offered = checks.situational_mods(sheet.character, checks.RollKind.CHECK, statistic)
    # Keen senses are no help with these.
    return checks.build_odds(parts, [mod for mod in offered if mod.amount < 0], switches)
