from dataclasses import dataclass

from django.db import transaction

from accounts.models import User
from campaigns.members import check_room_for, check_room_for_newcomer, free_name
from campaigns.models import EntryKind, Invite, Membership, Role
from campaigns.places import lock_account, place_in
from campaigns.seat import Forbidden, Seat, seat_for
from campaigns.write import Action, Outcome, Write, perform
from rules.engine.refusal import Refusal

REVOKED = "This invite no longer works. Ask the Referee for a new link."
REMOVED = "A Referee removed you from this campaign, and only a Referee can let you back in."


@dataclass(frozen=True)
class Join(Action):
    kind = EntryKind.CAMPAIGN
    undoable = False
    needs_seat = False
    invite_id: int

    def authorise(self, write: Write) -> None:
        if write.campaign.deleted_at or not write.find(Invite, self.invite_id):
            raise Forbidden(REVOKED)
        if write.member.removed:
            raise Forbidden(REMOVED)

    def run(self, write: Write) -> Outcome:
        member = write.member
        if write.is_seated:
            raise Refusal(f"You are already in {write.campaign}.")
        if member.pk is not None:
            seat_again(write, member)
            return Outcome(f"{member} came back to {write.campaign}.")
        check_room_for_newcomer(write)
        check_room_for(write, member)
        member.name = free_name(write, member)
        write.create(member)
        return Outcome(f"{member} joined {write.campaign}.")


def seat_again(write: Write, member: Membership) -> None:
    """Whatever they were before, someone who comes back is a player."""
    check_room_for(write, member)
    name = free_name(write, member)
    write.set(member, active=True, removed=False, role=Role.PLAYER, name=name)


@transaction.atomic
def join(user: User, invite: Invite) -> Seat:
    """The user's seat in the invite's campaign. Asking twice joins once."""
    lock_account(user.pk)
    place = place_in(user.pk, invite.campaign_id)
    if place and place.active:
        return seat_for(user.pk, invite.campaign_id)
    newcomer = Membership(user=user, name=user.username)
    return perform(Seat(invite.campaign, newcomer), Join(invite.id)).seat
