"""Carrying a change to one session's award through a character's later sessions."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules.engine.experience import Award, Haul, session_award, settle, share_of
from rules.engine.house_rules import HouseRules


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
