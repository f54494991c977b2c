"""What the Referee does to one character or many, as one entry."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from campaigns.models import EntryKind
from campaigns.notes import Draft, save_notes
from campaigns.write import Action, Outcome, Write
from campaigns.write.changes import fields_of
from characters.gear.actions.items import AddItem, Find
from characters.gear.inventory import acquire
from characters.health.actions import AddEffect, ChangeGold, Heal, TakeDamage
from characters.health.vitals import maximum_hp
from characters.models import Character, Effect, Item
from characters.queries import in_party, loadout_of, preload
from characters.town.trade import check_amount
from play.models import RefereeNotes
from play.rolls.d20 import checked_hp_dice
from rules.engine.gear import Place
from rules.engine.money import format_money
from rules.engine.refusal import Refusal
from rules.engine.wording import listed


class PartyAction(Action):
    character_ids: tuple[int, ...]

    def run(self, write: Write) -> Outcome:
        chosen = [c for c in in_party(write) if c.id in self.character_ids and c.in_play]
        if not self.character_ids:
            raise Refusal("Choose at least one character.", "who")
        if len(chosen) < len(set(self.character_ids)):
            raise Refusal(
                "One of those characters is in another party, or no longer in play. Choose again.",
                "who",
            )
        return self.apply(write, chosen)

    @abstractmethod
    def apply(self, write: Write, chosen: list[Character]) -> Outcome: ...


def _together(outcomes: Sequence[Outcome], text: str) -> Outcome:
    """One character's outcome as it is, or several as the details of `text`."""
    if len(outcomes) == 1:
        return outcomes[0]
    details = [line for each in outcomes for line in (each.text, *each.details)]
    return Outcome(text, details)


def _names(characters: Sequence[Character]) -> str:
    return listed([each.name for each in characters])


def _roll(write: Write, amount: str, label: str) -> int:
    return max(write.dice.total("amount", checked_hp_dice(amount, "amount"), label), 0)


class DamageParty(PartyAction):
    """`amount` is a number, or dice that are rolled once for all."""

    kind = EntryKind.HP
    amount: str
    physical: bool = True

    def apply(self, write: Write, chosen: list[Character]) -> Outcome:
        damage = _roll(write, self.amount, "Damage")
        preload(write, chosen)
        if self.physical:
            _deal_wear_dice(write, chosen)
        standing = [each for each in chosen if each.hp]
        outcomes = [TakeDamage(each.id, damage, self.physical).run(write) for each in chosen]
        felled = [each for each in standing if not each.hp]
        critical = f" Now Critical: {_names(felled)}." if felled else ""
        return _together(outcomes, f"{_names(chosen)} were dealt {damage} damage.{critical}")


def _deal_wear_dice(write: Write, chosen: list[Character]) -> None:
    """The faces typed for one piece of armor go in turn to each who has such a piece."""
    sides = defaultdict(list)
    for character in chosen:
        for piece in loadout_of(write, character).armor_in_use:
            if piece.quality:
                sides[piece.worn_as].append(int(piece.quality))
    for worn_as, dice in sides.items():
        write.dice.deal(f"wear-{worn_as}", dice)


class HealParty(PartyAction):
    kind = EntryKind.HP
    amount: str

    def apply(self, write: Write, chosen: list[Character]) -> Outcome:
        healing = _roll(write, self.amount, "Healing")
        hurt = [each for each in chosen if each.hp < maximum_hp(each)]
        if not hurt:
            raise Refusal(f"{_names(chosen)} cannot go above full HP.", "who")
        if not healing:
            return Outcome(f"The healing came to nothing for {_names(hurt)}.")
        outcomes = [Heal(each.id, healing).run(write) for each in hurt]
        return _together(outcomes, f"{_names(hurt)} regained up to {healing} HP each.")


class ChangePartyGold(PartyAction):
    """Each gains `amount`, or spends it if it is negative."""

    kind = EntryKind.GOLD
    amount: Decimal
    reason: str = ""

    def apply(self, write: Write, chosen: list[Character]) -> Outcome:
        check_amount(abs(self.amount))
        with write.batch():
            outcomes = [ChangeGold(each.id, self.amount, self.reason).run(write) for each in chosen]
        verb = "gained" if self.amount > 0 else "spent"
        reason = f" ({self.reason})" if self.reason else ""
        amount = format_money(abs(self.amount))
        return _together(outcomes, f"{_names(chosen)} {verb} {amount} GP each{reason}.")


class EquipParty(PartyAction):
    kind = EntryKind.GEAR
    find: Find

    def apply(self, write: Write, chosen: list[Character]) -> Outcome:
        write.rows(Item, owner_id=tuple(each.id for each in chosen))
        first, *others = chosen
        outcome = AddItem(first.id, self.find).run(write)
        if not others:
            return outcome
        # The rest are copies, which spares finding and checking the same item for each.
        [item] = write.changed(Item)
        copies = [item, *(acquire(write, each, Item(**fields_of(item))) for each in others)]
        full = [c for c, copy in zip(chosen, copies, strict=True) if copy.place == Place.STASH]
        places = [f"It went to the stash for {_names(full)}, for want of room."] if full else []
        text = f"{_names(chosen)} each gained {item.full_name}."
        return Outcome(text, [*places, *outcome.details], outcome.referee_text)


class AffectParty(PartyAction):
    kind = EntryKind.CHARACTER
    label: str
    applies_to: str = ""
    amount: int = 0
    seconds: int | None = None

    def apply(self, write: Write, chosen: list[Character]) -> Outcome:
        write.rows(Effect, character_id=tuple(each.id for each in chosen))
        effect = (self.label, self.applies_to, self.amount, self.seconds)
        outcomes = [AddEffect(each.id, *effect).run(write) for each in chosen]
        return _together(outcomes, f"On {_names(chosen)}: {write.changed(Effect)[0].summary}.")


class WriteRefereeNotes(Action):
    kind = EntryKind.NOTES
    draft: Draft

    def run(self, write: Write) -> Outcome:
        [notes] = write.rows(RefereeNotes) or [write.create(RefereeNotes())]
        save_notes(write, notes, "text", self.draft)
        return Outcome("The Referee's private notes were saved.", secret=True)
