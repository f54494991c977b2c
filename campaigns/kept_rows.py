"""Rows kept in this process, until the write path next changes one of their model.

The campaign's row says when that was, and an action reads that row under its lock.
"""

import pickle
from collections.abc import Mapping
from typing import Any

from campaigns.keeping import MEGABYTE, Store
from campaigns.models import Campaign, Membership
from database import sql
from database.sql import M

store: Store[bytes] = Store(16 * MEGABYTE)
forget = store.clear


def rows_equal(
    campaign: Campaign, model: type[M], equal: Mapping[str, Any], *, kept: bool
) -> list[M]:
    """Objects of the caller's own, as new as `campaign` or newer."""
    where = {"campaign_id": campaign.id, **equal}
    # Deleting an account changes its memberships without the write path.
    if model is Membership or not kept:
        return sql.select_equal(model, where)
    key = (model, campaign.created_at, *where.items())
    version = campaign.row_stamps.get(model._meta.label_lower, 0)
    # Pickled, so that no two requests share a list.
    if packed := store.get(key, version):
        values = pickle.loads(packed)
    else:
        values = sql.values_equal(model, where)
        store.put(key, version, pickle.dumps(values))
    return list(map(sql.table(model).build, values))
