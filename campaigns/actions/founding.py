from dataclasses import dataclass

from django.db import transaction

from accounts.models import User
from campaigns.models import Campaign, Entry, EntryKind, Invite, Membership, Role
from campaigns.names import checked_name
from campaigns.places import check_few_deleted, check_room_for_another, lock_account
from campaigns.seat import Seat, seat_for
from campaigns.write import IdempotencyKey, MemberAction, Outcome, Write, perform
from database import sql


@dataclass(frozen=True)
class Found(MemberAction):
    kind = EntryKind.CAMPAIGN
    undoable = False
    needs_seat = False

    def run(self, write: Write) -> Outcome:
        write.create(write.member)
        write.create(Invite())
        return Outcome(f"{write.member} started {write.campaign}.")


@transaction.atomic
def start_campaign(user: User, name: str, key: IdempotencyKey | None = None) -> Seat:
    """A new campaign, and its first Referee's seat. A repeated key gives the same one."""
    if earlier := begin_founding(user, key):
        return earlier
    sql.insert(campaign := Campaign(name=checked_name(name)))
    referee = Membership(user=user, name=user.username, role=Role.REFEREE)
    return perform(Seat(campaign, referee), Found(), key=key).seat


def begin_founding(user: User, key: IdempotencyKey | None) -> Seat | None:
    """Locks the account and checks that it has room. Gives the seat that the key already made."""
    lock_account(user.pk)
    if key and (earlier := sql.select_equal(Entry, {"key": key.digests()[0]})):
        return seat_for(user.pk, earlier[0].campaign_id)
    check_room_for_another(user.pk)
    check_few_deleted(user.pk)
    return None
