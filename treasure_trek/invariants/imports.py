"""An imported entry is only a file's word for what happened, so what its undo leaves is checked."""

import json

from campaigns.write import Write, invariant
from campaigns.write.changes import fields_of
from play.models import GameSession
from rules.engine.refusal import Refusal
from treasure_trek.archive.files import Damaged
from treasure_trek.archive.layout import ROW_MODELS, carried
from treasure_trek.archive.reading import check_row
from treasure_trek.archive.soundness import check_open_session, check_sound


@invariant
def an_imported_entry_undoes_soundly(write: Write) -> None:
    if write.reversed is None or write.reversed.at > write.campaign.created_at:
        return
    try:
        for model in ROW_MODELS.values():
            for row in write.changed(model):
                values = {n: v for n, v in fields_of(row).items() if n in carried(model)}
                check_row(model, json.loads(json.dumps(values, default=str)))
                check_sound(row, write.find)
        check_open_session(write.campaign, write.rows(GameSession))
    except Damaged as damage:
        raise Refusal(f"That entry came from a file, and cannot be undone ({damage}).") from None
