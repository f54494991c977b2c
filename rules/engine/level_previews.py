"""What a level would bring before its die is rolled, and what the last one brought."""

from dataclasses import dataclass, replace

from rules.engine.character import Character
from rules.engine.checks import skill_mod
from rules.engine.classes import CLASSES, SKILLS, CharacterClass, Skill
from rules.engine.house_rules import HouseRules
from rules.engine.levelling import (
    Change,
    LevelUp,
    changes_between,
    level_up_between,
    take_level,
    without_last_level,
)
from rules.engine.traits import Trait


@dataclass(frozen=True, slots=True)
class Preview:
    """`skills` is empty but for a Thief: what each would become if it were the one raised."""

    character_class: str
    changes: tuple[Change, ...]
    new_traits: tuple[Trait, ...]
    skills: dict[Skill, Change]


def previews(character: Character, house_rules: HouseRules) -> tuple[Preview, ...]:
    """The next level in each class that is open to the character."""
    classes = [character.character_class] if character.level else list(CLASSES)
    return tuple(_preview(character, house_rules, each) for each in classes)


def last_level(character: Character) -> LevelUp:
    return level_up_between(without_last_level(character), character)


def _preview(character: Character, house_rules: HouseRules, character_class: str) -> Preview:
    worst, best = (
        take_level(
            character, house_rules, die=die, character_class=character_class, skill=SKILLS[0]
        )
        for die in (1, character.kind_rules.hit_die)
    )
    unplaced = [
        replace(up.after, skill_increases=character.skill_increases) for up in (worst, best)
    ]
    least, most = (changes_between(character, after) for after in unplaced)
    lowest = {change.label: change.after for change in least}
    is_thief = character_class == CharacterClass.THIEF
    return Preview(
        character_class,
        tuple(_as_range(change, lowest.get(change.label, change.before)) for change in most),
        best.new_traits,
        {skill: _raised(unplaced[0], skill) for skill in SKILLS if is_thief},
    )


def _as_range(change: Change, lowest: str) -> Change:
    return change if lowest == change.after else replace(change, after=f"{lowest}–{change.after}")


def _raised(thief: Character, skill: Skill) -> Change:
    after = replace(thief, skill_increases=(*thief.skill_increases, skill))
    return Change(skill.label, skill_mod(thief, skill).shown, skill_mod(after, skill).shown)
