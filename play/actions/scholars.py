"""Linguist and Freespell. What they fail on stays closed for the rest of the level."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from campaigns.models import EntryKind
from campaigns.names import checked_name
from campaigns.seat import Missing
from campaigns.write import Outcome, Write
from characters.actions.base import CharacterAction
from characters.daily import require_trait
from characters.health.incapacity import require_able
from characters.models import Character, Lock
from characters.sheets import sheet_of
from play.combat.turns import engage
from play.magic.scholars import locked_until, locks_of, why_no_freespell
from play.rolls.d20 import throw
from play.rolls.rerolls import Rerollable, Rolled
from rules.engine.refusal import Refusal
from rules.engine.sheet import Sheet
from rules.engine.trait_odds import scholars_odds
from rules.engine.traits import FREESPELL, LINGUIST, TRAITS, Trait
from rules.models.rows import name_key

MOST_LOCKS = 200


@dataclass(frozen=True)
class _Attempt(Rerollable):
    kind = EntryKind.TRAIT
    shown_on_sheet = True
    trait: ClassVar[Trait]
    # What the character did, on a success and on a failure.
    verbs: ClassVar[tuple[str, str]]
    subject: str
    switches: Mapping[str, bool] = field(default_factory=dict)

    def obstacle(self, write: Write, character: Character, sheet: Sheet) -> str | None:
        return None

    def apply(self, write: Write, character: Character) -> Outcome:
        require_trait(character, self.trait)
        require_able(write, character)
        sheet = sheet_of(write, character)
        if reason := self.obstacle(write, character, sheet):
            raise Refusal(reason)
        subject = self._open_subject(write, character)
        thrown = throw(write, character, scholars_odds(sheet, self.trait, self.switches))
        text = f"{character} {self.verbs[not thrown.success]} “{subject}”: {thrown}."
        if not thrown.success:
            lock = {"trait": self.trait.key, "subject": subject, "level": character.level}
            write.create(Lock(character_id=character.id, **lock))
            text += f" It is closed to {self.trait.name} {locked_until(character)}."
        return Rolled(text, [str(thrown.odds), *engage(write, character)], success=thrown.success)

    def _open_subject(self, write: Write, character: Character) -> str:
        subject = checked_name(self.subject, "subject")
        locks = locks_of(write, character, self.trait)
        for lock in locks:
            if name_key(lock.subject) == name_key(subject):
                raise Refusal(
                    f"{character} has failed on “{lock.subject}”. It is closed to "
                    f"{self.trait.name} {locked_until(character)}.",
                    "subject",
                )
        if len(locks) >= MOST_LOCKS:
            raise Refusal(f"{MOST_LOCKS} failures are on record. Ask the Referee to lift some.")
        return subject


@dataclass(frozen=True)
class Decipher(_Attempt):
    trait = LINGUIST
    verbs = ("made sense of", "could not read")


@dataclass(frozen=True)
class Freespell(_Attempt):
    trait = FREESPELL
    verbs = ("worked a Freespell on", "failed a Freespell on")

    def obstacle(self, write: Write, character: Character, sheet: Sheet) -> str | None:
        return why_no_freespell(write, character, sheet)


@dataclass(frozen=True)
class LiftLock(CharacterAction):
    kind = EntryKind.TRAIT
    referee_only = True
    lock_id: int

    def apply(self, write: Write, character: Character) -> Outcome:
        lock = write.find(Lock, self.lock_id)
        if lock is None or lock.character_id != character.id:
            raise Missing(f"That is no longer closed to {character}.")
        write.remove(lock)
        return Outcome(f"{character} may try {TRAITS[lock.trait].name} on “{lock.subject}” again.")
