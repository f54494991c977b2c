from decimal import Decimal

from django.db import models
from django.utils import timezone

from campaigns.models import CampaignRow, Membership, Party
from characters.models import Character, Item, Status
from rules.engine.experience import Haul
from rules.engine.house_rules import HouseRules
from rules.models.rows import NAME_LIMIT


class Stage(models.TextChoices):
    PLAYING = "playing", "In play"
    ENDED = "ended", "Waiting for approval"
    APPROVED = "approved"
    WITHDRAWN = "withdrawn", "Award withdrawn"


class GameSession(CampaignRow):
    """One evening's play. It is its party's open session until its award is approved."""

    party = models.ForeignKey(Party, models.RESTRICT, related_name="+")
    number = models.PositiveIntegerField()
    # Its place among approvals. With one party, that is its number.
    award_order = models.PositiveIntegerField()
    title = models.CharField(max_length=NAME_LIMIT, blank=True)
    opened_at = models.DateTimeField(default=timezone.now)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.PLAYING)

    # Fixed at approval: the sum, the house rules that it was made under, and the party's worth.
    treasure = models.DecimalField(max_digits=16, decimal_places=2, default=Decimal(0))
    bonus_percent = models.PositiveIntegerField("multiplier", default=0)
    attended = models.PositiveIntegerField("attendance", default=0)
    divide_exp = models.BooleanField("divided EXP", default=False)
    bank_exp = models.BooleanField("banked EXP", default=False)
    wealth = models.DecimalField(max_digits=20, decimal_places=2, default=Decimal(0))
    # The revision that last changed this award or built on it: see `play.sessions.awards.seal`.
    award_revision = models.PositiveIntegerField("award", default=0)

    class Meta:
        verbose_name = "session"
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "number"],
                name="one_session_a_number",
                violation_error_message="Another session has taken that number since.",
            )
        ]

    def __str__(self) -> str:
        return f"Session {self.number}"

    def changed_since(self, field: str) -> str:
        if field == "award_revision":
            return f"Later play builds on session {self.number}'s award, so amend it instead."
        return super().changed_since(field)

    @property
    def heading(self) -> str:
        return f"{self}: {self.title}" if self.title else str(self)

    @property
    def is_settled(self) -> bool:
        return self.stage in (Stage.APPROVED, Stage.WITHDRAWN)

    @property
    def haul(self) -> Haul:
        return Haul(self.treasure, self.bonus_percent, self.attended)

    @property
    def house_rules(self) -> HouseRules:
        return HouseRules(divide_exp=self.divide_exp, bank_exp=self.bank_exp)


class CharacterInSession(CampaignRow):
    session = models.ForeignKey(GameSession, models.RESTRICT, related_name="+")
    # Lets a page go from a party's open session number to these rows in one query.
    session_number = models.PositiveIntegerField()
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    adjustment = models.IntegerField(default=0)

    class Meta:
        abstract = True


class Attendance(CharacterInSession):
    """What the Referee has said about one character. With no mark, the active are present."""

    present = models.BooleanField("attendance", null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "session_number", "character"],
                name="one_attendance_each",
                violation_error_message="That character's attendance has been changed since.",
            )
        ]

    def __str__(self) -> str:
        return f"Attendance at session {self.session_number}"


class SessionNote(CampaignRow):
    """One member's part of a session's recap, which the whole table can read."""

    session = models.ForeignKey(GameSession, models.RESTRICT, related_name="+")
    author = models.ForeignKey(Membership, models.RESTRICT, related_name="+")
    text = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["session", "author"],
                name="one_session_note_each",
                violation_error_message="New notes have been written there since.",
            )
        ]

    def __str__(self) -> str:
        return "A note on the session"


class ClaimKind(models.TextChoices):
    COINS = "coins"
    VALUABLE = "valuable"
    KILL = "kill"


class Verdict(models.TextChoices):
    WAITING = "waiting"
    ACCEPTED = "accepted"
    REJECTED = "rejected"


class Claim(CampaignRow):
    """Treasure or a kill that someone has logged. Once accepted, it counts towards the award."""

    TRANSIENT_FIELDS = frozenset({"logged_value"})

    session = models.ForeignKey(GameSession, models.RESTRICT, related_name="+")
    # Whose purse its coins go to, since a split party has two.
    party = models.ForeignKey(Party, models.RESTRICT, related_name="+")
    logged_by = models.ForeignKey(Membership, models.RESTRICT, related_name="+")
    kind = models.CharField(max_length=10, choices=ClaimKind)
    verdict = models.CharField(max_length=10, choices=Verdict, default=Verdict.WAITING)
    name = models.CharField(max_length=NAME_LIMIT)

    # Null until the Referee names it.
    value = models.DecimalField(max_digits=11, decimal_places=2, null=True)
    # What it was before the Referee corrected it, which a duplicate would still say.
    logged_value = models.DecimalField(max_digits=11, decimal_places=2, null=True)
    # Players are not to learn the value, or any sum that holds it.
    value_hidden = models.BooleanField("hidden value", default=False)
    # Coins go to their finder, or with none to the purse. `paid` is how many have gone.
    finder = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    paid = models.DecimalField(max_digits=11, decimal_places=2, default=Decimal(0))
    item = models.ForeignKey(Item, models.SET_NULL, null=True, related_name="+")
    # A valuable has been handed over and not taken back, though it may since have been sold.
    delivered = models.BooleanField(default=False)

    count = models.PositiveIntegerField(default=1)
    # In percent for each monster, and null until the Referee names it.
    exp_bonus = models.PositiveSmallIntegerField("EXP bonus", null=True)
    # A fight logs each kill by itself, so that each can be undone. Pages show them together.
    from_fight = models.BooleanField(default=False)

    class Meta:
        verbose_name = "find"

    def __str__(self) -> str:
        return f"{self.name} ×{self.count}" if self.count != 1 else self.name

    @property
    def is_kill(self) -> bool:
        return self.kind == ClaimKind.KILL

    @property
    def is_accepted(self) -> bool:
        return self.verdict == Verdict.ACCEPTED

    @property
    def is_waiting(self) -> bool:
        return self.verdict == Verdict.WAITING


class Receipt(CharacterInSession):
    """What an approved session did for one character. The absent get one too."""

    # As on the session.
    award_order = models.PositiveIntegerField()
    present = models.BooleanField("attendance")
    # The character's, when the session was approved.
    status = models.CharField(max_length=10, choices=Status)
    exp_before = models.PositiveBigIntegerField("EXP before")
    exp_after = models.PositiveBigIntegerField("EXP after")
    bank_before = models.PositiveBigIntegerField("banked EXP before")
    bank_after = models.PositiveBigIntegerField("banked EXP after")

    class Meta:
        indexes = [models.Index(fields=["character", "award_order"], name="receipts_in_order")]
        constraints = [
            models.UniqueConstraint(
                fields=["character", "session_number"],
                name="one_receipt_each",
                violation_error_message="That session's award has been worked out afresh since.",
            )
        ]

    def __str__(self) -> str:
        return f"A receipt for session {self.session_number}"
