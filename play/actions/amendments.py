"""Amending or withdrawing an approved award."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.models import EntryKind
from campaigns.names import checked_line
from campaigns.write import Action, Outcome, Write
from play.models import Claim, GameSession, Receipt, Stage
from play.sessions.amendments import Amendment, Plan, plan_amendment
from play.sessions.awards import move_balance, receipt_values, seal
from play.sessions.claims import described
from play.sessions.current import session_numbered
from play.sessions.loot import log_claim
from play.sessions.valuables import match_item
from rules.engine.refusal import Refusal


@dataclass(frozen=True)
class AmendSession(Action):
    """Coins stay as they were shared. `seen` is the version of the preview, where there was one."""

    kind = EntryKind.EXP
    number: int
    amendment: Amendment
    reason: str = ""
    seen: str | None = None

    def run(self, write: Write) -> Outcome:
        session = session_numbered(write, self.number)
        plan = plan_amendment(write, session, self.amendment)
        if self.seen not in (None, plan.version):
            raise Refusal("EXP has changed since this preview was made. Preview it again.")
        reason = checked_line(self.reason, "reason")
        text = _headline(session, plan.session) + (f" Reason: {reason}" if reason else "")
        details = [*_amend_claims(write, session, plan), *_amend_receipts(write, plan)]
        sums = ("stage", "treasure", "bonus_percent", "attended")
        write.set(session, **{name: getattr(plan.session, name) for name in sums})
        if not write.changes:
            raise Refusal("That changes nothing. Edit a value, a kill or a character first.")
        seal(write, plan.later[-1] if plan.later else None)
        seal(write, session)
        return Outcome(text, details)


def _headline(old: GameSession, new: GameSession) -> str:
    if new.stage == Stage.WITHDRAWN and old.stage != new.stage:
        return f"Withdrew the award for session {old.number}."
    verb = "Amended" if old.stage == new.stage else "Restored"
    was = f", in place of {old.haul.total:,}" if old.haul.total != new.haul.total else ""
    return f"{verb} session {old.number}'s award: {new.haul} EXP{was}."


def _amend_claims(write: Write, session: GameSession, plan: Plan) -> Iterator[str]:
    for amended in plan.claims:
        if amended.pk is None:
            yield f"Added {described(log_claim(write, session, amended))}"
            continue
        claim = write.get(Claim, amended.id)
        before, old_value = described(claim), claim.value
        write.set(claim, value=amended.value, count=amended.count, exp_bonus=amended.exp_bonus)
        if claim.value != old_value:
            match_item(write, claim, "price")
        if described(claim) != before:
            yield f"{before} is now {described(claim)}"


def _amend_receipts(write: Write, plan: Plan) -> Iterator[str]:
    reworked = [each for consequence in plan.consequences for each in consequence.receipts]
    for amended, _, _ in reworked:
        if amended.pk is None:
            write.create(amended)
    with write.batch():
        for amended, _, passage in reworked:
            marks = {"present": amended.present, "adjustment": amended.adjustment}
            write.set(write.get(Receipt, amended.id), **marks, **receipt_values(passage))
    with write.batch():
        for each in plan.consequences:
            move_balance(write, each.character, each.new)
    for each in plan.consequences:
        if each.old.exp != each.new.exp:
            yield f"{each.character} goes from {each.old.exp:,} to {each.new.exp:,} EXP"
