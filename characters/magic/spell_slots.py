"""What a caster has in mind, and the hour of study or prayer that refills it."""

from dataclasses import dataclass

from campaigns.seat import Seat
from campaigns.write import Write
from characters.models import Character, PreparedSpell
from rules.engine.classes import CLASSES, CharacterClass, spell_slots
from rules.engine.wording import plural
from rules.spans import HOUR

STUDY_TIME = HOUR


@dataclass(frozen=True)
class SlotRow:
    """One spell level. `ready` and `planned` name a row once for each slot that it takes."""

    level: int
    slots: int
    ready: list[PreparedSpell]
    planned: list[PreparedSpell]

    @property
    def empty(self) -> int:
        return self.slots - len(self.ready)


def is_caster(character: Character) -> bool:
    """By class alone: a Cleric has no slots until level 2."""
    rules = CLASSES.get(character.character_class)
    return bool(rules and rules.magic)


def prays(character: Character) -> bool:
    return character.character_class == CharacterClass.CLERIC


def slots_of(character: Character) -> dict[int, int]:
    """How many slots there are at each spell level that has any."""
    counts = spell_slots(character.character_class, character.level)
    return {level: count for level, count in enumerate(counts, 1) if count}


def prepared_of(seat: Seat, character: Character) -> list[PreparedSpell]:
    return seat.rows(PreparedSpell, character_id=character.id)


def slot_rows(seat: Seat, character: Character) -> list[SlotRow]:
    slots = slots_of(character)
    held = prepared_of(seat, character) if slots else []
    return [
        SlotRow(
            level,
            count,
            [row for row in held if row.level == level for _ in range(row.ready)],
            [row for row in held if row.level == level for _ in range(row.planned)],
        )
        for level, count in slots.items()
    ]


def can_refill(character: Character, rows: list[SlotRow]) -> bool:
    """Whether prayer, or studying the same spells again, would change anything."""
    if prays(character):
        return any(row.empty for row in rows)
    return any(row.ready != row.planned for row in rows)


def study_left(seat: Seat, character: Character) -> int | None:
    """In seconds, or None for someone who is neither studying nor praying."""
    since = character.studying_since
    return None if since is None else max(since + STUDY_TIME - seat.campaign.clock, 0)


def finish_study(write: Write, character: Character) -> str:
    """Returns a line for the log."""
    write.set(character, studying_since=None)
    with write.batch():
        for row in prepared_of(write, character):
            write.add(row, ready=row.planned - row.ready)
    count = sum(row.ready for row in prepared_of(write, character))
    doing = "praying" if prays(character) else "studying"
    return f"{character} finished {doing}, with {plural(count, 'spell')} ready."
