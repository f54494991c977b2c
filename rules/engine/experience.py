"""EXP: the level thresholds, and what a game session gives each character."""

from bisect import bisect_right
from dataclasses import dataclass
from decimal import Decimal

from rules.engine.explained import Explained, Part, add_up, nonzero
from rules.engine.house_rules import DEFAULT_HOUSE_RULES, HouseRules
from rules.engine.money import format_money

THRESHOLDS = (
    *(0, 750, 1_500, 3_000, 6_000, 12_000, 25_000),
    *(50_000, 100_000, 200_000, 300_000, 400_000, 500_000),
)
MAX_LEVEL = len(THRESHOLDS) - 1


@dataclass(frozen=True, slots=True)
class Progress:
    """How far EXP has come towards the next threshold. At level 12 there is none."""

    exp: int
    level: int
    next_at: int | None
    needed: int
    percent: int


@dataclass(frozen=True, slots=True)
class Haul:
    """A session's accepted treasure in GP, its kills' bonuses in percent, and how many attended."""

    treasure: Decimal
    bonus_percent: int = 0
    present: int = 1

    def __str__(self) -> str:
        """`1,600 × 1.25 = 2,000`."""
        return f"{format_money(self.treasure)} × {format_money(self.multiplier)} = {self.total:,}"

    @property
    def multiplier(self) -> Decimal:
        return Decimal(100 + self.bonus_percent) / 100

    @property
    def total(self) -> int:
        return int(self.treasure * self.multiplier)


@dataclass(frozen=True, slots=True)
class Award:
    """One character's receipt. `earned` is before the limit and the bank, `gained` after them."""

    earned: Explained
    gained: Explained
    exp_before: int
    exp_after: int
    limit: int | None
    lost: int
    bank_before: int
    bank_after: int

    @property
    def level_before(self) -> int:
        return level_for_exp(self.exp_before)

    @property
    def level_after(self) -> int:
        return level_for_exp(self.exp_after)

    @property
    def levels_earned(self) -> int:
        return max(self.level_after - self.level_before, 0)

    @property
    def banked(self) -> int:
        return max(self.bank_after - self.bank_before, 0)


def level_for_exp(exp: int) -> int:
    return bisect_right(THRESHOLDS, exp, lo=1) - 1


def progress(exp: int) -> Progress:
    level = level_for_exp(exp)
    if level == MAX_LEVEL:
        return Progress(exp, level, None, 0, 100)
    start, end = THRESHOLDS[level : level + 2]
    return Progress(exp, level, end, end - exp, 100 * (exp - start) // (end - start))


def session_limit(exp: int) -> int | None:
    """The most EXP on which a character who starts a session with `exp` can end it."""
    beyond = level_for_exp(exp) + 2
    return THRESHOLDS[beyond] - 1 if beyond <= MAX_LEVEL else None


def exp_after_session(exp: int, award: int) -> int:
    limit = session_limit(exp)
    total = max(exp + award, 0)
    return total if limit is None else min(total, limit)


def session_award(
    haul: Haul,
    exp: int,
    house_rules: HouseRules = DEFAULT_HOUSE_RULES,
    *,
    adjustment: int = 0,
    bank: int = 0,
) -> Award:
    """The award to a character who was present, with `exp` and `bank` as they were before."""
    earned = _earned(haul, exp, adjustment, house_rules)
    exp_after, bank_after, excess, lost, drawn = settle(exp, bank, earned.total, house_rules)
    gained = (
        *earned.parts,
        *nonzero("lost over the limit", -lost, "session_limit"),
        *nonzero("banked", lost - excess, "banked_exp"),
        *nonzero("from the bank", drawn, "banked_exp"),
    )
    return Award(earned, add_up(gained), exp, exp_after, session_limit(exp), lost, bank, bank_after)


def share_of(haul: Haul, house_rules: HouseRules) -> int:
    return haul.total // max(haul.present, 1) if house_rules.divide_exp else haul.total


def settle(
    exp: int, bank: int, earned: int, house_rules: HouseRules
) -> tuple[int, int, int, int, int]:
    """EXP and the bank after a session; what was over the limit, lost, and drawn from the bank."""
    earned = max(earned, -exp)
    reached = exp_after_session(exp, earned)
    excess = exp + earned - reached
    drawn = exp_after_session(exp, earned + bank) - reached if bank else 0
    lost = 0 if house_rules.bank_exp else excess
    return reached + drawn, bank - drawn + excess - lost, excess, lost, drawn


def _earned(haul: Haul, exp: int, adjustment: int, house_rules: HouseRules) -> Explained:
    treasure, total, share = int(haul.treasure), haul.total, share_of(haul, house_rules)
    parts = (
        Part("treasure", treasure, "exp"),
        *nonzero(f"for kills ({haul.bonus_percent:+}%)", total - treasure, "session_award"),
        *nonzero(f"for dividing among {haul.present}", share - total, "attendance"),
        *nonzero("from the Referee", adjustment, "session_award"),
        *nonzero("to stay at 0 EXP", max(-(exp + share + adjustment), 0), "session_award"),
    )
    return add_up(parts)
