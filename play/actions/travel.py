"""Leaving town and the mounts, and coming back to them."""

from dataclasses import dataclass

from campaigns.models import EntryKind
from campaigns.write import Action, Outcome, Write


@dataclass(frozen=True)
class SetAwayFromTown(Action):
    kind = EntryKind.CAMPAIGN
    away: bool

    def run(self, write: Write) -> Outcome:
        write.set(write.campaign, away_from_town=self.away)
        if self.away:
            return Outcome("The party is away from town: no shop, blacksmith or stashes.")
        return Outcome("The party is in town. The shop, the blacksmith and the stashes are open.")


@dataclass(frozen=True)
class SetMountsLeftBehind(Action):
    kind = EntryKind.CAMPAIGN
    left: bool

    def run(self, write: Write) -> Outcome:
        write.set(write.campaign, mounts_left_behind=self.left)
        if self.left:
            return Outcome("The mounts were left behind, with all that they carry.")
        return Outcome("The mounts are with the party.")
