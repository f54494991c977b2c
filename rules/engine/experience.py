"""EXP: the level thresholds, and what a game session gives each character."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from rules.engine.house_rules import DEFAULT_HOUSE_RULES, HouseRules
from rules.engine.mods import Explained, Part, add_up, nonzero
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
        *nonzero("lost, as a session gives one level at most", -lost, "session_limit"),
        *nonzero("banked for later sessions", lost - excess, "banked_exp"),
        *nonzero("banked in earlier sessions", drawn, "banked_exp"),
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


# Carrying a change to one session's award through a character's later sessions.


class Balance(NamedTuple):
    exp: int
    bank: int = 0

    def moved(self, old: "Balance", new: "Balance") -> "Balance":
        """This balance, moved as far as another has moved."""
        return Balance(
            max(self.exp + new.exp - old.exp, 0), max(self.bank + new.bank - old.bank, 0)
        )


@dataclass(frozen=True)
class Terms:
    """What a character's award for one session is worked from."""

    haul: Haul
    house_rules: HouseRules
    adjustment: int = 0

    @cached_property
    def earned(self) -> int:
        return share_of(self.haul, self.house_rules) + self.adjustment

    def award(self, before: Balance) -> Award:
        return session_award(
            self.haul, before.exp, self.house_rules, adjustment=self.adjustment, bank=before.bank
        )


class Passage(NamedTuple):
    """A character's balance on either side of one session."""

    before: Balance
    after: Balance

    @property
    def gained(self) -> int:
        return self.after.exp - self.before.exp


def passage(before: Balance, terms: Terms | None) -> Passage:
    """With no terms, as for the absent, nothing changes."""
    if terms is None:
        return Passage(before, before)
    exp, bank, *_ = settle(before.exp, before.bank, terms.earned, terms.house_rules)
    return Passage(before, Balance(exp, bank))


def replay(
    sessions: Iterable[tuple[Passage, Terms | None]], now: Balance
) -> tuple[list[Passage], Balance]:
    """Each recorded session again, in order, under its terms, and where the character ends up.

    EXP that arrived between sessions, or since the last, is kept.
    """
    old = new = Balance(0)
    replayed = []
    for recorded, terms in sessions:
        replayed.append(passage(recorded.before.moved(old, new), terms))
        old, new = recorded.after, replayed[-1].after
    return replayed, now.moved(old, new)
