"""Every number on a character sheet, in one call."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from rules.engine import equipped
from rules.engine.character import Character
from rules.engine.checks import check_mod, save_mod, skill_mod
from rules.engine.classes import SKILLS, CharacterClass, Skill, spell_slots
from rules.engine.equipped import Wielding, to_hit, unarmed_damage, wielding
from rules.engine.experience import Progress, progress
from rules.engine.gear import Item
from rules.engine.health import max_hp
from rules.engine.levelling import levels_waiting
from rules.engine.loadout import Loadout, arrange
from rules.engine.mods import Explained, Mod
from rules.engine.statistics import STATISTICS, Statistic
from rules.engine.traits import Trait


@dataclass(frozen=True, slots=True)
class StatisticLine:
    statistic: Statistic
    score: int
    bonus: int
    mod: int
    check: Explained
    save: Explained


@dataclass(frozen=True, slots=True)
class SkillLine:
    skill: Skill
    mod: Explained


@dataclass(frozen=True, slots=True)
class Sheet:
    """Situational Mods, such as Disability, are left for the roll to add."""

    character: Character
    mods: tuple[Mod, ...]
    loadout: Loadout
    statistics: tuple[StatisticLine, ...]
    skills: tuple[SkillLine, ...]
    max_hp: Explained
    evasion: Explained
    armor: Explained
    speed: Explained
    unarmed_to_hit: Explained
    unarmed_damage: Explained
    attacks: tuple[Wielding, ...]
    traits: tuple[Trait, ...]
    spell_slots: tuple[int, ...]
    progress: Progress
    levels_waiting: int
    why_no_sneaking: str | None
    why_no_casting: str | None
    # Its cost is then a part of `evasion`.
    ambushed: bool = False

    @property
    def can_cast(self) -> bool:
        return any(self.spell_slots) and self.why_no_casting is None


def build_sheet(
    character: Character, items: Iterable[Item] = (), mods: Iterable[Mod] = ()
) -> Sheet:
    loadout = arrange(character, items)
    named = tuple(mods)
    return Sheet(
        character=character,
        mods=named,
        loadout=loadout,
        statistics=statistic_lines(character, named),
        skills=skill_lines(character, named),
        max_hp=max_hp(character),
        evasion=equipped.evasion(loadout, named),
        armor=equipped.armor_rating(loadout, named),
        speed=equipped.speed(loadout, named),
        unarmed_to_hit=to_hit(character, None, named),
        unarmed_damage=unarmed_damage(character, named),
        attacks=_attacks(loadout, named),
        traits=character.traits,
        spell_slots=spell_slots(character.character_class, character.level),
        progress=progress(character.exp),
        levels_waiting=levels_waiting(character),
        why_no_sneaking=equipped.why_no_sneaking(loadout),
        why_no_casting=equipped.why_no_casting(loadout),
    )


@lru_cache(maxsize=256)
def statistic_lines(character: Character, mods: tuple[Mod, ...]) -> tuple[StatisticLine, ...]:
    return tuple(_statistic(character, each, mods) for each in STATISTICS)


def skill_lines(character: Character, mods: tuple[Mod, ...]) -> tuple[SkillLine, ...]:
    skills = SKILLS if character.character_class == CharacterClass.THIEF else ()
    return tuple(SkillLine(each, skill_mod(character, each, mods)) for each in skills)


def _statistic(character: Character, statistic: Statistic, mods: tuple[Mod, ...]) -> StatisticLine:
    return StatisticLine(
        statistic,
        character.score(statistic),
        character.bonus(statistic),
        character.mod(statistic),
        check_mod(character, statistic, mods),
        save_mod(character, statistic, mods),
    )


def _attacks(loadout: Loadout, mods: tuple[Mod, ...]) -> tuple[Wielding, ...]:
    return tuple(
        wielding(loadout.character, weapon, mods, thrown)
        for weapon in loadout.in_hands
        if weapon.is_weapon
        for thrown in ((False, True) if weapon.throwable else (False,))
    )
