"""The Referee judges a Cleric. Each of these settles whatever was waiting for judgement."""

from dataclasses import dataclass
from decimal import Decimal

from campaigns.models import EntryKind
from campaigns.write import Outcome, Write
from characters.actions.base import CharacterAction
from characters.actions.effects import AddEffect
from characters.conduct import unjudged_of
from characters.daily import require_trait
from characters.gear.trade import check_amount, pay
from characters.models import Character
from rules.engine.money import format_money
from rules.engine.refusal import Refusal
from rules.engine.traits import ALIGNMENT_PARAGON


@dataclass(frozen=True)
class ImposeMod(AddEffect):
    kind = EntryKind.TRAIT

    def apply(self, write: Write, character: Character) -> Outcome:
        deeds = _judge(write, character)
        if self.amount > 0:
            raise Refusal(f"A penalty is below 0. Type −{self.amount}.", "amount")
        return Outcome(f"A divine penalty. {super().apply(write, character).text}", deeds)


@dataclass(frozen=True)
class ImposeDonation(CharacterAction):
    kind = EntryKind.TRAIT
    referee_only = True
    gold: Decimal

    def apply(self, write: Write, character: Character) -> Outcome:
        deeds = _judge(write, character)
        check_amount(self.gold, "gold")
        pay(write, character, self.gold, "the penance")
        return Outcome(f"{character} gave {format_money(self.gold)} GP to their god.", deeds)


@dataclass(frozen=True)
class Forgive(CharacterAction):
    kind = EntryKind.TRAIT
    referee_only = True

    def apply(self, write: Write, character: Character) -> Outcome:
        if not (deeds := _settle(write, character)):
            raise Refusal(f"{character} has nothing left to answer for.")
        return Outcome(f"{character} goes unpunished.", deeds)


def _judge(write: Write, character: Character) -> list[str]:
    require_trait(character, ALIGNMENT_PARAGON)
    return _settle(write, character)


def _settle(write: Write, character: Character) -> list[str]:
    waiting = unjudged_of(write, character)
    for transgression in waiting:
        write.set(transgression, judged=True)
    return [transgression.deed for transgression in waiting]
