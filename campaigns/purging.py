"""A deleted campaign can be brought back for a time, and is then erased."""

import logging
import time
from datetime import datetime, timedelta
from typing import NoReturn

from django.db import DatabaseError, connection, transaction
from django.utils import timezone

from campaigns.models import Campaign, Entry
from database import sql

GRACE = timedelta(days=30)
_EVERY = timedelta(hours=1)


def recoverable_until(campaign: Campaign) -> datetime | None:
    until = campaign.deleted_at and campaign.deleted_at + GRACE
    return until if until and until > timezone.now() else None


def purge_expired() -> None:
    while _purge_one():
        pass


@transaction.atomic
def _purge_one() -> bool:
    expired = Campaign.objects.filter(deleted_at__lte=timezone.now() - GRACE)
    campaign = expired.select_for_update(skip_locked=True).first()
    if campaign is None:
        return False
    # Django would load every entry to follow the log's links to itself.
    sql.run(f"DELETE FROM {sql.table(Entry).name} WHERE campaign_id = %s", [campaign.id])
    campaign.delete()
    return True


def keep_purging() -> NoReturn:
    """For a thread of each server process, so that the host needs no scheduler."""
    while True:
        try:
            purge_expired()
        except DatabaseError as error:
            logging.getLogger(__name__).warning("Deleted campaigns were not erased: %s", error)
        finally:
            connection.close()
        time.sleep(_EVERY.total_seconds())
