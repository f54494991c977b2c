from dataclasses import dataclass

from campaigns.models import EntryKind
from campaigns.notes import Draft, save_notes
from campaigns.write import Outcome, Write
from characters.actions.base import CharacterAction
from characters.models import Character


@dataclass(frozen=True)
class SaveNotes(CharacterAction):
    kind = EntryKind.NOTES
    after_play = True
    draft: Draft

    def apply(self, write: Write, character: Character) -> Outcome:
        save_notes(write, character, "notes", self.draft)
        return Outcome(f"{character}'s notes were saved.")
