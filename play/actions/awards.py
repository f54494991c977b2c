"""Approving a session's award: the one action that turns treasure into EXP."""

from dataclasses import dataclass
from decimal import Decimal

from django.db.models import F, Sum

from campaigns.models import EntryKind
from campaigns.write import Action, Offer, Outcome, RefusalWithOffer, Write
from characters.models import Character, Item
from play.models import GameSession, Receipt, Stage, Verdict
from play.sessions.awards import Reckoning, Share, move_balance, proposed, receipt_values, seal
from play.sessions.claims import claims_of, described
from play.sessions.current import open_session, session_before
from play.sessions.loot import fold_kills
from play.sessions.valuables import match_item
from rules.engine.amending import Passage
from rules.engine.gear import Category
from rules.engine.money import NO_GOLD
from rules.engine.refusal import Refusal
from rules.engine.wording import listed


@dataclass(frozen=True)
class ApproveSession(Action):
    """`seen` is the version of the sum that the Referee was shown, where there was a page."""

    kind = EntryKind.EXP
    seen: str | None = None
    # The ids of waiting claims that the Referee has agreed to reject.
    rejecting: tuple[int, ...] = ()

    def run(self, write: Write) -> Outcome:
        session = _ended_session(write)
        reckoning = proposed(write, session)
        self._require_unchanged(reckoning)
        rejected = self._reject_waiting(write, session)
        _reveal_values(write, session)
        fold_kills(write, session)
        _pay(write, session, reckoning)
        write.set(write.campaign, open_session_number=None)
        seal(write, session_before(write, session))
        seal(write, session)
        levelled = [str(s.character) for s in reckoning.shares if s.award and s.award.levels_earned]
        levels = f" {listed(levelled)} earned a level." if levelled else ""
        return Outcome(
            f"Approved session {session.number}: {reckoning.haul} EXP.{levels}",
            [*map(str, reckoning.shares), *rejected],
        )

    def _require_unchanged(self, reckoning: Reckoning) -> None:
        if self.seen not in (None, reckoning.version):
            raise RefusalWithOffer(
                "The sum has changed since you saw it, so nothing was approved. It is now:",
                Offer("Approve this sum", "seen", reckoning.version),
                quote="\n".join(map(str, [reckoning.haul, *reckoning.shares])),
            )

    def _reject_waiting(self, write: Write, session: GameSession) -> list[str]:
        waiting = [claim for claim in claims_of(write, session) if claim.is_waiting]
        if any(claim.id not in self.rejecting for claim in waiting):
            raise RefusalWithOffer(
                "These are still waiting, and would not count. Accept or reject them first.",
                Offer("Reject them and approve", "rejecting", ",".join(str(c.id) for c in waiting)),
                quote="\n".join(map(described, waiting)),
            )
        for claim in waiting:
            write.set(claim, verdict=Verdict.REJECTED)
        return [f"Rejected {described(claim)}" for claim in waiting]


def _ended_session(write: Write) -> GameSession:
    session = open_session(write)
    if session is None:
        raise Refusal("No session is waiting for approval. It may have been approved already.")
    if session.stage != Stage.ENDED:
        raise Refusal(f"{session} is still in play. End it first, to see the sum.")
    return session


def _reveal_values(write: Write, session: GameSession) -> None:
    for claim in claims_of(write, session):
        if claim.value_hidden and claim.is_accepted:
            write.set(claim, value_hidden=False)
            match_item(write, claim, "value_hidden")


def _pay(write: Write, session: GameSession, reckoning: Reckoning) -> None:
    haul, house_rules = reckoning.haul, write.house_rules
    write.set(
        session,
        stage=Stage.APPROVED,
        treasure=haul.treasure,
        bonus_percent=haul.bonus_percent,
        attended=haul.present,
        divide_exp=house_rules.divide_exp,
        bank_exp=house_rules.bank_exp,
        wealth=_wealth(write),
    )
    for share in reckoning.shares:
        write.create(_receipt(session, share))
    with write.batch():
        for share in reckoning.shares:
            move_balance(write, share.character, share.after)


def _receipt(session: GameSession, share: Share) -> Receipt:
    return Receipt(
        session_id=session.id,
        session_number=session.number,
        character_id=share.character.id,
        status=share.character.status,
        present=share.present,
        adjustment=share.adjustment,
        **receipt_values(Passage(share.before, share.after)),
    )


def _wealth(write: Write) -> Decimal:
    """The purse, the living characters' gold, and unsold treasure whose value is known."""
    living = [each for each in write.rows(Character) if each.in_play]
    valuables = Item.objects.filter(
        campaign_id=write.campaign.id, category=Category.TREASURE, value_hidden=False
    ).exclude(owner_id__in=[each.id for each in write.rows(Character) if not each.in_play])
    worth: Decimal | None = valuables.aggregate(gp=Sum(F("price") * F("count") / F("bundle")))["gp"]
    total = write.campaign.purse + sum(each.gold for each in living) + (worth or NO_GOLD)
    return round(total, 2)
