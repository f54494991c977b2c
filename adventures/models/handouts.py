from django.db import models

from campaigns.models import CampaignRow, Membership, PictureField
from campaigns.models.base import Prepared
from rules.models.rows import NAME_LIMIT


class Handout(Prepared):
    """A picture, a passage or both. It is the Referee's secret from all who have no `Showing`."""

    title = models.CharField(max_length=NAME_LIMIT)
    text = models.TextField(blank=True)
    picture = PictureField()
    width = models.PositiveSmallIntegerField(default=0)
    height = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return self.title


class Showing(CampaignRow):
    """One member has been shown a handout. It heads their pages until they put it away."""

    IGNORED_BY_UNDO = frozenset({"put_away"})

    handout = models.ForeignKey(Handout, models.CASCADE, related_name="+", db_index=False)
    member = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    put_away = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["handout", "member"],
                name="a_handout_is_shown_once",
                violation_error_message="That has been shown to them again since.",
            )
        ]

    def __str__(self) -> str:
        return "the players who were shown it"
