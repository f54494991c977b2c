"""What has just happened to a character, before the table moves on from it."""

from typing import TypeVar

from campaigns.seat import Seat
from characters.models import Character, Setback
from characters.models.setback import SETBACKS_TOPIC
from database import sql
from play.models import Roll
from play.models.roll import ROLLS_TOPIC
from rules.spans import MINUTE

FRESH_ENTRIES = 30
FRESH_SECONDS = 10 * MINUTE

R = TypeVar("R", Roll, Setback)


def latest_roll(seat: Seat, character: Character) -> Roll | None:
    return _latest(seat, Roll, ROLLS_TOPIC, character)


def latest_setback(seat: Seat, character: Character) -> Setback | None:
    setback = _latest(seat, Setback, SETBACKS_TOPIC, character)
    return None if setback is None or setback.averted else setback


def fresh_after(seat: Seat) -> int:
    """The last revision that the table has moved on from."""
    return max(seat.campaign.revision - FRESH_ENTRIES, 0)


def _latest(seat: Seat, model: type[R], topic: str, character: Character) -> R | None:
    since = fresh_after(seat)
    if seat.campaign.stamps.get(topic, 0) <= since:
        return None
    where = "character_id = %s AND revision > %s ORDER BY revision DESC, id DESC LIMIT 1"
    for row in seat.hold(sql.select(model, where, character.id, since)):
        if abs(seat.campaign.clock - row.clock) < FRESH_SECONDS:
            return row
    return None
