"""Rolls that no one has asked for."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from campaigns.models import EntryKind
from campaigns.names import checked_line
from campaigns.seat import Forbidden
from campaigns.write import MemberAction, Outcome, Write
from characters.models import Character
from characters.sheets import sheet_of
from play.combat.turns import engage
from play.rolls.calls import why_no_try
from play.rolls.d20 import checked_odds, throw
from play.rolls.hp_dice import checked_dice
from play.rolls.rerolls import Rerollable, Rolled
from rules.engine.refusal import Refusal
from rules.engine.trials import trial_named
from rules.engine.wording import format_whole


@dataclass(frozen=True)
class RollCheck(Rerollable):
    """A check, save or skill, by its key in `rules.engine.trials`."""

    kind = EntryKind.ROLL
    shown_on_sheet = True
    trial: str
    base_odds: int | None = None
    switches: Mapping[str, bool] = field(default_factory=dict)
    reason: str = ""

    def apply(self, write: Write, character: Character) -> Outcome:
        trial, sheet = trial_named(self.trial), sheet_of(write, character)
        if obstacle := why_no_try(write, character, sheet, trial):
            raise Refusal(obstacle)
        name = trial.named(checked_line(self.reason, "reason"))
        odds = trial.odds(sheet, checked_odds(self.base_odds), self.switches)
        thrown = throw(write, character, odds)
        text = f"{character} {thrown.verdict} a {name}: {thrown}."
        interrupted = engage(write, character) if trial.skill else []
        return Rolled(text, [str(odds), *interrupted], success=thrown.success)


@dataclass(frozen=True)
class RollDice(MemberAction):
    """Any dice, such as `2d6+1`. Typed faces go under the name `dice`."""

    kind = EntryKind.ROLL
    dice: str
    reason: str = ""
    secret: bool = False

    def authorise(self, write: Write) -> None:
        if self.secret and not write.is_referee:
            raise Forbidden("Only the Referee can roll in secret.")

    def run(self, write: Write) -> Outcome:
        dice = checked_dice(self.dice, "dice")
        if not dice.terms:
            raise Refusal("There is no die in that. Write it like d20 or 2d6+1.", "dice")
        reason = checked_line(self.reason, "reason")
        total = format_whole(write.dice.total("dice", dice, reason or str(dice)))
        purpose = f" ({reason})" if reason else ""
        return Outcome(f"{write.member.name} rolled {dice}{purpose}: {total}.", secret=self.secret)
