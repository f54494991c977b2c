"""A Scholar's study and a Cleric's prayer, each of which takes an hour of game time."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from campaigns.models import EntryKind
from campaigns.write import Outcome, Write
from characters.actions.base import CharacterAction
from characters.daily import require_trait
from characters.health.incapacity import require_able
from characters.magic.spell_slots import (
    can_refill,
    finish_study,
    prepared_of,
    slot_rows,
    slots_of,
)
from characters.magic.spellbook import book_of, known_spell
from characters.models import Character, PreparedSpell
from rules.engine.refusal import Refusal
from rules.engine.traits import HOLY_CASTER, MAGIC_USER
from rules.engine.wording import listed

# A spell's id in the book, and whether it is reversed.
Choice = tuple[int, bool]


@dataclass(frozen=True)
class Study(CharacterAction):
    """`spells` has a choice for each slot to fill. With none given, they are the same as before."""

    kind = EntryKind.MAGIC
    spells: tuple[Choice, ...] | None = None

    def apply(self, write: Write, character: Character) -> Outcome:
        require_trait(character, MAGIC_USER)
        if self.spells is None:
            _require_idle(character, "studying")
        else:
            _plan(write, character, _chosen(write, character, self.spells))
        planned = [row for row in prepared_of(write, character) if row.planned]
        if not planned:
            raise Refusal("Choose at least one spell to prepare.")
        _begin(write, character, "Those spells are all prepared already.")
        names = [f"{row} ×{row.planned}" if row.planned > 1 else row.name for row in planned]
        return Outcome(
            f"{character} began to study, and will be ready in an hour.",
            [f"Preparing {listed(names)}."],
        )


@dataclass(frozen=True)
class Pray(CharacterAction):
    kind = EntryKind.MAGIC

    def apply(self, write: Write, character: Character) -> Outcome:
        require_trait(character, HOLY_CASTER)
        _require_idle(character, "praying")
        slots = slots_of(character).items()
        _plan(write, character, {_Form(level): count for level, count in slots})
        _begin(write, character, f"All of {character}'s slots are full already.")
        return Outcome(f"{character} began to pray, and will be ready in an hour.")


@dataclass(frozen=True)
class FinishStudy(CharacterAction):
    """The Referee waives what is left of the hour."""

    kind = EntryKind.MAGIC
    referee_only = True

    def apply(self, write: Write, character: Character) -> Outcome:
        if character.studying_since is None:
            raise Refusal(f"{character} is neither studying nor praying now.")
        return Outcome(finish_study(write, character))


@dataclass(frozen=True)
class _Form:
    level: int
    spell_id: int | None = None
    reversed: bool = False
    name: str = ""


def _chosen(write: Write, character: Character, choices: tuple[Choice, ...]) -> Counter[_Form]:
    book_of(write, character)  # One query, for all the choices.
    forms: Counter[_Form] = Counter()
    for spell_id, reverse in choices:
        spell = known_spell(write, character, spell_id)
        if not spell.learnt:
            raise Refusal(f"{character} needs a night's sleep to learn {spell} first.")
        forms[_Form(spell.level, spell.id, reverse, spell.as_rule(reverse).name)] += 1
    for level, count in Counter(form.level for form in forms.elements()).items():
        if count > (slots := slots_of(character).get(level, 0)):
            raise Refusal(
                f"That is {count} spells of level {level}, and there is room for {slots}."
            )
    return forms


def _plan(write: Write, character: Character, counts: Mapping[_Form, int]) -> None:
    left = dict(counts)
    with write.batch():
        for row in prepared_of(write, character):
            form = _Form(row.level, row.spell_id, row.reversed, row.name)
            write.set(row, planned=left.pop(form, 0))
    for form, count in left.items():
        write.create(PreparedSpell(character_id=character.id, planned=count, **vars(form)))


def _require_idle(character: Character, doing: str) -> None:
    if character.studying_since is not None:
        raise Refusal(
            f"{character} is already {doing}. It ends when the Referee moves the clock an hour."
        )


def _begin(write: Write, character: Character, if_needless: str) -> None:
    require_able(write, character, "prepare spells")
    if not can_refill(character, slot_rows(write, character)):
        raise Refusal(if_needless)
    write.set(character, studying_since=write.campaign.clock)
