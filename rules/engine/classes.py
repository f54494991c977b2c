"""The four classes: HP, saves, Thief skills and spell slots."""

from dataclasses import dataclass

from rules.engine.gear import Labelled
from rules.engine.statistics import Statistic

SKILL_BASE = 10
SKILL_STEP = 5
SPELL_LEVELS = 7


class CharacterClass(Labelled):
    CLERIC = "cleric"
    FIGHTER = "fighter"
    SCHOLAR = "scholar"
    THIEF = "thief"


class Skill(Labelled):
    SNEAKING = "sneaking"
    LOCKPICKING = "lockpicking"
    TRAP_DISARMING = "trap_disarming"
    WALL_SCALING = "wall_scaling"
    PICKPOCKETING = "pickpocketing"
    CODEBREAKING = "codebreaking"


SKILLS = tuple(Skill)


@dataclass(frozen=True, slots=True)
class ClassRules:
    name: str
    description: str
    hp_bonus: int
    save: Statistic
    magic: str = ""


CLASSES: dict[str, ClassRules] = {
    CharacterClass.CLERIC: ClassRules(
        "Cleric",
        "A god's sworn servant, who routs the undead and in time prays for Divine spells.",
        3,
        Statistic.FATE,
        "divine",
    ),
    CharacterClass.FIGHTER: ClassRules(
        "Fighter",
        "The toughest of the four, at ease in plate and with the heaviest weapons.",
        4,
        Statistic.BRAWN,
    ),
    CharacterClass.SCHOLAR: ClassRules(
        "Scholar",
        "A frail reader of strange scripts, who casts Arcane spells from the first level.",
        1,
        Statistic.CLOUT,
        "arcane",
    ),
    CharacterClass.THIEF: ClassRules(
        "Thief",
        "An expert in locks, traps and shadows, deadliest when unseen.",
        2,
        Statistic.GUILE,
    ),
}

# By level, from 0. The two casters' tables agree from level 4 on.
_FROM_LEVEL_4 = (
    (3, 2),
    (4, 2, 1),
    (4, 3, 2),
    (4, 3, 2, 1),
    (4, 3, 3, 2),
    (4, 3, 3, 2, 1),
    (4, 3, 3, 2, 2, 1),
    (4, 3, 3, 2, 2, 1),
    (4, 3, 3, 2, 2, 2, 1),
)
_SLOTS: dict[str, tuple[tuple[int, ...], ...]] = {
    CharacterClass.SCHOLAR: ((), (1,), (2,), (3, 1), *_FROM_LEVEL_4),
    CharacterClass.CLERIC: ((), (), (1,), (2, 1), *_FROM_LEVEL_4),
}


def spell_slots(class_name: str, level: int) -> tuple[int, ...]:
    """Seven counts, one for each spell level."""
    slots = _SLOTS[class_name][level] if class_name in _SLOTS else ()
    return slots + (0,) * (SPELL_LEVELS - len(slots))


def class_save_mod(level: int) -> int:
    return 5 * ((level + 1) // 2)
