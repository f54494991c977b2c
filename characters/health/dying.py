"""A character at 0 HP, against the game clock."""

from campaigns.seat import Seat
from campaigns.write import Write
from characters.models import Character
from rules.engine.dying import Plight, plight
from rules.engine.refusal import Refusal


def plight_of(seat: Seat, character: Character) -> Plight:
    clock, since = seat.campaign.clock, character.critical_since
    return plight(clock, clock if since is None else since, character.stabilized_at)


def stabilize(write: Write, character: Character) -> None:
    if not character.is_critical:
        raise Refusal(f"{character} is not Critical.")
    if character.stabilized_at is not None:
        raise Refusal(f"{character} is already stabilized.")
    write.set(character, stabilized_at=write.campaign.clock)
