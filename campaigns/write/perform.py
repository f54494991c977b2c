import json
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from uuid import UUID

from django.apps import apps
from django.db import DataError, IntegrityError, transaction
from django.http import Http404
from psycopg.errors import NumericValueOutOfRange

from campaigns import sql, topics
from campaigns.models import Campaign, Entry, Membership
from campaigns.seat import Seat
from campaigns.write.action import Action
from campaigns.write.invariants import uphold
from campaigns.write.rolling import Chance, Dice, fair_roll
from campaigns.write.write import Write
from database.prepared import run_prepared
from rules.engine.refusal import Refusal

CHANNEL = "campaign_changed"


class KeyReused(Refusal):
    """An idempotency key came back with a different request."""


@dataclass(frozen=True)
class IdempotencyKey:
    user_id: int
    key: str
    payload: str = ""

    def digests(self) -> tuple[UUID, UUID]:
        return _digest(f"{self.user_id}:{self.key}"), _digest(self.payload)

    def first_result(self, campaign_id: int) -> Entry | None:
        key, payload = self.digests()
        for entry in sql.select_equal(Entry, {"key": key, "campaign_id": campaign_id}):
            if entry.payload != payload:
                raise KeyReused("That idempotency key was already used for a different request.")
            return entry
        return None


@dataclass(frozen=True)
class Done:
    entry: Entry
    # Holds the rows that the action read, as committed, so the reply need not read them again.
    seat: Seat


def perform(
    seat: Seat,
    action: Action,
    *,
    key: IdempotencyKey | None = None,
    typed: Mapping[str, str] | None = None,
    chance: Chance = fair_roll,
) -> Done:
    """Run an action under the campaign's lock. A refusal leaves everything as it was."""
    try:
        with transaction.atomic():
            campaign, member = _lock(seat)
            may_type = campaign.typed_dice or member.is_referee
            write = Write(campaign, member, Dice(typed or {}, chance, may_type=may_type))
            if action.needs_seat and not write.is_seated:
                raise Http404
            if key and (first := key.first_result(campaign.id)):
                return Done(first, write)
            action.authorise(write)
            entry = _run(write, action)
            if key:
                entry.key, entry.payload = key.digests()
            sql.insert(entry)
            _announce(write, entry)
            return Done(entry, write)
    except (IntegrityError, DataError) as error:
        if message := _explanation(error):
            raise Refusal(message) from error
        raise


def _lock(seat: Seat) -> tuple[Campaign, Membership]:
    locked = sql.select_often(Campaign, "id = %s FOR NO KEY UPDATE", seat.campaign.id)
    if not locked:
        raise Http404
    [campaign] = locked
    # Read after the lock is held, or a removal that we waited behind would go unseen.
    mine = {"campaign_id": campaign.id, "user_id": seat.member.user_id}
    member = next(iter(sql.select_equal(Membership, mine)), seat.member)
    return campaign, member


def _run(write: Write, action: Action) -> Entry:
    campaign = write.campaign
    # As they were before the action, which may end the session or step down as Referee.
    session_number, by_referee = campaign.open_session_number, write.is_referee
    outcome = action.run(write)
    uphold(write)
    undone = write.reversed
    return Entry(
        campaign_id=campaign.id,
        revision=campaign.revision + 1,
        member_id=write.member.id,
        by_referee=by_referee,
        clock=campaign.clock,
        session_number=campaign.open_session_number or session_number,
        character_ids=topics.character_ids(write.topics),
        kind=action.kind,
        text=outcome.text,
        details=[*outcome.details, *write.consequences],
        referee_text=outcome.referee_text,
        secret=outcome.secret,
        by_hand=outcome.by_hand,
        dice=write.dice.rolled,
        changes=write.changes,
        undoable=action.undoable and bool(write.changes or write.dice.rolled or undone),
        origin_id=(undone.origin_id or undone.id) if undone else None,
        depth=undone.depth + 1 if undone else 0,
    )


def _announce(write: Write, entry: Entry) -> None:
    """Bump the revision, and tell every listening process once this commits."""
    campaign = write.campaign
    # A secret entry's characters are told only if one of their own rows changed.
    touched = write.changed_topics if entry.secret else write.topics
    touched = touched | {topics.REFEREE if entry.secret else topics.LOG}
    campaign.revision = entry.revision
    campaign.stamps.update(dict.fromkeys(touched, entry.revision))
    campaign.row_stamps.update((made["model"], entry.revision) for made in write.changes)
    news = {"campaign": campaign.id, "revision": entry.revision, "topics": sorted(touched)}
    stamps = map(json.dumps, (campaign.stamps, campaign.row_stamps))
    run_prepared(
        f"UPDATE {sql.table(Campaign).name} SET revision = %s, stamps = %s, row_stamps = %s"
        " WHERE id = %s RETURNING pg_notify(%s, %s)",
        [entry.revision, *stamps, campaign.id, CHANNEL, json.dumps(news)],
    )


def _explanation(error: IntegrityError | DataError) -> str | None:
    """What to tell the user, where a constraint that Postgres enforced has its own message."""
    cause = error.__cause__
    if isinstance(cause, NumericValueOutOfRange):
        return "That would make a number too large to keep."
    name = getattr(getattr(cause, "diag", None), "constraint_name", None)
    for model in apps.get_models():
        for constraint in model._meta.constraints:
            message = constraint.violation_error_message
            if constraint.name == name and message != constraint.default_violation_error_message:
                return str(message)
    return None


def _digest(text: str) -> UUID:
    return UUID(bytes=sha256(text.encode(errors="replace")).digest()[:16])
