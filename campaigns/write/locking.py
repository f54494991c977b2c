"""Taking a campaign's lock, and reading under it what every action needs first."""

from typing import NamedTuple

from django.http import Http404

from campaigns.models import Campaign, Entry, Membership
from campaigns.seat import Seat
from campaigns.write.keys import IdempotencyKey
from database import sql
from database.prepared import run_prepared

_CAMPAIGNS, _MEMBERS, _ENTRIES = sql.table(Campaign), sql.table(Membership), sql.table(Entry)
_LOCK = f"""
    SELECT EXISTS (SELECT FROM {_ENTRIES.name} e WHERE key = %s AND e.campaign_id = %s),
        {_CAMPAIGNS.columns}, {_MEMBERS.columns}
    FROM {_CAMPAIGNS.name} LEFT JOIN {_MEMBERS.name}
        ON campaign_id = {_CAMPAIGNS.name}.id AND user_id = %s
    WHERE {_CAMPAIGNS.name}.id = %s FOR NO KEY UPDATE OF {_CAMPAIGNS.name}
"""


class Locked(NamedTuple):
    campaign: Campaign
    member: Membership
    key_was_used: bool


def lock(seat: Seat, key: IdempotencyKey | None) -> Locked:
    locked = _read(seat, key)
    # After a wait, only the locked row is read afresh. If anyone has acted since the seat was
    # read, they may have removed this member or used this key, so ask again with the lock held.
    return locked if locked.campaign.revision == seat.campaign.revision else _read(seat, key)


def _read(seat: Seat, key: IdempotencyKey | None) -> Locked:
    digest, campaign_id = key.digests()[0] if key else None, seat.campaign.id
    for used, *row in run_prepared(_LOCK, [digest, campaign_id, seat.member.user_id, campaign_id]):
        split = len(_CAMPAIGNS.fields)
        member = seat.member if row[split] is None else _MEMBERS.build(row[split:])
        return Locked(_CAMPAIGNS.build(row[:split]), member, used)
    raise Http404
