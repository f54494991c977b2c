"""Rolling a character's d20 against odds, and saying how it went."""

from dataclasses import dataclass

from campaigns.write import Write
from characters.models import Character
from rules.engine.checks import Odds, check_base_odds
from rules.engine.refusal import Refusal


@dataclass(frozen=True)
class Throw:
    odds: Odds
    d20: int
    typed: bool

    def __str__(self) -> str:
        """`rolled 7, needing 9 or less`."""
        target = self.odds.target
        return f"rolled {self.d20}, needing {'a 1' if target == 1 else f'{target} or less'}"

    @property
    def success(self) -> bool:
        return self.odds.succeeds(self.d20)

    @property
    def verdict(self) -> str:
        return "passed" if self.success else "failed"


def throw(write: Write, character: Character, odds: Odds) -> Throw:
    d20 = write.dice.one("d20", 20, character.name)
    return Throw(odds, d20, write.dice.rolled[-1]["typed"])


def checked_odds(base_odds: int | None) -> int | None:
    try:
        if base_odds is not None:
            check_base_odds(base_odds)
    except Refusal as refusal:
        raise Refusal(refusal.message, "base_odds") from None
    return base_odds
