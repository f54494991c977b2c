"""Undoing a span of time takes it out of the past, so whatever began after it moves back too."""

from django.apps import apps

from campaigns import sql
from campaigns.models import CampaignRow, Entry
from campaigns.write import Write, invariant
from campaigns.write.changes import fields_in, model_of

Moment = tuple[str, int, str]  # A model, an id and a field.
# By an entry that still stands: one undone an odd number of times has set nothing.
_MOMENTS_SET_SINCE = f"""
    SELECT DISTINCT change->>'model', (change->>'id')::bigint, field
    FROM {Entry._meta.db_table} entry,
        jsonb_array_elements(changes) change, unnest(%s::text[]) field
    WHERE campaign_id = %s AND revision > %s AND origin_id IS NULL AND change->>'op' <> 'remove'
        AND coalesce(change->'after', change->'fields')->>field IS NOT NULL
        AND (SELECT mod(count(*), 2) FROM {Entry._meta.db_table} WHERE origin_id = entry.id) = 0
"""


@invariant
def later_moments_follow_the_clock(write: Write) -> None:
    """A torch lit after a night's rest still has an hour left when the rest is undone or redone."""
    moved, entry = write.added(write.campaign, "clock"), write.reversed
    if not moved or entry is None:
        return
    since, earlier = _set_since(entry), _moved_by(entry, -moved)
    following = earlier | since if moved < 0 else earlier - since
    restored = {(c["model"], c["id"], field) for c in write.changes for field in fields_in(c)}
    for label, pk, field in sorted(following - restored):
        model = apps.get_model(label)
        row = write.find(model, pk) if field in model.CLOCK_FIELDS else None
        if row and (moment := getattr(row, field)) is not None:
            write.set(row, **{field: max(moment + moved, 0)})


def _set_since(entry: Entry) -> set[Moment]:
    models = [model for model in apps.get_models() if issubclass(model, CampaignRow)]
    fields = sorted({field for model in models for field in model.CLOCK_FIELDS})
    return set(sql.run(_MOMENTS_SET_SINCE, [fields, entry.campaign_id, entry.revision]))


def _moved_by(entry: Entry, seconds: int) -> set[Moment]:
    """The moments that followed the clock in an undo or a redo."""
    return {
        (change["model"], change["id"], field)
        for change in (entry.changes if entry.depth else ())
        for field, before in change.get("before", {}).items()
        if field in model_of(change).CLOCK_FIELDS
        and before is not None
        and change["after"][field] == before + seconds
    }
