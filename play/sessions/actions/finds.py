"""Logging treasure and kills, and the Referee's word on them."""

from decimal import Decimal

from campaigns.models import EntryKind
from campaigns.names import checked_line
from campaigns.write import Action, MemberAction, Outcome, Write
from characters.models import Character, Item, Status
from characters.queries import party_of
from play.models import Claim, ClaimKind, GameSession, Verdict
from play.sessions import finds
from play.sessions.queries import (
    described,
    finds_of,
    likely_duplicates,
    require_open_session,
    worth,
)
from rules.engine.money import NO_GOLD
from rules.engine.refusal import Refusal


class LogTreasure(MemberAction):
    """Coins, or else a valuable, whose value a player may leave to the Referee."""

    kind = EntryKind.TREASURE
    value: Decimal | None
    name: str = ""
    coins: bool = True
    finder_id: int | None = None
    value_hidden: bool = False
    size: int | None = 0

    def authorise(self, write: Write) -> None:
        if self.value_hidden:
            write.require_referee()

    def run(self, write: Write) -> Outcome:
        session = require_open_session(write)
        if self.value_hidden and self.coins:
            raise Refusal("Only a valuable's value can be hidden, not coins.", "value_hidden")
        claim = Claim(kind=ClaimKind.COINS if self.coins else ClaimKind.VALUABLE)
        claim.name = _name(claim, self.name)
        if self.value is not None or self.coins or write.is_referee:
            claim.value = _value(self.value)
        claim.finder_id = _finder_id(write, self.finder_id) if self.coins else None
        claim.value_hidden = self.value_hidden
        return _logged(write, finds.log_find(write, session, claim), self.size)


class LogKill(MemberAction):
    """With no bonus given, the campaign's monster of that name supplies it on acceptance."""

    kind = EntryKind.TREASURE
    name: str
    count: int = 1
    exp_bonus: int | None = None

    def run(self, write: Write) -> Outcome:
        session = require_open_session(write)
        claim = Claim(kind=ClaimKind.KILL, count=finds.checked_count(self.count))
        claim.name = _name(claim, self.name)
        claim.exp_bonus = None if self.exp_bonus is None else finds.checked_bonus(self.exp_bonus)
        return _logged(write, finds.log_find(write, session, claim))


class AcceptFind(Action):
    kind = EntryKind.TREASURE
    claim_id: int

    def run(self, write: Write) -> Outcome:
        claim = _open_find(write, self.claim_id)
        if claim.is_accepted:
            raise Refusal(f"{claim} has already been accepted.")
        _accept(write, claim)
        return _outcome(f"Accepted {described(claim)}{_whereabouts(write, claim)}.", claim)


class AcceptAll(Action):
    """Passes over claims that may be duplicates or lack a value, and any made after `up_to_id`."""

    kind = EntryKind.TREASURE
    up_to_id: int | None = None

    def run(self, write: Write) -> Outcome:
        claims = finds_of(write, require_open_session(write))
        waiting = [claim for claim in claims if claim.is_waiting]
        repeats = likely_duplicates(claims)
        seen = [claim for claim in waiting if claim.id <= (self.up_to_id or claim.id)]
        ready = [claim for claim in seen if claim.id not in repeats and _priced(write, claim)]
        if not ready:
            reason = "Each of these may be a duplicate or needs a value. Take them one by one."
            raise Refusal(reason if waiting else "Nothing is waiting.")
        for claim in ready:
            finds.accept_and_deliver(write, claim)
        left = len(waiting) - len(ready)
        text = f"Accepted {described(ready[0]) if len(ready) == 1 else f'{len(ready)} finds'}."
        return Outcome(
            f"{text} {left} left for a closer look." if left else text,
            [described(claim) + _whereabouts(write, claim) for claim in ready],
        )


