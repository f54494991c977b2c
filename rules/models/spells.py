from dataclasses import fields

from django.db import models

from rules.engine import dice, spells
from rules.engine.mods import Target
from rules.engine.refusal import Refusal
from rules.engine.wording import format_dice, format_signed
from rules.models.rows import NAME_LIMIT, NOTES_LIMIT, RowFields, SiteRow, choices_of, dotted
from rules.spans import format_span

CONDITION_LIMIT = 40


class SpellList(models.TextChoices):
    ARCANE = "arcane"
    DIVINE = "divine"


class SpellTargets(models.TextChoices):
    SELF = spells.SELF, "The caster"
    ONE = spells.ONE, "One creature"
    SEVERAL = spells.SEVERAL, "Several creatures"
    PLACE = spells.PLACE, "A place or thing"


EFFECT_COLUMNS = tuple(field.name for field in fields(spells.SpellEffect))
AIM_COLUMNS = (
    "range_feet",
    "targets",
    "max_targets",
    "max_hit_dice",
    "living_only",
    "line_of_sight",
    "concentration",
)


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
    max_hit_dice = models.PositiveSmallIntegerField(
        "most HD", null=True, blank=True, help_text="It has no effect on a stronger creature."
    )
    living_only = models.BooleanField(default=False, help_text="It has no effect on the undead.")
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
    cures = models.CharField(
        max_length=NAME_LIMIT, blank=True, help_text="Conditions that it ends, with commas between."
    )
    stabilizes = models.BooleanField(default=False)
    revives = models.BooleanField(default=False, help_text="Brings a dead character back at 1 HP.")
    dispels = models.BooleanField(
        default=False, help_text="Ends the target's latest spell of this level or lower."
    )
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
    reversed_cures = models.CharField(max_length=NAME_LIMIT, blank=True)
    reversed_stabilizes = models.BooleanField(default=False)
    reversed_revives = models.BooleanField(default=False)
    reversed_dispels = models.BooleanField(default=False)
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
            self.damage and f"{format_dice(self.damage)} damage",
            self.healing and f"Heals {self.healing}",
            target and f"{target.label} {format_signed(self.mod_amount)}{target.suffix}",
            self.condition,
            self.duration and format_span(self.duration),
            self.reversed_name and f"Reversed: {self.reversed_name}",
        )

    def as_rule(self, reverse: bool = False) -> spells.Spell:
        if reverse and not self.reversible:
            raise Refusal(f"{self} has no reversed form.")
        prefix = "reversed_" if reverse else ""
        return spells.Spell(
            **{column: getattr(self, prefix + column) for column in EFFECT_COLUMNS},
            **{column: getattr(self, column) for column in ("spell_list", "level", *AIM_COLUMNS)},
            reversible=self.reversible,
            reversed=reverse,
        )

    def forms(self) -> list[spells.Spell]:
        """The plain form, and then the reversed one if there is one."""
        return [self.as_rule(), self.as_rule(True)] if self.reversible else [self.as_rule()]


class Spell(SpellFields, SiteRow):
    class Meta(SiteRow.Meta):
        abstract = False
