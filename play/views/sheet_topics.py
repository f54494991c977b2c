"""When a sheet shows something of the rest of the party, and so must follow all the news."""

from campaigns.seat import Seat
from campaigns.views.slots import Context, panel
from characters.models import Character
from play.combat.fights import running_fight
from play.views.calls import wanted_for_a_roll
from rules.engine.sheet import Sheet


@panel("sheet.topics", "play/every_topic.html", order=10)
def every_topic(seat: Seat, character: Character, sheet: Sheet) -> Context | None:
    shows_others = (
        seat.is_referee
        or not character.in_play  # its heirs
        or running_fight(seat) is not None
        or any(each.id != character.id for each in wanted_for_a_roll(seat))
    )
    return {} if shows_others else None
