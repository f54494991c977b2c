from dataclasses import fields
from decimal import Decimal
from functools import lru_cache
from operator import attrgetter
from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.db import models

from campaigns.models import CampaignRow, Party
from characters.models.character import Character
from rules.engine import gear
from rules.engine.checks import Odds
from rules.engine.gear import Place, Quality
from rules.engine.mods import Target, describe_mod
from rules.engine.money import NO_GOLD
from rules.engine.spells import MOST_CHARGES, Spell, artifice_cost, artifice_odds
from rules.engine.wording import listed, plural
from rules.models import EquipmentFields
from rules.models.rows import NAME_LIMIT, choices_of

EFFECT_LIMIT = 300
MOST_IN_A_STACK = 1000
_RULE_FIELDS = [field.name for field in fields(gear.Item)]
_rule_values = attrgetter(*_RULE_FIELDS)
_QUALITIES = [(quality.value, quality.label) for quality in Quality]


class EnchantmentFields(models.Model):
    """The magic in an item: a Mod, a spell or both. It is part of the row, and so goes with it."""

    mod_target = models.CharField("Mod", max_length=20, choices=choices_of(Target), blank=True)
    mod_amount = models.SmallIntegerField("Mod amount", default=0)
    # The fields of one `Spell`.
    spell = models.JSONField(null=True)
    # With none, the spell can be cast without limit.
    charges = models.PositiveSmallIntegerField(null=True)

    class Meta:
        abstract = True

    @property
    def held_spell(self) -> Spell | None:
        return Spell(**self.spell) if self.spell else None

    @property
    def magic(self) -> str:
        """`+5% to hit and Cinder Dart (3 charges)`, or nothing."""
        powers = [describe_mod(self.mod_target, self.mod_amount)] if self.mod_target else []
        if self.spell and self.charges is None:
            powers.append(self.spell["name"])
        elif self.spell:
            powers.append(f"{self.spell['name']} ({plural(self.charges or 0, 'charge')})")
        return listed(powers)

    def enchantment(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in EnchantmentFields._meta.fields}


class Artifice(EnchantmentFields, CampaignRow):
    """A magic item that an Artificer has proposed or is making. The item points here."""

    CLOCK_FIELDS = IGNORED_BY_UNDO = frozenset({"ready_at"})

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    # What the item will be called.
    name = models.CharField(max_length=NAME_LIMIT)
    # A power in words, which the Referee judges in play.
    effect = models.CharField(max_length=EFFECT_LIMIT, blank=True)
    level = models.PositiveSmallIntegerField()
    doubled = models.BooleanField(default=False)
    agreed = models.BooleanField("agreement", default=False)
    ready_at = models.PositiveBigIntegerField(null=True)

    class Meta:
        verbose_name = "Artificer's work"
        constraints = [
            models.UniqueConstraint(
                fields=["character"],
                name="one_artifice_at_a_time",
                violation_error_message="An Artificer works on one item at a time.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def cost(self) -> Decimal:
        return artifice_cost(self.level, self.doubled)

    @property
    def odds(self) -> Odds:
        return artifice_odds(self.doubled)

    def seconds_left(self, clock: int) -> int:
        return max((self.ready_at or 0) - clock, 0)


class Item(EquipmentFields, EnchantmentFields, CampaignRow):
    """A copy of a table row, or something found. With no owner, it is the party's."""

    READ_AFRESH = True
    VERSIONED_BY = ("value_hidden",)
    MOST = {"count": MOST_IN_A_STACK, "charges": MOST_CHARGES}
    CLOCK_FIELDS = frozenset({"burns_until"})
    IGNORED_BY_UNDO = CLOCK_FIELDS | {"unloaded"}

    owner = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="+")
    place = models.CharField(max_length=10, choices=choices_of(Place))
    container = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+")
    count = models.PositiveIntegerField(default=1)
    made_quality = models.PositiveSmallIntegerField(choices=_QUALITIES, null=True)
    quality = models.PositiveSmallIntegerField(choices=_QUALITIES, null=True)
    # Players are not to learn its price, from any page, message or export.
    value_hidden = models.BooleanField(default=False)
    # Loot that has yet to earn EXP: see `adventures.hoards.earning`.
    exp_due = models.BooleanField("EXP due", default=False)
    # The `mark` of each character whose Appraisal of it has failed.
    failed_appraisals = ArrayField(
        models.TextField(), default=list, verbose_name="failed Appraisals"
    )
    # A firearm that has been fired.
    unloaded = models.BooleanField(default=False)
    # A flame goes out at `burns_until`. One that is put out keeps the seconds that it had left.
    lit = models.BooleanField("flame", default=False)
    burns_until = models.PositiveBigIntegerField(null=True)
    light_left = models.PositiveIntegerField(null=True)
    # The dead character who left it, so that it can be offered back.
    left_by = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    # Treasure in the stash is this party's alone. With none, it is everyone's.
    finders = models.ForeignKey(Party, models.RESTRICT, null=True, related_name="+")
    artifice = models.ForeignKey(Artifice, models.SET_NULL, null=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["campaign"], condition=models.Q(lit=True), name="flames")]
        constraints = [
            models.CheckConstraint(
                name="item_is_in_one_place",
                condition=models.Q(place=Place.INSIDE.value, container__isnull=False)
                | models.Q(place=Place.PARTY.value, container=None, owner=None)
                | (
                    ~models.Q(place__in=[Place.INSIDE.value, Place.PARTY.value])
                    & models.Q(container=None, owner__isnull=False)
                ),
            ),
            models.CheckConstraint(
                name="item_has_a_count",
                condition=models.Q(count__gte=1),
                violation_error_message="That would leave a bundle with nothing in it.",
            ),
            models.CheckConstraint(
                name="quality_within_its_make",
                condition=models.Q(quality__lte=models.F("made_quality")),
                violation_error_message="Nothing can be better than the quality it was made with.",
            ),
        ]

    def filed_under(self) -> int | None:
        return self.owner_id

    @property
    def full_name(self) -> str:
        return self.as_rule().full_name

    def as_rule(self) -> gear.Item:
        return _as_rule(_rule_values(self))


@lru_cache(maxsize=4096)
def _as_rule(stored: tuple[Any, ...]) -> gear.Item:
    """One request arranges the same items several times, and building them is most of that."""
    values = dict(zip(_RULE_FIELDS, stored, strict=True))
    values["id"], values["price"] = values["id"] or 0, values["price"] or NO_GOLD
    for name in ("made_quality", "quality"):
        values[name] = None if values[name] is None else Quality(values[name])
    return gear.Item(**values)
