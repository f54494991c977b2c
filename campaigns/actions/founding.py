from dataclasses import dataclass

from django.db import transaction

from accounts.models import User
from campaigns.models import Campaign, EntryKind, Membership, Role
from campaigns.seat import Seat
from campaigns.write import MemberAction, Outcome, Write, perform


@dataclass(frozen=True)
class Found(MemberAction):
    kind = EntryKind.CAMPAIGN
    undoable = False
    needs_seat = False

    def run(self, write: Write) -> Outcome:
        write.create(write.member)
        return Outcome(f"{write.member} started {write.campaign}.")


@transaction.atomic
def start_campaign(user: User, name: str) -> Seat:
    """A new campaign, and its first Referee's seat."""
    campaign = Campaign.objects.create(name=name)
    referee = Membership(user=user, name=user.username, role=Role.REFEREE)
    return perform(Seat(campaign, referee), Found()).seat
