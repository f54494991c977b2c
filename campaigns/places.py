"""The campaigns that one person has a place in."""

from django.db.models import QuerySet

from accounts.models import User
from campaigns.models import Membership, Role
from rules.engine.refusal import Refusal

MOST_CAMPAIGNS = 50
MOST_DELETED = 100


def places_of(user_id: int) -> QuerySet[Membership]:
    """Memberships with their campaigns, newest first. Deleted campaigns are among them."""
    held = Membership.objects.filter(user_id=user_id, active=True)
    return held.select_related("campaign").defer("campaign__stamps").order_by("-id")


def lock_account(user_id: int) -> None:
    """Makes one person's requests take turns. Take this lock before any campaign's."""
    list(User.objects.select_for_update(no_key=True).filter(pk=user_id).values("pk"))


def check_room_for_another(user_id: int, *, besides: int = 0) -> None:
    others = places_of(user_id).filter(campaign__deleted_at=None).exclude(campaign_id=besides)
    if others.count() >= MOST_CAMPAIGNS:
        raise Refusal(
            f"One person can be in {MOST_CAMPAIGNS} campaigns. Leave or delete one to make room."
        )


def check_few_deleted(user_id: int) -> None:
    """A deleted campaign is kept for a time, so deleting must not make room without end."""
    deleted = places_of(user_id).filter(role=Role.REFEREE, campaign__deleted_at__isnull=False)
    if deleted.count() >= MOST_DELETED:
        raise Refusal(
            f"You have {MOST_DELETED} deleted campaigns waiting to be erased. "
            "Bring one back, or wait until the oldest has gone."
        )
