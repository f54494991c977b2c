"""Sharing out the party's purse."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from campaigns.models import EntryKind
from campaigns.write import Action, Outcome, Write
from characters.actions.players import FULL_SHARE
from characters.models import Character
from characters.sheets import party
from play.sessions.claims import gold
from play.sessions.current import present
from play.sessions.limits import checked_gold
from rules.engine.money import NO_GOLD
from rules.engine.refusal import Refusal
from rules.engine.sharing import share_by_weight
from rules.engine.wording import listed


@dataclass(frozen=True)
class ShareEvenly(Action):
    """By default, the whole purse among those present. A hireling takes their own share."""

    kind = EntryKind.GOLD
    amount: Decimal | None = None
    character_ids: tuple[int, ...] | None = None

    def run(self, write: Write) -> Outcome:
        purse = write.campaign.purse
        if not purse:
            raise Refusal("The purse is empty. Coins go into it when they are accepted.")
        amount = purse if self.amount is None else checked_gold(self.amount, "amount")
        _require_in_purse(write, amount, "amount")
        chosen = self.character_ids
        sharers = present(write) if chosen is None else _sharers(write, chosen)
        weights = [each.coin_share if each.hireling else FULL_SHARE for each in sharers]
        parts = share_by_weight(amount, weights)
        if not any(parts):
            raise Refusal(f"{gold(amount)} is too little to share {len(sharers)} ways.", "amount")
        return _pay(write, sharers, parts)


@dataclass(frozen=True)
class ShareByAmounts(Action):
    kind = EntryKind.GOLD
    # Pairs of a character's id and what they get.
    amounts: tuple[tuple[int, Decimal], ...]

    def run(self, write: Write) -> Outcome:
        amounts = dict(self.amounts)
        sharers = _sharers(write, list(amounts))
        parts = [checked_gold(amounts[c.id], f"gold-{c.id}", may_be_zero=True) for c in sharers]
        if not any(parts):
            raise Refusal("Type an amount for at least one character.")
        _require_in_purse(write, sum(parts, NO_GOLD))
        return _pay(write, sharers, parts)


def _sharers(write: Write, character_ids: Sequence[int]) -> list[Character]:
    sharers = [each for each in party(write) if each.id in character_ids]
    if len(sharers) != len(set(character_ids)):
        raise Refusal("Only the party's active characters can take a share.")
    return sharers


def _require_in_purse(write: Write, amount: Decimal, field: str | None = None) -> None:
    if amount > write.campaign.purse:
        holds = gold(write.campaign.purse)
        raise Refusal(f"That comes to {gold(amount)}, and the purse holds {holds}.", field)


def _pay(write: Write, sharers: Sequence[Character], parts: Sequence[Decimal]) -> Outcome:
    total = sum(parts, NO_GOLD)
    write.add(write.campaign, purse=-total)
    paid = [(each, part) for each, part in zip(sharers, parts, strict=True) if part]
    with write.batch():
        for character, part in paid:
            write.add(character, gold=part)
    if len({part for _, part in paid}) == 1 and len(paid) > 1:
        how = f"{gold(paid[0][1])} each"
    else:
        how = listed([f"{gold(part)} to {character}" for character, part in paid])
    left = f" {gold(write.campaign.purse)} stays in it." if write.campaign.purse else ""
    return Outcome(
        f"Shared {gold(total)} from the purse: {how}.{left}",
        [f"{each} got {gold(part)}, and has {gold(each.gold)}" for each, part in paid],
    )