class CorrectFind(Action):
    """Restates a claim and accepts it. `keep_coins` leaves alone any coins already paid."""

    kind = EntryKind.TREASURE
    claim_id: int
    name: str
    value: Decimal | None = None
    finder_id: int | None = None
    value_hidden: bool = False
    count: int = 1
    exp_bonus: int | None = None
    keep_coins: bool = False

    def run(self, write: Write) -> Outcome:
        claim = _open_find(write, self.claim_id)
        write.set(claim, name=_name(claim, self.name))
        if claim.logged_value is None and self.value != claim.value:
            write.set(claim, logged_value=claim.value)
        if claim.is_kill:
            exp_bonus = None if self.exp_bonus is None else finds.checked_bonus(self.exp_bonus)
            write.set(claim, count=finds.checked_count(self.count), exp_bonus=exp_bonus)
            _require_price(write, claim)
        elif claim.kind == ClaimKind.VALUABLE:
            write.set(claim, value=_value(self.value), value_hidden=self.value_hidden)
            finds.match_item(write, claim)
        else:
            self._correct_coins(write, claim)
        if not claim.is_accepted:
            finds.accept_and_deliver(write, claim)
        return _outcome(f"Corrected and accepted {described(claim)}.", claim)

    def _correct_coins(self, write: Write, claim: Claim) -> None:
        value = _value(self.value)
        write.set(claim, value=value)
        if self.keep_coins and claim.paid:
            write.set(claim, verdict=Verdict.ACCEPTED)
            return
        if self.finder_id != claim.finder_id:
            finds.settle_coins(write, claim, NO_GOLD)
            write.set(claim, finder_id=_finder_id(write, self.finder_id))
        finds.settle_coins(write, claim, value)


class RejectFind(Action):
    """Takes back an accepted claim's item too, and its coins unless `keep_coins`."""

    kind = EntryKind.TREASURE
    claim_id: int
    keep_coins: bool = False

    def run(self, write: Write) -> Outcome:
        claim = _open_find(write, self.claim_id)
        if claim.verdict == Verdict.REJECTED:
            raise Refusal(f"{claim} has already been rejected.")
        if claim.paid and not self.keep_coins:
            finds.settle_coins(write, claim, NO_GOLD)
        finds.take_back(write, claim)
        write.set(claim, verdict=Verdict.REJECTED)
        aside = " The party no longer has it, so only the EXP changes." if claim.delivered else ""
        return _outcome(f"Rejected {described(claim)}.{aside}", claim)


def _name(claim: Claim, text: str) -> str:
    name = checked_line(text) or ("Coins" if claim.kind == ClaimKind.COINS else "")
    if not name:
        raise Refusal(f"Say what was {'killed' if claim.is_kill else 'found'}.", "name")
    return name


def _value(value: Decimal | None) -> Decimal:
    if value is None:
        raise Refusal("Type its value in GP.", "value")
    return finds.checked_gold(value)


def _finder_id(write: Write, character_id: int | None) -> int | None:
    if character_id is not None and write.get(Character, character_id).status != Status.ACTIVE:
        raise Refusal("Only an active character can keep the coins.", "finder_id")
    finder = write.find(Character, character_id)
    if party_of(write, finder).open_session_number != write.party.open_session_number:
        raise Refusal(f"{finder} is with another party, and cannot keep these coins.", "finder_id")
    return character_id


def _open_find(write: Write, claim_id: int) -> Claim:
    claim = write.get(Claim, claim_id)
    session = write.get(GameSession, claim.session_id)
    if session.is_settled:
        raise Refusal(f"{session} has been approved. Amend its award instead.")
    if claim.from_fight:
        finds.fold_kills(write, session, claim)
    return claim


def _priced(write: Write, claim: Claim) -> bool:
    """Whether the claim's worth is known, once a kill's has been looked up."""
    if claim.is_kill and claim.exp_bonus is None:
        write.set(claim, exp_bonus=finds.known_bonus(write, claim.name))
    return bool(worth(claim))


def _require_price(write: Write, claim: Claim) -> None:
    if _priced(write, claim):
        return
    if claim.is_kill:
        reason = f"{claim.name} is not among the campaign's monsters. Give its EXP bonus."
        raise Refusal(reason, "exp_bonus")
    raise Refusal(f"{claim} has no value yet. Correct it to give it one.", "value")


def _accept(write: Write, claim: Claim, size: int | None = 0) -> None:
    _require_price(write, claim)
    finds.accept_and_deliver(write, claim, size)


def _logged(write: Write, claim: Claim, size: int | None = 0) -> Outcome:
    if not write.is_referee:
        return Outcome(f"{write.member} added {described(claim)} for the Referee to accept.")
    _accept(write, claim, size)
    verb = "killed" if claim.is_kill else "found"
    return _outcome(f"The party {verb} {described(claim)}{_whereabouts(write, claim)}.", claim)


def _whereabouts(write: Write, claim: Claim) -> str:
    if claim.kind == ClaimKind.COINS:
        finder = write.find(Character, claim.finder_id)
        return f", kept by {finder}" if finder else ", now in the purse"
    item = write.find(Item, claim.item_id)
    return ", now in the party's stash" if item and item.owner_id is None else ""


def _outcome(text: str, claim: Claim) -> Outcome:
    return Outcome(text, referee_text=f"Worth {worth(claim)}." if claim.value_hidden else "")
