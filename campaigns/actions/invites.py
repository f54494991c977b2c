from dataclasses import dataclass

from campaigns.invites import open_invite
from campaigns.models import EntryKind, Invite
from campaigns.write import Action, Outcome, Write
from rules.engine.refusal import Refusal


@dataclass(frozen=True)
class RenewInvite(Action):
    kind = EntryKind.CAMPAIGN

    def run(self, write: Write) -> Outcome:
        old = open_invite(write)
        if old:
            write.remove(old)
        write.create(Invite())
        ending = " The old one no longer works." if old else ""
        return Outcome(f"Made a new invite link.{ending}", secret=True)


@dataclass(frozen=True)
class RevokeInvite(Action):
    kind = EntryKind.CAMPAIGN

    def run(self, write: Write) -> Outcome:
        invite = open_invite(write)
        if invite is None:
            raise Refusal("The invite link has already been revoked.")
        write.remove(invite)
        return Outcome("Revoked the invite link.", secret=True)
