"""Treasure Trek's rules as pure functions. The names here are kept stable for outside scripts."""

from rules.engine.checks import defence_base_odds, target_number
from rules.engine.classes import class_save_mod, spell_slots
from rules.engine.experience import exp_after_session, level_for_exp
from rules.engine.statistics import stat_bonus

__all__ = [
    "class_save_mod",
    "defence_base_odds",
    "exp_after_session",
    "level_for_exp",
    "spell_slots",
    "stat_bonus",
    "target_number",
]
