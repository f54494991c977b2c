from collections.abc import Hashable

from campaigns.seat import Seat
from campaigns.views.kept_panels import kept_panel
from campaigns.views.slots import Context
from characters.models import Character
from play.models.session import AWARDS_TOPIC
from play.sessions.charts import charts_of


def _version(seat: Seat) -> Hashable:
    names = [(character.id, character.name) for character in seat.rows(Character)]
    return seat.campaign.stamps.get(AWARDS_TOPIC), tuple(names)


@kept_panel("campaign.main", "play/sessions/charts.html", order=50, version=_version)
def charts(seat: Seat) -> Context | None:
    drawn = AWARDS_TOPIC in seat.campaign.stamps and charts_of(seat)
    return {"charts": drawn} if drawn else None
