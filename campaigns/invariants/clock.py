"""Undoing a span of time takes it out of the past, so whatever began after it moves back too."""

from django.apps import apps

from campaigns import sql
from campaigns.models import CampaignRow, Entry
from campaigns.write import Write, invariant
from campaigns.write.changes import fields_in

_MOMENTS_SET_SINCE = f"""
    SELECT DISTINCT change->>'model', (change->>'id')::bigint, field
    FROM {Entry._meta.db_table}, jsonb_array_elements(changes) change, unnest(%s::text[]) field
    WHERE campaign_id = %s AND revision > %s AND origin_id IS NULL
        AND coalesce(change->'after', change->'fields')->>field IS NOT NULL
    ORDER BY 1, 2, 3
"""


@invariant
def later_moments_follow_the_clock_back(write: Write) -> None:
    """A torch lit after a night's rest still has an hour left when the rest is undone."""
    moved = write.added(write.campaign, "clock")
    if moved >= 0 or write.reversed is None:
        return
    timed = {m._meta.label_lower: m for m in apps.get_models() if issubclass(m, CampaignRow)}
    fields = sorted({field for model in timed.values() for field in model.CLOCK_FIELDS})
    restored = {(c["model"], c["id"], field) for c in write.changes for field in fields_in(c)}
    found = sql.run(_MOMENTS_SET_SINCE, [fields, write.campaign.id, write.reversed.revision])
    for label, pk, field in found:
        if (label, pk, field) in restored or field not in timed[label].CLOCK_FIELDS:
            continue
        row = write.find(timed[label], pk)
        if row and (moment := getattr(row, field)) is not None:
            write.set(row, **{field: max(moment + moved, 0)})
