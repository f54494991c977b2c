from markupsafe import Markup

from campaigns.seat import Seat
from campaigns.views.pages import piece
from campaigns.views.reuse import reused
from campaigns.views.slots import Context, panel
from characters.models import Character
from play.charts import charts_of
from play.models.session import AWARDS_TOPIC


@panel("campaign.main", "play/sessions/drawn.html", order=50)
def charts(seat: Seat) -> Context:
    def draw() -> str:
        drawn = charts_of(seat)
        return piece(seat, "play/sessions/charts.html", {"charts": drawn}) if drawn else ""

    names = [(character.id, character.name) for character in seat.rows(Character)]
    version = (seat.campaign.stamps.get(AWARDS_TOPIC), tuple(names))
    return {"html": Markup(reused(seat, "charts", version, draw))}
