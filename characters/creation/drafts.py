"""Keeping a member's unfinished character, one step at a time."""

from typing import Any

from campaigns.seat import Seat
from campaigns.write import Write
from characters.models import CharacterDraft
from rules.engine.drafting import Draft, Step
from rules.engine.house_rules import HouseRules
from rules.engine.wording import listed


def draft_of(seat: Seat, member_id: int) -> CharacterDraft:
    """An empty one, not yet stored, for a member who has never rolled."""
    found = seat.rows(CharacterDraft, author_id=member_id)
    return found[0] if found else CharacterDraft(author_id=member_id)


def stored_draft_of(write: Write, member_id: int) -> CharacterDraft:
    draft = draft_of(write, member_id)
    return draft if draft.pk else write.create(draft)


def with_next_step(write: Write, draft: CharacterDraft) -> dict[str, Any]:
    """The draft's rolls and its next.

    The dice are named after each statistic, then `kind`, `history` and `gold`.
    """
    rolls = dict(draft.rolls)
    for name, sides in draft.as_rule().dice_to_roll.items():
        write.dice.faces(name, sides, name.title())
        rolls[name] = [[die["value"], die["typed"]] for die in write.dice.rolled[-len(sides) :]]
    return rolls


def empty(write: Write, draft: CharacterDraft, *, restarts: int) -> None:
    write.set(draft, rolls={}, chosen_kind="", restarts=restarts, attempt=draft.attempt + 1)


def describe_step(draft: Draft, step: Step, house_rules: HouseRules) -> str:
    if step == Step.STATISTICS:
        return listed([f"{name.title()} {score}" for name, score in draft.rolled_scores.items()])
    if step == Step.GOLD:
        return str(draft.gold(house_rules))
    return f"{step.label}: {(draft.kind if step == Step.KIND else draft.history).title()}"


def origin_of(draft: CharacterDraft) -> list[str]:
    """What the server's dice did not decide."""
    typed = [name for name, dice in draft.rolls.items() if any(by_hand for _, by_hand in dice)]
    in_order = [name for name in (*draft.as_rule().scores, *Step) if name in typed]
    notes = [f"Typed dice for {listed([name.title() for name in in_order])}"] if typed else []
    return notes + ["Kind chosen"] * bool(draft.chosen_kind)
