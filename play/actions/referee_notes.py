from dataclasses import dataclass

from campaigns.models import EntryKind
from campaigns.notes import Draft, save_notes
from campaigns.write import Action, Outcome, Write
from play.models import RefereeNotes


@dataclass(frozen=True)
class WriteRefereeNotes(Action):
    kind = EntryKind.NOTES
    draft: Draft

    def run(self, write: Write) -> Outcome:
        [notes] = write.rows(RefereeNotes) or [write.create(RefereeNotes())]
        save_notes(write, notes, "text", self.draft)
        return Outcome("The Referee's private notes were saved.", secret=True)
