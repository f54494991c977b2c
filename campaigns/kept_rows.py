"""Rows kept in this process, until the write path next changes one of their model.

The campaign's row says when that was, and an action reads that row under its lock.
"""

from collections.abc import Mapping
from typing import Any

from campaigns.keeping import MEGABYTE, Store
from campaigns.models import Campaign, Membership
from database import sql
from database.sql import M

Values = list[tuple[Any, ...]]
# What a value takes on average, less its text. Many are shared, such as None and small numbers.
_EACH_VALUE = 30


def _size_of(rows: Values) -> int:
    texts = [value for row in rows for value in row if type(value) is str]
    return sum(map(len, texts)) + _EACH_VALUE * sum(map(len, rows))


store = Store(32 * MEGABYTE, _size_of)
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
    values = store.get(key, version)
    if values is None:
        values = sql.values_equal(model, where)
        store.put(key, version, values)
    return list(map(sql.table(model).build, values))
