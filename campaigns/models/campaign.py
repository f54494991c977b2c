from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.models.base import CampaignRow, Recorded
from rules.engine.house_rules import HouseRules


class Campaign(Recorded):
    name = models.CharField(max_length=80)
    created_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True, blank=True)
    # Updated by `campaigns.settings.purging`, once it is deleted.
    checked_at = models.DateTimeField(null=True, blank=True)
    longest_gap = models.DurationField(null=True, blank=True)

    # The number of the last entry.
    revision = models.PositiveIntegerField(default=0)
    # See `campaigns.cache.versions`. Secret rows count, so these are shown to no one.
    versions = models.JSONField(default=dict)

    fate_score_for_gold = models.BooleanField(default=False)
    hp_without_die = models.BooleanField("HP without a die", default=False)
    divide_exp = models.BooleanField("divided EXP", default=False)
    bank_exp = models.BooleanField("banked EXP", default=False)
    repair_one_step = models.BooleanField(default=False)

    typed_dice = models.BooleanField(default=True)
    choose_kind = models.BooleanField("choice of Kind", default=True)

    def __str__(self) -> str:
        return self.name

    @property
    def house_rules(self) -> HouseRules:
        return HouseRules(
            fate_score_for_gold=self.fate_score_for_gold,
            hp_without_die=self.hp_without_die,
            divide_exp=self.divide_exp,
            bank_exp=self.bank_exp,
            repair_one_step=self.repair_one_step,
        )


class Role(models.TextChoices):
    REFEREE = "referee"
    PLAYER = "player"


class Membership(CampaignRow):
    """A person's place in a campaign. It outlives their leaving, and their account."""

    # Deleting an account empties `user` without the write path.
    READ_AFRESH = True

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="memberships"
    )
    name = models.CharField(max_length=150)
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    active = models.BooleanField(default=True)
    # Unlike someone who left, they cannot come back by an invite.
    removed = models.BooleanField(default=False)
    # It came from a file, and has no user until someone takes it over.
    imported = models.BooleanField(default=False)
    # They have said that no imported place is theirs.
    is_new = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "campaign"],
                name="one_membership_each",
                violation_error_message="That person already has a place in this campaign.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_referee(self) -> bool:
        return self.role == Role.REFEREE
