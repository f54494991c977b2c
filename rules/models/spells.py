from dataclasses import dataclass, fields

from django.db import models

from rules.engine import dice
from rules.engine.mods import Target
from rules.engine.wording import format_signed
from rules.models.rows import NAME_LIMIT, NOTES_LIMIT, RowFields, SiteRow, choices_of, dotted
from rules.spans import format_span

CONDITION_LIMIT = 40


class SpellList(models.TextChoices):
    ARCANE = "arcane"
    DIVINE = "divine"


class SpellTargets(models.TextChoices):
    SELF = "self", "The caster"
    ONE = "one", "One creature"
    SEVERAL = "several", "Several creatures"
    PLACE = "place", "A place or thing"


@dataclass(frozen=True, slots=True)
class SpellEffect:
    """What one form of a spell does to each target. Blank text and 0 mean no such effect."""

    name: str
    description: str
    to_hit: bool
    duration: int
    damage: str
    healing: str
    mod_target: str
    mod_amount: int
    condition: str
    stabilizes: bool
    light: bool


EFFECT_COLUMNS = tuple(field.name for field in fields(SpellEffect))


class SpellFields(RowFields):
    """Each column of `SpellEffect` appears twice: as it is, and again after `reversed_`."""

    spell_list = models.CharField("list", max_length=10, choices=SpellList, default="arcane")
    level = models.PositiveSmallIntegerField(default=1)
    range_feet = models.PositiveSmallIntegerField(
        "range", default=0, blank=True, help_text="In feet; 0 is touch."
    )
    targets = models.CharField(max_length=10, choices=SpellTargets, default="one")
    max_targets = models.PositiveSmallIntegerField(
        "most targets", null=True, blank=True, help_text="Blank leaves it to the Referee."
    )
    line_of_sight = models.BooleanField(default=True, help_text="The caster must see the target.")
    concentration = models.BooleanField(
        default=False, help_text="Ends when the caster is attacked or does something else."
    )

    description = models.TextField(max_length=NOTES_LIMIT, blank=True)
    to_hit = models.BooleanField("to-hit roll", default=False, help_text="Rolled with Clout.")
    duration = models.PositiveIntegerField(
        default=0, blank=True, help_text="Such as 3 rounds or 1 hour. Blank is instant."
    )
    damage = models.CharField(max_length=dice.MAX_LENGTH, blank=True)
    healing = models.CharField(max_length=dice.MAX_LENGTH, blank=True)
    mod_target = models.CharField("Mod to", max_length=30, choices=choices_of(Target), blank=True)
    mod_amount = models.SmallIntegerField("Mod amount", default=0, blank=True)
    condition = models.CharField(
        max_length=CONDITION_LIMIT, blank=True, help_text="Such as Asleep or Silenced."
    )
    stabilizes = models.BooleanField(default=False)
    light = models.BooleanField(default=False, help_text="Lights the way, as a torch does.")

    reversed_name = models.CharField(
        max_length=NAME_LIMIT, blank=True, help_text="Blank if the spell cannot be reversed."
    )
    reversed_description = models.TextField(max_length=NOTES_LIMIT, blank=True)
    reversed_to_hit = models.BooleanField("reversed to-hit roll", default=False)
    reversed_duration = models.PositiveIntegerField(default=0, blank=True)
    reversed_damage = models.CharField(max_length=dice.MAX_LENGTH, blank=True)
    reversed_healing = models.CharField(max_length=dice.MAX_LENGTH, blank=True)
    reversed_mod_target = models.CharField(
        "reversed Mod to", max_length=30, choices=choices_of(Target), blank=True
    )
    reversed_mod_amount = models.SmallIntegerField("reversed Mod amount", default=0, blank=True)
    reversed_condition = models.CharField(max_length=CONDITION_LIMIT, blank=True)
    reversed_stabilizes = models.BooleanField(default=False)
    reversed_light = models.BooleanField(default=False)

    source = models.CharField(max_length=NAME_LIMIT, blank=True, help_text="Where it comes from.")

    class Meta:
        abstract = True

    @property
    def reversible(self) -> bool:
        return bool(self.reversed_name)

    @property
    def summary(self) -> str:
        """`Divine 1 · Heals 1d6+1 · Reversed: Open Wounds`."""
        target = Target(self.mod_target) if self.mod_target else None
        return dotted(
            f"{self.spell_list.capitalize()} {self.level}",
            self.damage and f"{self.damage} damage",
            self.healing and f"Heals {self.healing}",
            target and f"{target.label} {format_signed(self.mod_amount)}{target.suffix}",
            self.condition,
            self.duration and format_span(self.duration),
            self.reversed_name and f"Reversed: {self.reversed_name}",
        )

    def effect(self, reverse: bool = False) -> SpellEffect:
        prefix = "reversed_" if reverse else ""
        return SpellEffect(*(getattr(self, prefix + column) for column in EFFECT_COLUMNS))


class Spell(SpellFields, SiteRow):
    class Meta(SiteRow.Meta):
        abstract = False
