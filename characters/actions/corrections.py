"""The Referee sets a character's values."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from campaigns.models import EntryKind
from campaigns.names import required_reason
from campaigns.write import Outcome, Write
from characters.actions.base import CharacterAction
from characters.actions.levels import roll_hit_die
from characters.gear.reshaping import reshape
from characters.health.vitals import maximum_hp
from characters.levels import let_level_stand, question_level, unearned_levels
from characters.models import Character
from characters.uses import set_uses
from rules.engine import character as rules
from rules.engine import set_by_hand
from rules.engine.classes import SKILLS
from rules.engine.levelling import without_last_level
from rules.engine.money import format_money
from rules.engine.refusal import Refusal
from rules.engine.statistics import STATISTICS

LABELS = {
    **{statistic.value: statistic.label for statistic in STATISTICS},
    "kind": "Kind",
    "history": "History",
    "alignment": "Alignment",
    "languages": "Languages",
    "character_class": "Class",
    "level": "Level",
    **{skill.value: f"{skill.label} increases" for skill in SKILLS},
    "exp": "EXP",
    "banked_exp": "Banked EXP",
    "max_hp": "Maximum HP",
    "hp": "HP",
    "gold": "Gold",
}
_ORIGINS = (*map(str, STATISTICS), "kind", "history", "alignment")
_AMOUNTS = ("exp", "banked_exp", "gold", "hp")


def values_of(character: Character) -> dict[str, Any]:
    """Everything that can be set, by the names in `LABELS`."""
    derived = {
        **{skill.value: character.skill_increases.count(skill) for skill in SKILLS},
        "languages": tuple(character.languages),
        "max_hp": maximum_hp(character),
    }
    return {name: derived[name] if name in derived else getattr(character, name) for name in LABELS}


@dataclass(frozen=True)
class SetValues(CharacterAction):
    """`values` and `left` hold only what is to change. The Hit Dice of added levels are rolled."""

    kind = EntryKind.CHARACTER
    referee_only = True
    values: Mapping[str, Any]
    reason: str
    make_room: bool = False
    left: Mapping[str, int] = field(default_factory=dict)

    def apply(self, write: Write, character: Character) -> Outcome:
        reason = required_reason(self.reason)
        before = values_of(character)
        moved = reshape(write, character, self._reshaped(write, character), agreed=self.make_room)
        self._set_amounts(write, character)
        write.set(character, languages=list(self.values.get("languages", character.languages)))
        if "level" in self.values and unearned_levels(character):
            let_level_stand(write, character)
        question_level(write, character)
        lines = {
            name: f"{LABELS[name]} {_shown(before[name])} → {_shown(value)}"
            for name, value in values_of(character).items()
            if value != before[name]
        }
        asked = [lines.pop(name) for name in LABELS if name in lines and name in self.values]
        asked += set_uses(write, character, self.left)
        if not asked:
            raise Refusal("Nothing is different. Change at least one value.")
        text = f"The Referee changed {character} ({reason}): {'; '.join(asked)}."
        return Outcome(text, [*lines.values(), *moved])

    def _reshaped(self, write: Write, character: Character) -> rules.Character:
        values = self.values
        after = replace(character.as_rule(), **{n: values[n] for n in _ORIGINS if n in values})
        level = values.get("level", after.level)
        set_by_hand.check_level(level)
        while after.level > level:
            after = without_last_level(after)
        after = replace(after, character_class=values.get("character_class", after.character_class))
        set_by_hand.check_character(replace(after, hp_dice=(None,) * level))
        dice = [roll_hit_die(write, after, each + 1) for each in range(after.level, level)]
        after = replace(after, hp_dice=(*after.hp_dice, *dice))
        after = set_by_hand.with_increases(after, {**Counter(after.skill_increases), **values})
        return set_by_hand.with_maximum_hp(after, values["max_hp"]) if "max_hp" in values else after

    def _set_amounts(self, write: Write, character: Character) -> None:
        set_by_hand.check_hp(character.as_rule(), self.values.get("hp", character.hp))
        for name in _AMOUNTS:
            if name in self.values:
                write.add(character, **{name: self.values[name] - getattr(character, name)})


def _shown(value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(value) or "none"
    return (value.title() or "none") if isinstance(value, str) else format_money(value)
