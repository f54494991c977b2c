"""Each setting is changed on its own, so a stale page cannot put another one back."""

from dataclasses import dataclass

from campaigns.models import EntryKind
from campaigns.names import checked_name
from campaigns.switches import SWITCH_BY_KEY
from campaigns.write import Action, Offer, Outcome, RefusalWithOffer, Write
from rules.engine.refusal import Refusal


@dataclass(frozen=True)
class SetSwitch(Action):
    kind = EntryKind.CAMPAIGN
    key: str
    on: bool

    def run(self, write: Write) -> Outcome:
        switch = SWITCH_BY_KEY.get(self.key)
        if switch is None:
            raise Refusal("There is no such setting.")
        write.set(write.campaign, **{self.key: self.on})
        return Outcome(f"{switch.title}: {switch.other if self.on else switch.default}")


@dataclass(frozen=True)
class RenameCampaign(Action):
    kind = EntryKind.CAMPAIGN
    name: str
    # The name that the Referee was looking at; None replaces whatever it is.
    seen: str | None = None

    def run(self, write: Write) -> Outcome:
        old, name = write.campaign.name, checked_name(self.name)
        if name == old:
            raise Refusal(f"The campaign is already called {name}.", "name")
        if self.seen not in (None, old):
            message = f"Another Referee has just renamed it {old}."
            raise RefusalWithOffer(message, Offer("Use mine instead", "seen", old), field="name")
        write.set(write.campaign, name=name)
        return Outcome(f"{old} is now called {name}.")
