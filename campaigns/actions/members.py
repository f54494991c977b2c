from dataclasses import dataclass

from campaigns.actions.invites import RenewInvite
from campaigns.actions.joining import seat_again
from campaigns.invites import open_invite
from campaigns.members import is_taken, present_member
from campaigns.models import EntryKind, Membership, Role
from campaigns.names import checked_name
from campaigns.write import Action, MemberAction, Outcome, Write
from rules.engine.refusal import Refusal


@dataclass(frozen=True)
class SetRole(Action):
    kind = EntryKind.CAMPAIGN
    member_id: int
    role: Role

    def run(self, write: Write) -> Outcome:
        member = present_member(write, self.member_id)
        title = "a Referee" if self.role == Role.REFEREE else "a player"
        if member.role == self.role:
            raise Refusal(f"{member} is already {title}.")
        write.set(member, role=self.role)
        return Outcome(f"{member} is now {title}.")


@dataclass(frozen=True)
class HandOverCampaign(Action):
    kind = EntryKind.CAMPAIGN
    member_id: int

    def run(self, write: Write) -> Outcome:
        heir = present_member(write, self.member_id)
        if heir is write.member:
            raise Refusal("Choose someone else to hand the campaign to.")
        write.set(heir, role=Role.REFEREE)
        write.set(write.member, role=Role.PLAYER)
        return Outcome(f"{write.member} handed the campaign to {heir}, and is now a player.")


@dataclass(frozen=True)
class RemoveMember(Action):
    kind = EntryKind.CAMPAIGN
    member_id: int
    # Otherwise they could use the link that they have, under another account.
    renew_invite: bool = True

    def run(self, write: Write) -> Outcome:
        member = present_member(write, self.member_id)
        if member is write.member:
            raise Refusal("To go yourself, choose “Leave the campaign”.")
        write.set(member, active=False, removed=True)
        renewing = self.renew_invite and open_invite(write)
        aside = RenewInvite().run(write).text if renewing else ""
        return Outcome(f"{member} was removed from the campaign.", referee_text=aside)


@dataclass(frozen=True)
class LetBackIn(Action):
    kind = EntryKind.CAMPAIGN
    member_id: int

    def run(self, write: Write) -> Outcome:
        member = write.get(Membership, self.member_id)
        if not (member.removed and member.user_id):
            raise Refusal(f"{member} is not waiting to be let back in.")
        seat_again(write, member)
        return Outcome(f"{member} was let back in.")


@dataclass(frozen=True)
class Leave(MemberAction):
    kind = EntryKind.CAMPAIGN
    # Nobody is put back into a campaign that they chose to leave.
    undoable = False

    def run(self, write: Write) -> Outcome:
        write.set(write.member, active=False)
        return Outcome(f"{write.member} left {write.campaign}.")


@dataclass(frozen=True)
class GoBy(MemberAction):
    kind = EntryKind.CAMPAIGN
    name: str

    def run(self, write: Write) -> Outcome:
        old, name = write.member.name, checked_name(self.name)
        if name == old:
            raise Refusal(f"You already go by {name}.", "name")
        if is_taken(write, name, write.member):
            raise Refusal(f"Someone here already goes by {name}. Add an initial, say.", "name")
        write.set(write.member, name=name)
        return Outcome(f"{old} now goes by {name}.")
