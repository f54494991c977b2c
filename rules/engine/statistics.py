"""The four statistics, and what a score is worth."""

from bisect import bisect_right
from collections.abc import Sequence

from rules.engine.gear import Labelled
from rules.engine.refusal import Refusal

MIN_SCORE = 3
MAX_SCORE = 18
SCORE_DICE = (6, 6, 6, 6)
# The lowest score of each band, from a bonus of −3 up to +4.
SCORE_BANDS = (3, 4, 7, 10, 11, 14, 16, 18)


class Statistic(Labelled):
    BRAWN = "brawn"
    GUILE = "guile"
    CLOUT = "clout"
    FATE = "fate"


STATISTICS = tuple(Statistic)
SAVES_AGAINST = {
    Statistic.BRAWN: "poison and paralysis",
    Statistic.GUILE: "blasts, breath and hazards",
    Statistic.CLOUT: "spells, wands, rods and staves",
    Statistic.FATE: "death effects",
}


def stat_bonus(score: int) -> int:
    """The small number, for HP and damage: 16 gives +3."""
    return bisect_right(SCORE_BANDS, score, lo=1) - 4


def stat_mod(score: int) -> int:
    """The percentage, for odds: 16 gives +15."""
    return 5 * stat_bonus(score)


def score_from_dice(values: Sequence[int]) -> int:
    return sum(values) - min(values)


def check_score(score: int, field: str | None = None) -> None:
    if not MIN_SCORE <= score <= MAX_SCORE:
        raise Refusal(f"A statistic cannot be {score}. Use a score from 3 to 18.", field)
