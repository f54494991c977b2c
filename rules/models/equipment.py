from dataclasses import fields

from django.db import models

from rules.engine import dice, gear
from rules.engine.gear import QUARTERS, Category, Use, WornAs, format_size, size_in_words
from rules.engine.money import NO_GOLD, format_money
from rules.engine.wording import format_dice, format_signed
from rules.models.rows import NOTES_LIMIT, RowFields, SiteRow, choices_of, dotted

AMMUNITION = (Use.ARROWS, Use.ROUNDS)


class EquipmentFields(RowFields):
    """`size` and `capacity` are in quarters. A null `size` is N/A; a null `price` is unpriced."""

    category = models.CharField(max_length=20, choices=choices_of(Category), default="gear")
    price = models.DecimalField(
        max_digits=11,
        decimal_places=2,
        null=True,
        blank=True,
        help_text="In GP, at Decent quality, for a whole bundle. Blank means not for sale.",
    )
    size = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        default=QUARTERS,
        help_text="Such as 2 or 1/2, or N/A if it fits no slot.",
    )
    damage = models.CharField(max_length=dice.MAX_LENGTH, blank=True, help_text="Such as 1d8.")
    rating = models.PositiveSmallIntegerField(
        default=0, blank=True, help_text="What body armor takes off physical damage."
    )
    evasion = models.SmallIntegerField(
        default=0, blank=True, help_text="The percent that a helmet or shield adds."
    )
    worn_as = models.CharField(max_length=20, choices=choices_of(WornAs), blank=True)
    has_quality = models.BooleanField(
        default=False, help_text="Comes in four qualities, and wears out."
    )
    silent = models.BooleanField(default=False, help_text="Its wearer can still sneak.")
    heavy = models.BooleanField(default=False, help_text="Encumbers all but Fighters.")
    two_handed = models.BooleanField("Two-Handed", default=False, help_text="Needs Martial Might.")
    throwable = models.BooleanField(default=False)
    firearm = models.BooleanField(default=False, help_text="Must be reloaded after each shot.")
    bladed = models.BooleanField(
        default=False, help_text="Bladed or piercing, and so taboo for a Lawful Cleric."
    )
    range_short = models.PositiveSmallIntegerField(
        "short range", null=True, blank=True, help_text="In feet."
    )
    range_long = models.PositiveSmallIntegerField(
        "long range", null=True, blank=True, help_text="In feet."
    )
    use = models.CharField(
        max_length=20,
        choices=choices_of(Use),
        blank=True,
        help_text="What the rules treat it as, whatever its name.",
    )
    ammunition = models.CharField(
        max_length=20, choices=choices_of(AMMUNITION), blank=True, help_text="What a shot spends."
    )
    bundle = models.PositiveSmallIntegerField(
        default=1, blank=True, help_text="How many come together for that price and Size."
    )
    capacity = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The total Size that a sack or mount holds."
    )
    notes = models.TextField(max_length=NOTES_LIMIT, blank=True)

    class Meta:
        abstract = True

    @property
    def for_sale(self) -> bool:
        return self.price is not None

    @property
    def summary(self) -> str:
        """`Melee weapon · 20 GP · Size 2 · 1d8`."""
        return dotted(
            Category(self.category).label,
            "Not for sale" if self.price is None else f"{format_money(self.price)} GP",
            self.category != Category.MOUNT and size_in_words(self.size),
            self.bundle > 1 and f"×{self.bundle}",
            format_dice(self.damage),
            self.rating and f"Rating {self.rating}",
            self.evasion and f"{format_signed(self.evasion)}% Evasion",
            self.capacity and f"Holds {format_size(self.capacity)}",
        )

    def as_equipment(self) -> gear.Equipment:
        values = {field.name: getattr(self, field.name) for field in fields(gear.Equipment)}
        return gear.Equipment(**values | {"price": self.price or NO_GOLD})


class Equipment(EquipmentFields, SiteRow):
    class Meta(SiteRow.Meta):
        abstract = False
        verbose_name_plural = "equipment"
