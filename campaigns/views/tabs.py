"""A strip of tabs. It differs between campaigns only in their ids, so is drawn once for all."""

from functools import lru_cache

from markupsafe import Markup

from campaigns.models import CampaignRow
from campaigns.seat import Seat
from campaigns.views.slots import TABS, Tab
from treasure_trek.web.addresses import url_format
from treasure_trek.web.templating import render_template


def tab_strip(
    seat: Seat, strip: str, *subjects: CampaignRow, current: tuple[str, ...], dock: bool
) -> Markup:
    """`current` names the routes to mark."""
    shown = tuple([tab for tab in TABS[strip] if tab.shown(seat, *subjects)])
    marked = tuple([tab for tab in shown if tab.url_name in current])
    ids = (seat.campaign.id, *(each.id for each in subjects))
    return Markup(_drawn(strip, shown, marked, dock, len(ids)).format(*ids))


@lru_cache(maxsize=256)
def _drawn(
    strip: str, shown: tuple[Tab, ...], marked: tuple[Tab, ...], dock: bool, ids: int
) -> str:
    tabs = [(url_format(tab.url_name, ids), tab.label, tab.icon, tab in marked) for tab in shown]
    return render_template("campaigns/tabs.html", {"strip": strip, "tabs": tabs, "dock": dock})
