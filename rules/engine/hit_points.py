"""Maximum HP, from what was rolled at each level, and how current HP follows it."""

from rules.engine.character import Character
from rules.engine.classes import CLASSES
from rules.engine.explained import Explained, Part, add_up, at_least, nonzero
from rules.engine.statistics import Statistic


def starting_hp(character: Character) -> Explained:
    kind = character.kind_rules
    parts = (Part(kind.name, kind.hp, "kinds"), *character.bonus_parts(Statistic.BRAWN))
    return at_least(add_up(parts), 1, "first_hp")


def level_hp(character: Character, die: int | None) -> Explained:
    """What one level adds. `die` is None where the house rule dropped it."""
    rules = CLASSES[character.character_class]
    parts = (
        *nonzero(f"on the d{character.kind_rules.hit_die}", die or 0, "level_hp"),
        *character.bonus_parts(Statistic.BRAWN),
        Part(rules.name, rules.hp_bonus, "hit_points"),
    )
    return at_least(add_up(parts), 1, "level_hp")


def max_hp(character: Character) -> Explained:
    gains = [
        Part(f"at level {level}", level_hp(character, die).total, "level_hp")
        for level, die in enumerate(character.hp_dice, 1)
    ]
    adjustment = nonzero("set by hand", character.hp_adjustment, "paper_characters")
    return at_least(add_up((*starting_hp(character).parts, *gains, *adjustment)), 1, "first_hp")


def hp_after_new_maximum(hp: int, old_maximum: int, new_maximum: int) -> int:
    """Current HP moves with the maximum, but never to or from 0."""
    if hp <= 0:
        return 0
    return min(max(hp + new_maximum - old_maximum, 1), new_maximum)
