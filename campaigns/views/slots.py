"""Places on a shared page that features fill, so that the page need not know every feature."""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from campaigns.seat import Seat

Context = Mapping[str, Any]
PanelContext = Callable[..., Context | None]


@dataclass(frozen=True)
class Panel:
    order: int
    template: str
    context: PanelContext


@dataclass(frozen=True, eq=False)
class Tab:
    order: int
    label: str
    url_name: str
    icon: str
    # Takes the seat, and for a character's tab the character too.
    shown: Callable[..., bool] = lambda *subjects: True


PANELS: dict[str, list[Panel]] = defaultdict(list)
TABS: dict[str, list[Tab]] = defaultdict(list)


def panel(slot: str, template: str, *, order: int) -> Callable[[PanelContext], PanelContext]:
    """Show a template in a slot. The function takes the seat and the slot's subjects, and
    returns the template's context, or None to show nothing."""

    def register(context: PanelContext) -> PanelContext:
        insort(PANELS[slot], Panel(order, template, context), key=attrgetter("order"))
        return context

    return register


def add_tab(strip: str, tab: Tab) -> None:
    insort(TABS[strip], tab, key=attrgetter("order"))


def for_referees(seat: Seat, *subjects: object) -> bool:
    return seat.is_referee
