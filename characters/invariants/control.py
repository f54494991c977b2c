from campaigns.seat import Forbidden
from campaigns.write import Write, invariant
from characters.models import Character
from characters.sheets import controls


@invariant
def players_undo_for_their_own(write: Write) -> None:
    """Once a character has passed to someone else, its past is no longer its old player's."""
    if write.reversed and not write.is_referee:
        involved = write.rows(Character, id=tuple(write.reversed.character_ids))
        if involved and not any(_is_theirs(write, each) for each in involved):
            raise Forbidden(f"You no longer play {involved[0]}, so that is the Referee's to undo.")


def _is_theirs(write: Write, character: Character) -> bool:
    """Leaving play is the player's own doing, and the notes and portrait stay theirs after it."""
    lasting = character in write.changed(Character, "status", "notes", "portrait")
    return controls(write, character) and (character.in_play or lasting)
