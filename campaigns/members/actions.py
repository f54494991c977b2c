from django.db import transaction

from accounts.models import User, lock_account
from campaigns.members import queries
from campaigns.models import EntryKind, Invite, Membership, Role
from campaigns.names import checked_name
from campaigns.scope import CampaignScope, Forbidden, scope_for
from campaigns.write import Action, MemberAction, Outcome, Write, perform
from rules.engine.refusal import Refusal

REVOKED = "This invite no longer works. Ask the Referee for a new link."
REMOVED = "A Referee removed you from this campaign, and only a Referee can let you back in."


class SetRole(Action):
    kind = EntryKind.CAMPAIGN
    member_id: int
    role: Role

    def run(self, write: Write) -> Outcome:
        member = queries.present_member(write, self.member_id)
        title = "a Referee" if self.role == Role.REFEREE else "a player"
        if member.role == self.role:
            raise Refusal(f"{member} is already {title}.")
        write.set(member, role=self.role)
        return Outcome(f"{member} is now {title}.")


class HandOverCampaign(Action):
    kind = EntryKind.CAMPAIGN
    member_id: int

    def run(self, write: Write) -> Outcome:
        heir = queries.present_member(write, self.member_id)
        if heir is write.member:
            raise Refusal("Choose someone else to hand the campaign to.")
        write.set(heir, role=Role.REFEREE)
        write.set(write.member, role=Role.PLAYER)
        return Outcome(f"{write.member} handed the campaign to {heir}, and is now a player.")


class RemoveMember(Action):
    kind = EntryKind.CAMPAIGN
    member_id: int
    # Otherwise they could use the link that they have, under another account.
    renew_invite: bool = True

    def run(self, write: Write) -> Outcome:
        member = queries.present_member(write, self.member_id)
        if member is write.member:
            raise Refusal("To go yourself, choose “Leave the campaign”.")
        write.set(member, active=False, removed=True)
        renewing = self.renew_invite and queries.open_invite(write)
        aside = RenewInvite().run(write).text if renewing else ""
        return Outcome(f"{member} was removed from the campaign.", referee_text=aside)


class LetBackIn(Action):
    kind = EntryKind.CAMPAIGN
    member_id: int

    def run(self, write: Write) -> Outcome:
        member = write.get(Membership, self.member_id)
        if not (member.removed and member.user_id):
            raise Refusal(f"{member} is not waiting to be let back in.")
        readmit(write, member)
        return Outcome(f"{member} was let back in.")


class Leave(MemberAction):
    kind = EntryKind.CAMPAIGN
    # Nobody is put back into a campaign that they chose to leave.
    undoable = False

    def run(self, write: Write) -> Outcome:
        write.set(write.member, active=False)
        return Outcome(f"{write.member} left {write.campaign}.")


class GoBy(MemberAction):
    kind = EntryKind.CAMPAIGN
    name: str

    def run(self, write: Write) -> Outcome:
        old, name = write.member.name, checked_name(self.name)
        if name == old:
            raise Refusal(f"You already go by {name}.", "name")
        if queries.is_taken(write, name, write.member):
            raise Refusal(f"Someone here already goes by {name}. Add an initial, say.", "name")
        write.set(write.member, name=name)
        return Outcome(f"{old} now goes by {name}.")


class RenewInvite(Action):
    kind = EntryKind.CAMPAIGN

    def run(self, write: Write) -> Outcome:
        old = queries.open_invite(write)
        if old:
            write.remove(old)
        write.create(Invite())
        ending = " The old one no longer works." if old else ""
        return Outcome(f"Made a new invite link.{ending}", secret=True)


class RevokeInvite(Action):
    kind = EntryKind.CAMPAIGN

    def run(self, write: Write) -> Outcome:
        invite = queries.open_invite(write)
        if invite is None:
            raise Refusal("The invite link has already been revoked.")
        write.remove(invite)
        return Outcome("Revoked the invite link.", secret=True)


class Join(Action):
    kind = EntryKind.CAMPAIGN
    undoable = False
    members_only = False
    invite_id: int

    def authorise(self, write: Write) -> None:
        if write.campaign.deleted_at or not write.find(Invite, self.invite_id):
            raise Forbidden(REVOKED)
        if write.member.removed:
            raise Forbidden(REMOVED)

    def run(self, write: Write) -> Outcome:
        member = write.member
        if write.is_member:
            raise Refusal(f"You are already in {write.campaign}.")
        if member.pk is not None:
            readmit(write, member)
            return Outcome(f"{member} came back to {write.campaign}.")
        queries.check_room_for_newcomer(write)
        queries.check_room_for(write, member)
        member.name = queries.free_name(write, member)
        write.create(member)
        return Outcome(f"{member} joined {write.campaign}.")


