from fractions import Fraction

from django.db import models

from rules.engine import dice, monsters
from rules.engine.gear import QUARTERS, format_size
from rules.engine.wording import format_dice, format_whole
from rules.models.rows import NAME_LIMIT, NOTES_LIMIT, RowFields, SiteRow, dotted
from rules.on_hit import read_on_hit


class MonsterFields(RowFields):
    hit_dice = models.DecimalField(
        "Hit Dice", max_digits=5, decimal_places=2, help_text="Such as 4, 4+1, 2* or 1/2."
    )
    armor_class = models.SmallIntegerField(
        "Armor Class",
        null=True,
        blank=True,
        help_text="Descending: 9 is unarmored. An ascending one goes in brackets: [13].",
    )
    odds = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Base Odds of hitting it, instead of an Armor Class."
    )
    hp = models.CharField(
        "HP", max_length=dice.MAX_LENGTH, help_text="A number or dice. Blank: from its Hit Dice."
    )
    damage = models.CharField(
        max_length=monsters.MAX_ATTACKS_LENGTH,
        help_text="Such as 1d6, or 1d3/1d3/1d6 for attacks that differ.",
    )
    attacks = models.PositiveSmallIntegerField(default=1, blank=True, help_text="In each round.")
    on_hit = models.CharField(
        "on a hit",
        max_length=monsters.MAX_ATTACKS_LENGTH,
        blank=True,
        help_text="Such as poison, or Brawn save or Stunned for 2 rounds. "
        "For the last of three attacks: -/-/poison.",
    )
    speed = models.PositiveSmallIntegerField(
        default=monsters.USUAL_SPEED, blank=True, help_text="Feet in a round."
    )
    morale = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="From 2 to 12. It fails on 2d6 above this."
    )
    appearing = models.CharField(
        "number appearing", max_length=dice.MAX_LENGTH, blank=True, help_text="Such as 2d4."
    )
    guile = models.PositiveSmallIntegerField(
        default=10, blank=True, help_text="The score that sets its place in the turn order."
    )
    exp_bonus = models.PositiveSmallIntegerField(
        "EXP bonus",
        default=0,
        blank=True,
        help_text="The percent that a kill adds to the award. Blank: from its Hit Dice.",
    )
    undead = models.BooleanField(default=False)
    notes = models.TextField(max_length=NOTES_LIMIT, blank=True)
    source = models.CharField(max_length=NAME_LIMIT, blank=True, help_text="Where it comes from.")

    class Meta:
        abstract = True

    @property
    def hd(self) -> Fraction:
        return Fraction(self.hit_dice)

    @property
    def blows(self) -> list[tuple[str, str]]:
        """The damage of each attack in a round, and what else it does on a hit."""
        damage = monsters.each_attack(self.damage, self.attacks)
        effects = monsters.each_attack(self.on_hit, len(damage))
        return [
            (roll, "" if effect == monsters.NOTHING else effect)
            for roll, effect in zip(damage, effects, strict=False)
        ]

    @property
    def summary(self) -> str:
        """`4 HD · AC 5 · 19 HP · 1d10 damage · +20% EXP`."""
        return dotted(
            f"{format_size(int(self.hit_dice * QUARTERS))} HD",
            self._defence,
            f"{self.hp} HP",
            self._attack,
            f"+{self.exp_bonus}% EXP",
            self.undead and "Undead",
        )

    @property
    def details(self) -> str:
        """The summary, and what a Referee needs besides to run it."""
        return dotted(
            self.summary,
            f"{self.speed} ft",
            self.morale and f"Morale {self.morale}",
            self.appearing and f"{self.appearing} appear",
            self._hits,
        )

    @property
    def in_a_fight(self) -> str:
        """Only what bears on each blow."""
        return dotted(self._defence, self._attack, self.undead and "Undead", self._hits)

    @property
    def _defence(self) -> str:
        armor = self.armor_class
        return f"{self.odds}% to hit" if armor is None else f"AC {format_whole(armor)}"

    @property
    def _attack(self) -> str:
        alike = "/" not in self.damage and self.attacks > 1
        return f"{format_dice(self.damage)} damage" + (f" ×{self.attacks}" if alike else "")

    @property
    def _hits(self) -> str:
        effects = dict.fromkeys(effect for _, effect in self.blows if effect)
        hits = "a hit" if "/" not in self.on_hit else "some hits"
        listed = "; ".join(str(read_on_hit(each)) for each in effects)
        return f"On {hits}: {listed}" if effects else ""


class Monster(MonsterFields, SiteRow):
    class Meta(SiteRow.Meta):
        abstract = False
