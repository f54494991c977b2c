"""Logging a find, and putting its coins or its item where they belong."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any

from campaigns.homebrew.queries import monsters_for
from campaigns.log.queries import entries_with
from campaigns.models import EntryKind, Recorded
from campaigns.write import Offer, RefusalWithOffer, Write
from campaigns.write.changes import values_of
from characters.gear.inventory import acquire, split_off
from characters.models import Character, Item, Status
from characters.town.trade import check_amount
from play.models import Claim, ClaimKind, GameSession, Verdict
from play.sessions.queries import finds_of, gold, grouped, open_session, same_creature, stems
from rules.engine.gear import Category
from rules.engine.money import NO_GOLD, round_down
from rules.engine.refusal import Refusal
from rules.models.rows import NAME_LIMIT, name_key

MOST_CLAIMS = 1_000
MOST_KILLS = 999
MOST_BONUS = 1_000
MOST_ADJUSTMENT = 1_000_000
_KEPT = (
    *Item.column_names(),
    *Item().enchantment(),
    "count",
    "made_quality",
    "quality",
    "failed_appraisals",
)
# Each may take a newly accepted valuable of this Size in place of the stash, and says if it did.
DIVERSIONS: list[Callable[[Write, Claim, int | None], bool]] = []


def checked_gold(amount: Decimal, field: str = "value", *, may_be_zero: bool = False) -> Decimal:
    amount = Decimal(amount)
    check_amount(amount, field, may_be_zero=may_be_zero)
    return amount


def checked_count(count: int, least: int = 1) -> int:
    return _within(count, least, MOST_KILLS, "count")


def checked_bonus(exp_bonus: int) -> int:
    return _within(exp_bonus, 0, MOST_BONUS, "exp_bonus")


def checked_adjustment(adjustment: int) -> int:
    return _within(adjustment, -MOST_ADJUSTMENT, MOST_ADJUSTMENT, "adjustment")


def _within(number: int, least: int, most: int, field: str) -> int:
    if not least <= number <= most:
        raise Refusal(f"Give a number from {least:,} to {most:,}.", field)
    return number


def deliver(write: Write, claim: Claim, size: int | None, *, again: bool) -> None:
    """Put it in the party's stash. Delivered `again`, it is what it was when it was taken back."""
    earlier = _as_taken_back(write, claim) if again else None
    new = {"category": Category.TREASURE, "size": size, "count": max(claim.count, 1)}
    item = Item(**(earlier or new) | _told_by(claim))
    write.set(claim, item_id=acquire(write, None, item).id, delivered=True)


def take_back(write: Write, claim: Claim) -> None:
    if write.find(Item, claim.item_id):
        write.remove(_own_piece(write, claim))
        write.set(claim, delivered=False)


def match_item(write: Write, claim: Claim, *attnames: str) -> None:
    """Bring the item, if it is still about, into line with its claim."""
    if item := write.find(Item, claim.item_id):
        told = _told_by(claim)
        due = {name: told[name] for name in attnames or told if told[name] != getattr(item, name)}
        write.set(_own_piece(write, claim) if due.keys() - {"value_hidden"} else item, **due)


def price_of(claim: Claim) -> Decimal | None:
    """For one piece, since a claim's value is that of them all."""
    return claim.value and round_down(claim.value / max(claim.count, 1))


def _told_by(claim: Claim) -> dict[str, Any]:
    return {"name": claim.name, "price": price_of(claim), "value_hidden": claim.value_hidden}


def _own_piece(write: Write, claim: Claim) -> Item:
    """Like pieces may have been stacked on it since, and those are no part of this claim."""
    item = write.get(Item, claim.item_id or 0)
    if item.bundle == 1:
        item = split_off(write, item, min(max(claim.count, 1), item.count))
        write.set(claim, item_id=item.id)
    return item


def _as_taken_back(write: Write, claim: Claim) -> dict[str, Any] | None:
    """The log holds the removed row."""
    parting = {"model": claim._meta.label_lower, "id": claim.id, "after": {"delivered": False}}
    for entry in entries_with(write, parting, EntryKind.TREASURE, most=1):
        for change in entry.changes:
            if (change["op"], change["model"]) == ("remove", Item._meta.label_lower):
                return {n: v for n, v in values_of(change, "fields").items() if n in _KEPT}
    return None


def record_kill(write: Write, name: str, exp_bonus: int, count: int = 1) -> Claim | None:
    """Count a fight's kill towards the open session, if there is one."""
    session = open_session(write)
    if session is None:
        return None
    kill = Claim(kind=ClaimKind.KILL, name=name[:NAME_LIMIT], exp_bonus=exp_bonus, count=count)
    kill.verdict, kill.from_fight = Verdict.ACCEPTED, True
    return _store(write, session, kill)


def log_find(write: Write, session: GameSession, claim: Claim) -> Claim:
    if len(finds_of(write, session)) >= MOST_CLAIMS:
        raise Refusal(f"A session holds {MOST_CLAIMS:,} finds and kills. Add more in the next one.")
    return _store(write, session, claim)


def _store(write: Write, session: GameSession, claim: Claim) -> Claim:
    claim.session_id, claim.logged_by_id = session.id, write.member.id
    claim.party_id = session.party_id if session.is_settled else write.party_id
    return write.create(claim)


def known_bonus(write: Write, name: str) -> int | None:
    """The EXP bonus of the campaign's monster of this name, in the singular or the plural."""
    alike = [row for row in monsters_for(write, stems(name), None) if same_creature(row.name, name)]
    alike.sort(key=lambda row: (name_key(row.name) != name_key(name), len(row.name)))
    return alike[0].exp_bonus if alike else None


def fold_kills(write: Write, session: GameSession, only: Claim | None = None) -> None:
    """Make one claim of each group of a fight's like kills, so that it can be changed as one."""
    for first, *others in grouped(finds_of(write, session)):
        if first.from_fight and only in (None, first):
            write.set(first, count=sum(each.count for each in (first, *others)), from_fight=False)
            for each in others:
                write.remove(each)


def accept_and_deliver(write: Write, claim: Claim, size: int | None = 0) -> None:
    """Accept a claim: coins go to the purse or their finder, and a valuable to the stash."""
    again = claim.verdict == Verdict.REJECTED
    write.set(claim, verdict=Verdict.ACCEPTED)
    if claim.kind == ClaimKind.COINS:
        finder = write.find(Character, claim.finder_id)
        if finder and finder.status != Status.ACTIVE and not claim.paid:
            write.set(claim, finder_id=None)
        settle_coins(write, claim, claim.value or NO_GOLD)
    elif claim.kind == ClaimKind.VALUABLE and not claim.delivered:
        diverted = not again and any(divert(write, claim, size) for divert in DIVERSIONS)
        if not diverted:
            deliver(write, claim, size, again=again)


def settle_coins(write: Write, claim: Claim, due: Decimal) -> None:
    """Pay or take back the difference between what is due and what has been paid."""
    finder = write.find(Character, claim.finder_id)
    holder: tuple[Recorded, str] = (
        (finder, "gold") if finder else (write.party_now(claim.party_id), "purse")
    )
    try:
        write.add(holder[0], **{holder[1]: due - claim.paid})
    except Refusal as refusal:
        raise RefusalWithOffer(
            f"That takes back {gold(claim.paid - due)}. {refusal.message}",
            Offer("Leave the coins, and change only the EXP", "keep_coins", "on"),
        ) from None
    write.set(claim, paid=due)
