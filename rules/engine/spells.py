"""A spell as it is cast, and the scrolls and items that hold magic."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from rules.engine import checks, traits
from rules.engine.attacks import AMBUSH_MOD, against
from rules.engine.character import Character
from rules.engine.gear import Item, Place, Quality, WornAs
from rules.engine.loadout import ON_PERSON, Spot, placed
from rules.engine.mods import Mod, Part, Source, Target, describe_mod, named_parts, nonzero
from rules.engine.origins import Alignment
from rules.engine.refusal import Refusal
from rules.engine.statistics import Statistic
from rules.engine.wording import format_dice
from rules.spans import DAY, format_span

SELF, ONE, SEVERAL, PLACE = "self", "one", "several", "place"
SCROLL_USER_ODDS = checks.flat_odds(75, traits.SCROLL_USER.name, "thief")
EXPLOSION = "4d4"

ARTIFICE_TIME = 30 * DAY
ARTIFICE_ODDS = 25
GOLD_A_LEVEL = 1000
MOST_CHARGES = 100

_READERS = {"arcane": traits.MAGIC_USER, "divine": traits.HOLY_CASTER}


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
            self.damage and f"{format_dice(self.damage)} damage",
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
    placing: Sequence[Part] = (),
    switches: checks.Switches | None = None,
) -> checks.Odds:
    parts = (
        checks.base_part(base),
        *caster.mod_parts(Statistic.CLOUT, "casting"),
        *named_parts(mods, Target.TO_HIT),
        *nonzero("ambush", AMBUSH_MOD * ambushing, "ambush"),
        *against(foe_mods, Target.EVASION),
        *placing,
    )
    offered = (
        replace(mod, on=False) for mod in checks.situational_mods(caster, checks.RollKind.ATTACK)
    )
    return checks.build_odds(parts, offered, switches)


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


def reads_safely(character: Character, spell: Spell) -> bool:
    return character.has(_READERS[spell.spell_list])


def why_no_reading(character: Character, spell: Spell) -> str | None:
    """Why a character cannot even try a scroll of this spell."""
    if reads_safely(character, spell):
        return None
    if spell.spell_list != "arcane":
        return f"A Divine scroll needs a Cleric of level {traits.HOLY_CASTER.level} or more."
    if not character.has(traits.SCROLL_USER):
        return (
            "An Arcane scroll needs a Scholar, or a Thief with Scroll User, which comes at "
            f"level {traits.SCROLL_USER.level}."
        )
    if spell.level > character.level // 2:
        return (
            f"{spell.name} is a level {spell.level} spell, and Scroll User reaches only half a "
            f"Thief's level: {character.level // 2}."
        )
    return None


def place_of_use(item: Item) -> str:
    """Where an item must be for its Mod to count."""
    if item.is_weapon or item.worn_as == WornAs.SHIELD:
        return "in hand"
    return "worn" if item.worn_as else "in a slot or a hand"


def in_use(item: Item, items: Sequence[Item]) -> bool:
    if item.destroyed:
        return False
    if item.place == Place.INSIDE:
        shields = (each for each in items if each.worn_as == WornAs.SHIELD)
        return any(each.id == item.container_id and in_use(each, ()) for each in shields)
    if item.is_weapon or item.worn_as == WornAs.SHIELD:
        return item.place == Place.HANDS
    return item.place == Place.WORN if item.worn_as else item.place in ON_PERSON


def item_mods(items: Sequence[Item]) -> list[Mod]:
    """A weapon's Mod to hit or to damage counts for that weapon alone."""
    return [
        Mod(item.name, item.mod_target, item.mod_amount, Source.ITEM, _weapon_id(item))
        for item in items
        if item.mod_target and in_use(item, items)
    ]


def mods_once_drawn(weapon: Item, mods: Sequence[Mod]) -> Sequence[Mod]:
    """A character's Mods, with those of a weapon that is not yet in hand."""
    return [*mods, *item_mods([placed(weapon, Spot(Place.HANDS))])]


def _weapon_id(item: Item) -> int | None:
    own = item.is_weapon and item.mod_target in (Target.TO_HIT, Target.DAMAGE)
    return item.id if own else None


def fit_for_artifice(item: Item) -> bool:
    return item.quality in (Quality.SOLID, Quality.WORTHY)


def artifice_cost(level: int, doubled: bool) -> Decimal:
    return Decimal(GOLD_A_LEVEL * level * (1 + doubled))


def artifice_odds(doubled: bool) -> checks.Odds:
    label = "for double materials" if doubled else traits.ARTIFICER.name
    return checks.flat_odds(ARTIFICE_ODDS * (1 + doubled), label, "scholar")
