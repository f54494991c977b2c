from campaigns.seat import Forbidden
from campaigns.write import Write, invariant
from characters.models import Character
from characters.sheets import controls


@invariant
def players_undo_for_their_own(write: Write) -> None:
    """Once a character has passed to someone else, its past is no longer its old player's."""
    if write.reversed and not write.is_referee:
        involved = write.rows(Character, id=tuple(write.reversed.character_ids))
        if involved and not any(controls(write, each) and each.in_play for each in involved):
            raise Forbidden(f"You no longer play {involved[0]}, so that is the Referee's to undo.")
