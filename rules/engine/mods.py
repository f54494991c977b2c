"""Named Mods, which the Referee, a spell or a magic item puts on a character."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.explained import Part
from rules.engine.gear import Labelled
from rules.engine.refusal import Refusal
from rules.engine.wording import format_signed

MAX_AMOUNT = 100


class Target(Labelled):
    """What a Mod applies to."""

    EVASION = "evasion"
    TO_HIT = "to_hit"
    DAMAGE = "damage"
    ARMOR_RATING = "armor_rating"
    SPEED = "speed"
    ALL_CHECKS = "all_checks"
    BRAWN_CHECKS = "brawn_checks"
    GUILE_CHECKS = "guile_checks"
    CLOUT_CHECKS = "clout_checks"
    FATE_CHECKS = "fate_checks"
    ALL_SAVES = "all_saves"
    BRAWN_SAVES = "brawn_saves"
    GUILE_SAVES = "guile_saves"
    CLOUT_SAVES = "clout_saves"
    FATE_SAVES = "fate_saves"
    SNEAKING = "sneaking"
    LOCKPICKING = "lockpicking"
    TRAP_DISARMING = "trap_disarming"
    WALL_SCALING = "wall_scaling"
    PICKPOCKETING = "pickpocketing"
    CODEBREAKING = "codebreaking"

    @property
    def suffix(self) -> str:
        """What follows an amount: `%`, ` ft` or nothing."""
        return {Target.DAMAGE: "", Target.ARMOR_RATING: "", Target.SPEED: " ft"}.get(self, "%")

    @property
    def in_sentence(self) -> str:
        """Evasion, Armor Rating and the statistics keep their capitals."""
        if self is Target.ARMOR_RATING:
            return self.label.title()
        is_name = self is Target.EVASION or self.endswith(("_checks", "_saves"))
        return self.label if is_name and not self.startswith("all_") else self.label.lower()


class Source(Labelled):
    REFEREE = "referee"
    SPELL = "spell"
    ITEM = "item"


@dataclass(frozen=True, slots=True)
class Mod:
    """With `weapon_id`, a Mod to hit or to damage counts for that weapon alone."""

    label: str
    applies_to: str
    amount: int
    source: str = Source.REFEREE
    weapon_id: int | None = None


def describe_mod(applies_to: str, amount: int) -> str:
    """`+5% to hit`."""
    target = Target(applies_to)
    return f"{format_signed(amount)}{target.suffix} {target.in_sentence}"


def check_amount(applies_to: str, amount: int) -> None:
    if not 0 < abs(amount) <= MAX_AMOUNT:
        raise Refusal(
            f"Give an amount from −{MAX_AMOUNT} to +{MAX_AMOUNT}, other than 0.", "amount"
        )
    if Target(applies_to).suffix == "%" and amount % 5:
        raise Refusal("Odds move in steps of 5%. Use an amount such as +5 or −10.", "amount")


def named_parts(
    mods: Sequence[Mod], *targets: str, weapon_id: int | None = None
) -> tuple[Part, ...]:
    """The Mods on any of `targets`. Of the spells that raise them, only the strongest counts."""
    if not mods:
        return ()
    found = [m for m in mods if m.applies_to in targets and m.weapon_id in (None, weapon_id)]
    boons = [i for i, mod in enumerate(found) if mod.source == Source.SPELL and mod.amount > 0]
    outdone = sorted(boons, key=lambda i: -found[i].amount)[1:]
    return tuple(
        Part(mod.label, mod.amount, "named_mods") for i, mod in enumerate(found) if i not in outdone
    )
