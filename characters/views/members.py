from campaigns.models import Membership
from campaigns.seat import Seat


def member_choices(seat: Seat, *, without: int | None = None) -> list[tuple[int, str]]:
    """The people whom a character can be given to."""
    return [(m.id, m.name) for m in seat.rows(Membership) if m.active and m.id != without]
