"""The steps of making a character that are settled before its name is."""

from dataclasses import dataclass

from campaigns.models import EntryKind
from campaigns.write import MemberAction, Outcome, Write
from characters.creation.drafts import describe_step, empty, stored_draft_of, with_next_step
from characters.creation.enrolment import why_no_more
from characters.models import CharacterDraft
from rules.engine.drafting import Step
from rules.engine.origins import KINDS
from rules.engine.refusal import Refusal


@dataclass(frozen=True)
class RollStep(MemberAction):
    kind = EntryKind.CHARACTER
    step: Step

    def run(self, write: Write) -> Outcome:
        draft = _draft_at(write, self.step)
        write.set(draft, rolls=with_next_step(write, draft))
        result = describe_step(draft.as_rule(), Step(self.step), write.house_rules)
        return Outcome(f"{write.member} rolled for a new character. {result}.")


@dataclass(frozen=True)
class ChooseKind(MemberAction):
    kind = EntryKind.CHARACTER
    chosen: str

    def run(self, write: Write) -> Outcome:
        draft = _draft_at(write, Step.KIND)
        if not (write.campaign.choose_kind or write.is_referee):
            raise Refusal("In this campaign Kind is rolled, not chosen. Roll the d20.")
        if self.chosen not in KINDS:
            raise Refusal("Choose Human, Halfling, Dwarf or Elf.")
        write.set(draft, chosen_kind=self.chosen)
        return Outcome(f"{write.member} chose a new character's Kind: {self.chosen.title()}.")


@dataclass(frozen=True)
class StartOver(MemberAction):
    kind = EntryKind.CHARACTER

    def run(self, write: Write) -> Outcome:
        draft = stored_draft_of(write, write.member.id)
        if not draft.rolls:
            raise Refusal("Nothing is rolled yet, so there is nothing to start over.")
        scores = describe_step(draft.as_rule(), Step.STATISTICS, write.house_rules)
        empty(write, draft, restarts=draft.restarts + 1)
        return Outcome(
            f"{write.member} started a character over (restart {draft.restarts}).",
            [f"Put aside: {scores}"],
        )


def _draft_at(write: Write, step: Step) -> CharacterDraft:
    if reason := why_no_more(write):
        raise Refusal(reason)
    draft = stored_draft_of(write, write.member.id)
    if draft.as_rule().next_step != step:
        raise Refusal("That step is not the next one. Reload the page to see where you are.")
    return draft
