"""Rolls that no one has asked for."""

from collections.abc import Mapping
from dataclasses import field

from campaigns.models import EntryKind
from campaigns.names import checked_line
from campaigns.scope import Forbidden
from campaigns.write import MemberAction, Outcome, Write
from characters.gear.queries import require_accepted
from characters.health.vitals import avert, maximum_hp, require_able
from characters.models import Character, Item, Setback
from characters.queries import sheet_of
from characters.sheet import daily
from characters.sheet.daily import require_trait
from play.combat.turns import engage
from play.rolls.d20 import checked_dice, checked_odds, throw
from play.rolls.queries import latest_setback, why_no_try
from play.rolls.rerolls import Rerollable, Rolled
from rules.engine.money import format_money
from rules.engine.prices import item_value
from rules.engine.refusal import Refusal
from rules.engine.traits import ANTICIPATION, APPRAISAL
from rules.engine.trials import anticipation_odds, appraisal_odds, trial_named
from rules.engine.wording import format_dice, format_whole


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
        text = f"{write.member.name} rolled {format_dice(dice)}{purpose}: {total}."
        return Outcome(text, secret=self.secret)


class Anticipate(Rerollable):
    """With `setback_id`, it is refused unless that is still the latest harm."""

    kind = EntryKind.TRAIT
    shown_on_sheet = True
    setback_id: int | None = None
    base_odds: int | None = None
    switches: Mapping[str, bool] = field(default_factory=dict)

    def apply(self, write: Write, character: Character) -> Outcome:
        daily.spend(write, character, ANTICIPATION)
        setback = latest_setback(write, character)
        if setback is None or self.setback_id not in (None, setback.id) or not character.in_play:
            raise Refusal("Anticipation takes back only harm that has just been suffered.")
        sheet = sheet_of(write, character)
        odds = anticipation_odds(sheet, checked_odds(self.base_odds), self.switches)
        thrown = throw(write, character, odds)
        if thrown.success:
            _avert(write, setback)
            most = maximum_hp(character)
            text = (
                f"{character} saw it coming: {thrown}. Taken back: {setback.harm}, "
                f"leaving {min(character.hp, most)} of {most} HP."
            )
        else:
            text = f"{character} failed to anticipate it: {thrown}."
        return Rolled(text, [str(odds)], success=thrown.success)


def _avert(write: Write, setback: Setback) -> None:
    try:
        avert(write, setback)
    except Refusal as refusal:
        raise Refusal(f"It is too late to anticipate that. {refusal.message}") from None


class Appraise(Rerollable):
    """Any item whose value is hidden, whoever holds it."""

    kind = EntryKind.TRAIT
    shown_on_sheet = True
    item_id: int

    def apply(self, write: Write, character: Character) -> Outcome:
        require_trait(character, APPRAISAL)
        require_able(write, character)
        item = write.get(Item, self.item_id)
        if item.owner_id != character.id:
            require_accepted(write, character)
        if not item.value_hidden:
            raise Refusal(f"The value of {item} is already known.")
        if character.mark in item.failed_appraisals:
            raise Refusal(f"{character} has had their one try at {item}. Another Dwarf may try.")
        thrown = throw(write, character, appraisal_odds())
        if thrown.success:
            write.set(item, value_hidden=False)
            text = f"{character} appraised {item.full_name} {_finding(item)}: {thrown}."
        else:
            write.set(item, failed_appraisals=[*item.failed_appraisals, character.mark])
            text = f"{character} could not tell what {item} is worth: {thrown}."
        return Rolled(text, [str(thrown.odds)], success=thrown.success)


def _finding(item: Item) -> str:
    if item.price is None:
        return "as having no set price"
    return f"at {format_money(item_value(item.as_rule()))} GP"