def readmit(write: Write, member: Membership) -> None:
    """Whatever they were before, someone who comes back is a player."""
    queries.check_room_for(write, member)
    name = queries.free_name(write, member)
    write.set(member, active=True, removed=False, role=Role.PLAYER, name=name)


@transaction.atomic
def join(user: User, invite: Invite) -> CampaignScope:
    """The user's scope in the invite's campaign. Asking twice joins once."""
    lock_account(user.pk)
    place = queries.place_in(user.pk, invite.campaign_id)
    if place and place.active:
        return scope_for(user.pk, invite.campaign_id)
    newcomer = Membership(user=user, name=user.username)
    return perform(CampaignScope(invite.campaign, newcomer), Join(invite.id)).scope


# An imported campaign's members arrive as places with no account. Their people take them over.


class TakeOverPlace(MemberAction):
    """Swaps the membership that someone got by joining for their imported one."""

    kind = EntryKind.CAMPAIGN
    undoable = False
    member_id: int

    def authorise(self, write: Write) -> None:
        if not queries.may_take_over(write):
            raise Forbidden("You have your place. If it is the wrong one, ask the Referee.")
        if write.get(Membership, self.member_id).is_referee:
            raise Forbidden("A Referee's place cannot be taken over. Ask the Referee.")

    def run(self, write: Write) -> Outcome:
        newcomer, place = write.member, write.get(Membership, self.member_id)
        if place not in queries.vacant_places(write):
            raise Refusal(f"{place}'s place is not free. If it is yours, ask the Referee.")
        user_id, old_name = newcomer.user_id, place.name
        write.set(newcomer, user_id=None, active=False)
        write.set(place, user_id=user_id, name=queries.free_name(write, place))
        write.member = place
        return Outcome(f"{newcomer} took over the place of {old_name}.")


class SayNew(MemberAction):
    kind = EntryKind.CAMPAIGN

    def authorise(self, write: Write) -> None:
        if not queries.may_take_over(write):
            raise Forbidden("You have your place already.")

    def run(self, write: Write) -> Outcome:
        if not queries.places_on_offer(write):
            raise Refusal("No place is waiting for you to take it over.")
        write.set(write.member, is_new=True)
        return Outcome(f"{write.member} is new to {write.campaign}.")


class ClosePlace(Action):
    """For someone who is not coming back. The place is treated as if they had left."""

    kind = EntryKind.CAMPAIGN
    member_id: int

    def run(self, write: Write) -> Outcome:
        place = write.get(Membership, self.member_id)
        if place not in queries.vacant_places(write):
            raise Refusal(f"{place}'s place is not waiting to be taken over.")
        write.set(place, active=False, imported=False)
        return Outcome(f"{place}'s place is closed. Its characters and log entries stay.")


class FreePlace(Action):
    """Frees a place taken over by mistake. The taker keeps their own characters, in a new one."""

    kind = EntryKind.CAMPAIGN
    undoable = False
    member_id: int

    def run(self, write: Write) -> Outcome:
        place = write.get(Membership, self.member_id)
        if not queries.is_taken_over(place):
            raise Refusal(f"Nobody has taken over {place}'s place.")
        user = User.objects.get(pk=place.user_id or 0)
        moved = Membership(
            user=user, name=user.username, active=place.active, removed=place.removed
        )
        write.set(place, user_id=None, active=True, removed=False, role=Role.PLAYER)
        moved.name = queries.free_name(write, moved)
        write.create(moved)
        return Outcome(f"{place}'s place was taken back from {moved}, and can be taken over again.")


class OpenPlace(Action):
    """Makes an absent co-Referee's place a player's, so that it can be taken over."""

    kind = EntryKind.CAMPAIGN
    undoable = False
    member_id: int

    def run(self, write: Write) -> Outcome:
        place = write.get(Membership, self.member_id)
        if not (place in queries.vacant_places(write) and place.is_referee):
            raise Refusal(f"{place}'s is not an unclaimed Referee's place.")
        write.set(place, role=Role.PLAYER)
        return Outcome(f"{place}'s place can now be taken over, as a player's.")
