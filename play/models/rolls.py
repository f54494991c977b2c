from django.db import models

from campaigns.models import CampaignRow, Party
from characters.models import Character
from rules.engine.checks import defence_base_odds
from rules.engine.trials import DEFENCE, TRIALS
from rules.engine.wording import format_dice
from rules.models.rows import NAME_LIMIT
from rules.spans import format_span


class Call(CampaignRow):
    """A check, save or defence that the Referee has called for, and what failing it does."""

    TRANSIENT_FIELDS = frozenset({"revision"})

    party = models.ForeignKey(Party, models.RESTRICT, related_name="+", db_index=False)
    # Of the entry that made the call.
    revision = models.PositiveIntegerField(default=0)
    trial = models.CharField(max_length=20)
    base_odds = models.SmallIntegerField(null=True)
    # An attacker's, which set a defence's Base Odds where none are named.
    hit_dice = models.PositiveSmallIntegerField("Hit Dice", null=True)
    reason = models.CharField(max_length=NAME_LIMIT, blank=True)
    # Players are not to learn of a secret call or its answers.
    secret = models.BooleanField(default=False)

    # Players learn these only by suffering them.
    damage = models.CharField(max_length=60, blank=True)
    physical = models.BooleanField(default=False)
    half_on_success = models.BooleanField(default=False)
    condition = models.CharField(max_length=NAME_LIMIT, blank=True)
    condition_seconds = models.PositiveIntegerField(null=True)

    class Meta:
        indexes = [models.Index(fields=["party", "revision"], name="calls_by_party")]

    def __str__(self) -> str:
        return TRIALS[self.trial].named(self.reason)

    @property
    def is_defence(self) -> bool:
        return self.trial == DEFENCE.key

    def base_odds_for(self, character: Character) -> int | None:
        if self.base_odds is None and self.hit_dice is not None:
            return defence_base_odds(character.level, self.hit_dice)
        return self.base_odds

    @property
    def stakes(self) -> str:
        """`2d6 damage, half on a success; Poisoned for 1 hour`, for the Referee."""
        damage = self.damage and f"{format_dice(self.damage)} damage"
        if damage and self.half_on_success:
            damage += ", half on a success"
        condition = self.condition
        if condition and self.condition_seconds:
            condition += f" for {format_span(self.condition_seconds)}"
        return "; ".join(filter(None, (damage, condition)))


class Standing(models.TextChoices):
    WAITING = "waiting"
    PASSED = "passed"
    FAILED = "failed"
    CANCELLED = "cancelled"


class Answer(CampaignRow):
    """One character's part in a call."""

    call = models.ForeignKey(Call, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    # As on the call, so that a player's query can leave it out.
    secret = models.BooleanField(default=False)
    standing = models.CharField(max_length=10, choices=Standing, default=Standing.WAITING)
    d20 = models.PositiveSmallIntegerField(null=True)
    typed = models.BooleanField(default=False)
    target = models.PositiveSmallIntegerField(null=True)
    suffered = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["campaign"],
                condition=models.Q(standing="waiting"),
                name="answers_waiting",
            )
        ]

    def __str__(self) -> str:
        return "a called roll"

    def filed_under(self) -> int | None:
        return None if self.secret else self.character_id

    def changed_since(self, field: str) -> str:
        return "That roll has been answered or called off since."

    @property
    def is_waiting(self) -> bool:
        return self.standing == Standing.WAITING


class Roll(CampaignRow):
    """A d20 that a character rolled openly: its result, and what it takes to roll it again."""

    TRANSIENT_FIELDS = frozenset({"revision", "replay"})

    character = models.ForeignKey(Character, models.CASCADE, related_name="+", db_index=False)
    text = models.TextField()
    working = models.TextField(blank=True)
    d20 = models.PositiveSmallIntegerField(null=True)
    typed = models.BooleanField(default=False)
    success = models.BooleanField(null=True)
    clock = models.PositiveBigIntegerField()
    # Of the entry that holds the roll.
    revision = models.PositiveIntegerField(default=0)
    # {"action", "fields", "ambush", "changes": [first, past the last]}; null if it must stand.
    replay = models.JSONField(null=True, default=None)
    # While this is set, the roll's entry cannot be undone: its effects are already reversed.
    rerolled = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["character", "revision"], name="rolls_by_character")]

    def __str__(self) -> str:
        return "a roll"

    def changed_since(self, field: str) -> str:
        return "It has been rolled again."
