from decimal import Decimal
from functools import lru_cache
from operator import attrgetter
from secrets import token_hex
from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.db import models

from campaigns.cache.reads import busy_fields
from campaigns.cache.versions import is_zero
from campaigns.models import CampaignRow, Membership, Party
from rules.engine import character as rules
from rules.engine.classes import CharacterClass
from rules.engine.clerics import alignment_language
from rules.engine.hirelings import JOBS
from rules.engine.money import MAX_MONEY, MAX_WHOLE, format_money
from rules.engine.origins import Alignment, History, Kind
from rules.engine.traits import ALIGNMENT_PARAGON, TABOOS
from rules.models.rows import NAME_LIMIT, choices_of

# In the `origin` of a character whose earlier Hit Dice are not on record.
FROM_PAPER = "Entered from paper"
_PLAIN = (
    "brawn",
    "guile",
    "clout",
    "fate",
    "kind",
    "history",
    "alignment",
    "character_class",
    "hp_adjustment",
    "exp",
)
_rule_values = attrgetter(*_PLAIN)


class Status(models.TextChoices):
    PENDING = "pending", "Waiting for the Referee"
    ACTIVE = "active"
    RETIRED = "retired"
    DEAD = "dead"


def new_mark() -> str:
    return token_hex(8)


@busy_fields("hp", "gold")
class Character(CampaignRow):
    """Only what was rolled, chosen or earned. The engine derives the rest: see `sheets`."""

    READ_AFRESH = True
    STOPS_AT_ZERO = frozenset({"hp"})
    MOST = {"gold": MAX_MONEY, "exp": MAX_WHOLE, "banked_exp": MAX_WHOLE}
    CLOCK_FIELDS = frozenset(
        {"critical_since", "stabilized_at", "light_failed_at", "studying_since"}
    )
    # They follow HP, the clock and EXP: see the invariants.
    IGNORED_BY_UNDO = CLOCK_FIELDS | {
        "excused_level",
        "level_stands",
        "hired_day",
        "marching_place",
    }

    party = models.ForeignKey(Party, models.RESTRICT, related_name="+")
    # From 1 at the front. With 0, they bring up the rear.
    marching_place = models.PositiveSmallIntegerField("place in the marching order", default=0)
    # The day that they had reached when they joined an earlier clock. Its dawns are behind them.
    lived_to_day = models.PositiveIntegerField(default=0)
    player = models.ForeignKey(Membership, models.RESTRICT, related_name="+")
    # Someone else may run the character for the one session with this number.
    borrower = models.ForeignKey(Membership, models.RESTRICT, null=True, related_name="+")
    lent_for_session = models.PositiveIntegerField(null=True)
    # Set while the character is played on paper, and the Referee types in their dice.
    paper_player = models.CharField(
        "player on paper", max_length=NAME_LIMIT, blank=True, default=""
    )
    name = models.CharField(max_length=NAME_LIMIT)
    # Tells the character from any other, through a change of name or a move to another site.
    mark = models.CharField(max_length=16, default=new_mark)
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    restarts = models.PositiveSmallIntegerField(default=0)
    # How the character was made, where that was not by the server's dice: "Kind chosen".
    origin = ArrayField(models.TextField(), default=list)
    # Why the Referee would not accept the character, who is then kept as retired.
    turned_down = models.TextField(blank=True)
    hireling = models.BooleanField(default=False)
    # A hireling's part of shared coins, as a percentage of a full share.
    coin_share = models.PositiveSmallIntegerField(default=100)
    employer = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+")
    job = models.CharField(max_length=20, choices=[(job, job) for job in JOBS], blank=True)
    # It is turned off as a hireling is made, so those from before there was a choice keep it.
    earns_exp = models.BooleanField("earning of EXP", default=True)
    # Each dawn after both of these days earns the wage: see `characters.hirelings.wages`.
    wage = models.DecimalField(max_digits=7, decimal_places=2, default=Decimal(0))
    hired_day = models.PositiveIntegerField(default=0)
    settled_day = models.PositiveIntegerField("wages", default=0)
    back_pay = models.DecimalField(max_digits=16, decimal_places=2, default=Decimal(0))

    kind = models.CharField("Kind", max_length=10, choices=choices_of(Kind))
    history = models.CharField("History", max_length=12, choices=choices_of(History))
    alignment = models.CharField(max_length=10, choices=choices_of(Alignment))
    languages = ArrayField(models.TextField(), default=list)
    brawn = models.PositiveSmallIntegerField("Brawn")
    guile = models.PositiveSmallIntegerField("Guile")
    clout = models.PositiveSmallIntegerField("Clout")
    fate = models.PositiveSmallIntegerField("Fate")

    character_class = models.CharField(
        "class", max_length=10, choices=choices_of(CharacterClass), blank=True
    )
    hp_dice = ArrayField(
        models.PositiveSmallIntegerField(null=True), default=list, verbose_name="level"
    )
    skill_increases = ArrayField(models.TextField(), default=list)
    hp_adjustment = models.SmallIntegerField("HP adjustment", default=0)
    exp = models.PositiveBigIntegerField("EXP", default=0)
    banked_exp = models.PositiveBigIntegerField("banked EXP", default=0)
    # The revision that last changed one of their awards: see `play.sessions.awards.seal`.
    award_revision = models.PositiveIntegerField("award", default=0)
    # A level that is allowed though EXP no longer earns it, and whether the Referee has agreed.
    excused_level = models.PositiveSmallIntegerField(default=0)
    level_stands = models.BooleanField(default=False)

    hp = models.PositiveSmallIntegerField("HP")
    # Both are times on the game clock, and are set only at 0 HP.
    critical_since = models.PositiveBigIntegerField(null=True)
    stabilized_at = models.PositiveBigIntegerField(null=True)
    # When a caster's hour of study or prayer began.
    studying_since = models.PositiveBigIntegerField(null=True)
    light_failed_at = models.PositiveBigIntegerField(null=True)
    # Set once a dead character's things are settled. No heir is the party; oneself is burial.
    gold_passed_on = models.DecimalField(max_digits=16, decimal_places=2, null=True)
    heir = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    gold = models.DecimalField(max_digits=16, decimal_places=2, default=Decimal(0))
    notes = models.TextField(blank=True)
    # The digest of one of the campaign's `Portrait` rows.
    portrait = models.CharField(max_length=32, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(name="gold_not_negative", condition=models.Q(gold__gte=0))
        ]

    def __str__(self) -> str:
        return self.name

    def filed_under(self) -> int:
        return self.id

    def shortfall(self, field: str, missing: int | Decimal) -> str:
        if field == "gold":
            return f"{self} lacks {format_money(Decimal(missing))} GP."
        if field == "back_pay":
            return f"{self}'s wages have been paid since."
        return super().shortfall(field, missing)

    def changed_since(self, field: str) -> str:
        if field == "award_revision":
            return f"Later play builds on {self}'s award, so amend it instead."
        return super().changed_since(field)

    @property
    def level(self) -> int:
        return len(self.hp_dice)

    @property
    def in_play(self) -> bool:
        return self.status in (Status.PENDING, Status.ACTIVE)

    @property
    def gets_awards(self) -> bool:
        return self.earns_exp or not self.hireling

    @property
    def is_down(self) -> bool:
        return is_zero(self, "hp")

    @property
    def is_critical(self) -> bool:
        return self.is_down and self.in_play

    @property
    def calling(self) -> str:
        """`Level 3 Dwarf Fighter`."""
        return f"Level {self.level} {self.kind.title()} {self.character_class.title()}".strip()

    @property
    def spoken(self) -> list[str]:
        """The languages learnt, and a Cleric's alignment language."""
        own = alignment_language(self.as_rule())
        return [*self.languages, own] if own else self.languages

    @property
    def taboos(self) -> tuple[str, ...]:
        return TABOOS[self.alignment] if self.as_rule().has(ALIGNMENT_PARAGON) else ()

    def as_rule(self) -> rules.Character:
        return _as_rule(*_rule_values(self), tuple(self.hp_dice), tuple(self.skill_increases))


@lru_cache(maxsize=1024)
def _as_rule(*values: Any) -> rules.Character:
    """One request asks for it dozens of times, and a frozen dataclass is slow to make."""
    return rules.Character(
        **dict(zip((*_PLAIN, "hp_dice", "skill_increases"), values, strict=True))
    )
