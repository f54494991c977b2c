import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.apps import apps
from django.db import DataError, IntegrityError, connection, transaction
from django.http import Http404
from psycopg.errors import NumericValueOutOfRange

from campaigns.cache.versions import bump, party_log, party_rolls, referees_log
from campaigns.models import Campaign, Entry, EntryKind, Membership, Party
from campaigns.scope import SCOPE_COLUMNS, WITH_PARTIES, CampaignScope, scope_rows
from campaigns.write.action import Action, IdempotencyKey
from campaigns.write.hooks import redact_log, require_moment, require_party, uphold, with_headlines
from campaigns.write.rolling import Chance, Dice, fair_roll
from campaigns.write.write import Write
from database import sql
from database.sql import run_prepared
from rules.engine.refusal import Refusal

_CAMPAIGNS, _MEMBERS, _ENTRIES = sql.table(Campaign), sql.table(Membership), sql.table(Entry)
_LOCK = f"""
    SELECT EXISTS (SELECT FROM {_ENTRIES.name} e WHERE key = %s AND e.campaign_id = %s),
        {SCOPE_COLUMNS}
    FROM {_CAMPAIGNS.name} LEFT JOIN {_MEMBERS.name}
        ON campaign_id = {_CAMPAIGNS.name}.id AND user_id = %s {WITH_PARTIES}
    WHERE {_CAMPAIGNS.name}.id = %s FOR NO KEY UPDATE OF {_CAMPAIGNS.name}
"""
CHANNEL = "campaign_changed"
_BUMP = f"""WITH bumped AS (
    UPDATE {sql.table(Campaign).name} SET revision = %s, versions = %s WHERE id = %s
    RETURNING pg_notify(%s, %s)
) """


def explanation(error: IntegrityError | DataError) -> str | None:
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


class Locked(NamedTuple):
    campaign: Campaign
    member: Membership
    parties: list[Party]
    key_was_used: bool


def lock(scope: CampaignScope, key: IdempotencyKey | None) -> Locked:
    locked = _read(scope, key)
    # After a wait, only the locked row is read afresh. If anyone has acted since the scope was
    # read, they may have removed this member or used this key, so ask again with the lock held.
    return locked if locked.campaign.revision == scope.campaign.revision else _read(scope, key)


def _read(scope: CampaignScope, key: IdempotencyKey | None) -> Locked:
    digest, campaign_id = key.digests()[0] if key else None, scope.campaign.id
    found = run_prepared(_LOCK, [digest, campaign_id, scope.member.user_id, campaign_id])
    if not found:
        raise Http404
    campaign, member, parties = scope_rows([row[1:] for row in found])
    return Locked(campaign, member if member.pk else scope.member, parties, found[0][0])


@dataclass(frozen=True)
class Done:
    entry: Entry
    # Holds the rows that the action read, as committed, so the reply need not read them again.
    scope: CampaignScope


def perform(
    scope: CampaignScope,
    action: Action,
    *,
    key: IdempotencyKey | None = None,
    moment: str | None = None,
    typed: Mapping[str, str] | None = None,
    chance: Chance = fair_roll,
) -> Done:
    """Run an action under the campaign's lock. A refusal leaves everything as it was.

    `moment` is the one that its form was made for. Without it, the action is for the present.
    """
    alone = not connection.in_atomic_block
    try:
        with transaction.atomic():
            campaign, member, parties, key_was_used = lock(scope, key)
            may_type = campaign.typed_dice or member.is_referee
            write = Write(campaign, member, Dice(typed or {}, chance, may_type=may_type), parties)
            if action.members_only and not write.is_member:
                raise Http404
            if key and key_was_used and (first := key.first_result(campaign.id)):
                return Done(first, write)
            write.alone, write.reads_afresh = alone, action.reads_afresh
            write.party_id = scope.party_id
            write.party_id = action.party_for(write)
            action.authorise(write)
            require_party(write, action.kind, moment or "")
            if moment:
                require_moment(write, action.kind, moment)
            entry = _run(write, action)
            redact_log(write, entry)
            write.alone = False
            if key:
                entry.key, entry.payload = key.digests()
            _append(write, entry)
            return Done(entry, write)
    except (IntegrityError, DataError) as error:
        if message := explanation(error):
            raise Refusal(message) from error
        raise


def _run(write: Write, action: Action) -> Entry:
    campaign = write.campaign
    # As they were before the action, which may end the session or step down as Referee.
    session_number, by_referee = write.party.open_session_number, write.is_referee
    began_in = write.party_id
    outcome = action.run(write)
    session_number = session_number if write.party_id == began_in else None
    uphold(write)
    text, undone = with_headlines(write, outcome.text), write.reversed
    return Entry(
        campaign_id=campaign.id,
        revision=campaign.revision + 1,
        member_id=write.member.id,
        party_id=write.party_id,
        by_referee=by_referee,
        clock=write.party.clock,
        session_number=outcome.session_number or write.party.open_session_number or session_number,
        character_ids=sorted(write.character_ids),
        kind=outcome.kind or action.kind,
        text=text,
        details=[*outcome.details, *write.consequences],
        referee_text=" ".join([outcome.referee_text, *write.referee_notes]).strip(),
        secret=outcome.secret,
        by_hand=outcome.by_hand,
        dice=write.dice.rolled,
        changes=write.changes,
        undoable=action.undoable and bool(write.changes or write.dice.rolled or undone),
        origin_id=(undone.origin_id or undone.id) if undone else None,
        depth=undone.depth + 1 if undone else 0,
    )


def _append(write: Write, entry: Entry) -> None:
    """Store the entry, bump the revision, and tell every listening process once this commits."""
    campaign = write.campaign
    campaign.revision = entry.revision
    read_by = [] if entry.kind == EntryKind.MOVE else [party_log(entry.party_id)]
    if read_by and entry.by_referee:
        read_by.append(referees_log(entry.party_id))
    if not entry.secret and (entry.is_roll or entry.origin_id):
        read_by.append(party_rolls(entry.party_id))
    changed = bump(campaign, [*write.changed_keys, *read_by])
    news = json.dumps({"campaign": campaign.id, "changed": changed, "secret": entry.secret})
    versions = json.dumps(campaign.versions)
    sql.insert(entry, _BUMP, entry.revision, versions, campaign.id, CHANNEL, news)
