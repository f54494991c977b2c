"""Adding spells to a Scholar's spellbook, and taking them out."""

from dataclasses import dataclass

from campaigns.models import EntryKind
from campaigns.seat import Forbidden
from campaigns.tables import spell_by_ref
from campaigns.write import Outcome, Write
from characters.actions.base import CharacterAction
from characters.daily import require_trait
from characters.magic.spell_slots import slots_of
from characters.magic.spellbook import MOST_SPELLS, book_of, is_being_begun, known_spell
from characters.models import Character, KnownSpell
from rules.engine.refusal import Refusal
from rules.engine.traits import MAGIC_USER
from rules.models import SpellList


@dataclass(frozen=True)
class LearnSpell(CharacterAction):
    """It takes a night, unless the Referee writes it in `at_once` or the book `is_being_begun`."""

    kind = EntryKind.MAGIC
    ref: str
    at_once: bool = False

    def apply(self, write: Write, character: Character) -> Outcome:
        if self.at_once:
            write.require_referee()
        require_trait(character, MAGIC_USER)
        row, book = spell_by_ref(write, self.ref), book_of(write, character)
        if row.spell_list != SpellList.ARCANE:
            raise Refusal(f"{row} is Divine, and a spellbook holds only Arcane spells.")
        if row.level not in slots_of(character):
            raise Refusal(f"{character} has no level {row.level} slots yet, so cannot learn {row}.")
        if any(spell.name == row.name for spell in book):
            raise Refusal(f"{row} is already in {character}'s spellbook.")
        if len(book) >= MOST_SPELLS:
            raise Refusal(f"A spellbook holds at most {MOST_SPELLS} spells.")
        learnt = self.at_once or is_being_begun(write, character)
        write.create(KnownSpell(character_id=character.id, learnt=learnt, **row.column_values()))
        if learnt:
            return Outcome(f"{row} is now in {character}'s spellbook.")
        return Outcome(f"{character} began to learn {row}, which takes a night's sleep.")


@dataclass(frozen=True)
class FinishLearning(CharacterAction):
    kind = EntryKind.MAGIC
    referee_only = True
    spell_id: int

    def apply(self, write: Write, character: Character) -> Outcome:
        spell = known_spell(write, character, self.spell_id)
        if spell.learnt:
            raise Refusal(f"{character} has already learnt {spell}.")
        write.set(spell, learnt=True)
        return Outcome(f"{spell} is now in {character}'s spellbook.")


@dataclass(frozen=True)
class StrikeSpell(CharacterAction):
    """A player can only give up learning one, or an emptied book would have a free first spell."""

    kind = EntryKind.MAGIC
    spell_id: int

    def apply(self, write: Write, character: Character) -> Outcome:
        spell = known_spell(write, character, self.spell_id)
        if spell.learnt and not write.is_referee:
            raise Forbidden("Only the Referee can strike a spell from a spellbook.")
        write.remove(spell)
        if spell.learnt:
            return Outcome(f"{spell} was struck from {character}'s spellbook.")
        return Outcome(f"{character} gave up learning {spell}.")
