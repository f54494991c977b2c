from collections.abc import Iterable

from django.db import models

from campaigns import topics
from campaigns.models.base import CampaignRow


class Invite(CampaignRow):
    """A campaign's open invitation. Its token is kept nowhere: see `campaigns.invites`."""

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"],
                name="one_invite_each",
                violation_error_message="There is a newer invite link. Revoke that one first.",
            )
        ]

    def __str__(self) -> str:
        return "The invite link"

    def topics(self) -> Iterable[str]:
        return [topics.REFEREE]
