"""Adding a character to a campaign, however it was made."""

from campaigns.models import Membership
from campaigns.names import checked_name
from campaigns.seat import Forbidden, Seat
from campaigns.write import Write
from characters.models import Character, Status
from rules.engine.money import MAX_WHOLE
from rules.engine.refusal import Refusal
from rules.engine.set_by_hand import check_character

MOST_CHARACTERS = 200
MOST_WAITING = 5
HIRELING_SHARE = 50


def why_no_more(seat: Seat) -> str | None:
    """Why this member cannot add a character now."""
    everyone = seat.rows(Character)
    if len(everyone) >= MOST_CHARACTERS:
        return (
            f"This campaign has {MOST_CHARACTERS} characters, the most that one can hold. "
            "The Referee can start another."
        )
    waiting = [c for c in everyone if c.player_id == seat.member.id and c.status == Status.PENDING]
    if len(waiting) >= MOST_WAITING and not seat.is_referee:
        return (
            f"You have {MOST_WAITING} characters waiting for the Referee, the most allowed. "
            "Ask for an answer, or withdraw one."
        )
    return None


def chosen_player(seat: Seat, member_id: int, field: str) -> Membership:
    """A member who can be given a character, as a place that waits to be claimed can."""
    member = seat.find(Membership, member_id)
    if member is None or not member.active:
        raise Refusal("That person is not in the campaign. Choose someone who is.", field)
    return member


def enrol(write: Write, character: Character, player_id: int | None) -> Character:
    """Store a new character. One that the Referee makes is accepted from the start."""
    if reason := why_no_more(write):
        raise Refusal(reason)
    if player_id not in (None, write.member.id) and not write.is_referee:
        raise Forbidden("Only the Referee can make a character for someone else.")
    check_character(character.as_rule())
    if not 0 <= character.exp <= MAX_WHOLE:
        raise Refusal(f"EXP is from 0 to {MAX_WHOLE:,}.", "exp")
    character.name = checked_name(character.name)
    character.player_id = chosen_player(write, player_id or write.member.id, "player_id").id
    character.status = Status.ACTIVE if write.is_referee else Status.PENDING
    if character.hireling:
        character.coin_share = HIRELING_SHARE
    return write.create(character)


def introduction(write: Write, character: Character) -> str:
    """`Brannoc, a level 0 Dwarf played by Anna`."""
    calling = character.calling.replace("Level", "level") + " hireling" * character.hireling
    return f"{character}, a {calling} played by {write.get(Membership, character.player_id)}"
