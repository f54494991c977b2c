"""From a seat to its game sessions, and to who is at the open one."""

from campaigns.seat import Missing, Seat
from characters.models import Character, Status
from characters.sheets import party
from database import sql
from play.models import Attendance, GameSession
from rules.engine.refusal import Refusal


def open_session(seat: Seat) -> GameSession | None:
    """The session in play, or ended and waiting for approval."""
    number = seat.campaign.open_session_number
    return None if number is None else session_numbered(seat, number)


def require_open_session(seat: Seat) -> GameSession:
    if session := open_session(seat):
        return session
    who = "Open" if seat.is_referee else "Ask the Referee to open"
    raise Refusal(f"No session is open. {who} one on the Session page.")


def session_numbered(seat: Seat, number: int) -> GameSession:
    for session in seat.rows(GameSession, number=number):
        return session
    raise Missing(f"There is no session {number}.")


def latest_sessions(seat: Seat, limit: int, before: int | None = None) -> list[GameSession]:
    """Newest first."""
    where = "campaign_id = %s AND number < coalesce(%s, number + 1) ORDER BY number DESC LIMIT %s"
    return seat.hold(sql.select(GameSession, where, seat.campaign.id, before, limit))


def session_before(seat: Seat, session: GameSession) -> GameSession | None:
    return next(iter(latest_sessions(seat, 1, before=session.number)), None)


def attendance(seat: Seat) -> dict[int, Attendance]:
    """The Referee's marks for the open session, by character id."""
    number = seat.campaign.open_session_number
    marks = seat.rows(Attendance, session_number=number) if number else []
    return {mark.character_id: mark for mark in marks}


def is_present(seat: Seat, character: Character) -> bool:
    return _attends(character, attendance(seat).get(character.id))


def _attends(character: Character, mark: Attendance | None) -> bool:
    if mark is None or mark.present is None or character.status == Status.PENDING:
        return character.status == Status.ACTIVE
    return mark.present


def present(seat: Seat) -> list[Character]:
    """The active party less the absent: all of it, when no session is open."""
    marks = attendance(seat)
    return [character for character in party(seat) if _attends(character, marks.get(character.id))]
