"""Quick changes to HP and gold. When a player makes one, the log marks it as made by hand."""

from dataclasses import dataclass
from decimal import Decimal

from campaigns.models import EntryKind
from campaigns.names import checked_reason
from campaigns.write import Outcome, Write
from characters.actions.base import CharacterAction
from characters.gear.trade import check_amount
from characters.health.damage import take_hit
from characters.health.vitals import check_points, heal, hurt, standing
from characters.models import Character
from rules.engine.money import format_money
from rules.engine.refusal import Refusal, blaming


@dataclass(frozen=True)
class TakeDamage(CharacterAction):
    kind = EntryKind.HP
    amount: int
    physical: bool = True

    def apply(self, write: Write, character: Character) -> Outcome:
        check_points(self.amount)
        if self.physical:
            hit = take_hit(write, character, self.amount)
            taken, details, worn = hit.taken.total, hit.details, hit.worsened
        else:
            hurt(write, character, self.amount)
            taken, details, worn = self.amount, [], ""
        text = f"{character} took {taken} damage: {standing(character)}.{worn}"
        return Outcome(text, details, by_hand=not write.is_referee)


@dataclass(frozen=True)
class Heal(CharacterAction):
    kind = EntryKind.HP
    amount: int

    def apply(self, write: Write, character: Character) -> Outcome:
        check_points(self.amount)
        regained = heal(write, character, self.amount)
        if not regained:
            raise Refusal(f"{character} is already at full HP.")
        text = f"{character} regained {regained} HP: {standing(character)}."
        return Outcome(text, by_hand=not write.is_referee)


@dataclass(frozen=True)
class ChangeGold(CharacterAction):
    kind = EntryKind.GOLD
    amount: Decimal
    reason: str = ""

    def apply(self, write: Write, character: Character) -> Outcome:
        if not self.amount:
            raise Refusal("Give an amount other than 0.", "amount")
        check_amount(Decimal(self.amount).copy_abs())
        reason = checked_reason(self.reason)
        with blaming("amount"):
            write.add(character, gold=self.amount)
        verb = "gained" if self.amount > 0 else "spent"
        aside = f" ({reason})" if reason else ""
        return Outcome(
            f"{character} {verb} {format_money(abs(self.amount))} GP{aside}, "
            f"and has {format_money(character.gold)} GP.",
            by_hand=not write.is_referee,
        )
