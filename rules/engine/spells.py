"""A spell as it is cast: what it does, whom it can affect, and its odds of hitting."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.engine.attacks import AMBUSH_MOD, against
from rules.engine.character import Character
from rules.engine.checks import Odds, RollKind, Switches, base_part, build_odds, situational_mods
from rules.engine.explained import nonzero
from rules.engine.mods import Mod, Target, describe_mod, named_parts
from rules.engine.origins import Alignment
from rules.engine.refusal import Refusal
from rules.engine.statistics import Statistic
from rules.spans import format_span

SELF, ONE, SEVERAL, PLACE = "self", "one", "several", "place"


@dataclass(frozen=True, slots=True, kw_only=True)
class SpellEffect:
    """What one form of a spell does to each target. Blank text and 0 mean no such effect."""

    name: str
    description: str = ""
    to_hit: bool = False
    duration: int = 0
    damage: str = ""
    healing: str = ""
    mod_target: str = ""
    mod_amount: int = 0
    condition: str = ""
    cures: str = ""
    stabilizes: bool = False
    revives: bool = False
    dispels: bool = False
    light: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Spell(SpellEffect):
    """One form of a spell, plain or reversed."""

    spell_list: str = "arcane"
    level: int = 1
    range_feet: int = 0
    targets: str = ONE
    max_targets: int | None = None
    max_hit_dice: int | None = None
    living_only: bool = False
    line_of_sight: bool = True
    concentration: bool = False
    reversible: bool = False
    reversed: bool = False

    @property
    def harmful(self) -> bool:
        return bool(self.damage) or self.mod_amount < 0 or self.to_hit

    @property
    def lasting(self) -> bool:
        """Whether it leaves something on its target."""
        return bool(self.mod_target or self.condition or self.light or self.duration)

    @property
    def reach(self) -> str:
        """`Touch`, or `Up to 3 within 30 ft`."""
        if self.targets == SELF:
            return "Self"
        distance = f"{self.range_feet:,} ft" if self.range_feet else "touch"
        if self.targets != SEVERAL:
            return distance.capitalize()
        many = f"Up to {self.max_targets}" if self.max_targets else "Any number"
        return f"{many} {'within' if self.range_feet else 'by'} {distance}"

    @property
    def gist(self) -> str:
        """`1d6+1 damage · 60 ft`."""
        facts = (
            self.damage and f"{self.damage} damage",
            self.healing and f"Heals {self.healing}",
            self.mod_target and describe_mod(self.mod_target, self.mod_amount),
            self.condition,
            self.cures and f"Ends {self.cures}",
            self.stabilizes and "Stabilizes",
            self.revives and "Raises the dead",
            self.dispels and "Ends a spell",
            self.light and "Light",
            self.duration and format_span(self.duration),
            self.concentration and "Concentration",
            self.reach,
        )
        return " · ".join(str(fact) for fact in facts if fact)


def check_target_count(spell: Spell, count: int) -> None:
    most = spell.max_targets if spell.targets == SEVERAL else 1
    if not count and spell.targets != PLACE:
        raise Refusal(f"Choose a target for {spell.name}.", "target")
    if most and count > most:
        limit = "one target" if most == 1 else f"up to {most} targets"
        raise Refusal(f"{spell.name} takes {limit}, and you chose {count}.", "target")


def can_affect(spell: Spell, hit_dice: Fraction | int, *, undead: bool = False) -> bool:
    """A character's level counts as their Hit Dice."""
    too_strong = spell.max_hit_dice is not None and hit_dice > spell.max_hit_dice
    return not too_strong and not (undead and spell.living_only)


def spell_odds(
    caster: Character,
    base: int | None = None,
    mods: Sequence[Mod] = (),
    *,
    ambushing: bool = False,
    foe_mods: Sequence[Mod] = (),
    switches: Switches | None = None,
) -> Odds:
    parts = (
        base_part(base),
        *caster.mod_parts(Statistic.CLOUT, "casting"),
        *named_parts(mods, Target.TO_HIT),
        *nonzero("ambush", AMBUSH_MOD * ambushing, "ambush"),
        *against(foe_mods, Target.EVASION),
    )
    offered = (replace(mod, on=False) for mod in situational_mods(caster, RollKind.ATTACK))
    return build_odds(parts, offered, switches)


def divine_warning(
    alignment: str, spell: Spell, *, on_others: bool = False, on_the_chaotic: bool = False
) -> str | None:
    """How a Cleric's casting goes against their alignment. `on_the_chaotic`: on them alone."""
    if alignment == Alignment.LAWFUL and spell.reversed:
        return "A Lawful Cleric reverses a spell only in dire need."
    aids_own = on_the_chaotic and not spell.harmful
    if alignment == Alignment.CHAOTIC and spell.reversible and not (spell.reversed or aids_own):
        return "A Chaotic Cleric reverses every spell, except to aid the Chaotic."
    if alignment == Alignment.NEUTRAL and spell.harmful:
        return "A Neutral Cleric casts nothing that harms another."
    if alignment == Alignment.NEUTRAL and on_others:
        return "A Neutral Cleric keeps spells for their own good wherever they can."
    return None
