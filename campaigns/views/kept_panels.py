from collections.abc import Callable, Hashable
from typing import Any

from markupsafe import Markup

from campaigns.seat import Seat
from campaigns.views.pages import piece
from campaigns.views.reuse import reused
from campaigns.views.slots import Context, PanelContext, panel


def kept_panel(
    slot: str, template: str, *, order: int, version: Callable[..., Hashable]
) -> Callable[[PanelContext], PanelContext]:
    """As `panel`, but drawn afresh only when `version` changes, which takes what the panel does.

    Where a slot has subjects, one is kept for each row that comes first among them.
    """

    def register(context: PanelContext) -> PanelContext:
        def draw(seat: Seat, *subjects: Any) -> str:
            found = context(seat, *subjects)
            return "" if found is None else piece(seat, template, found)

        @panel(slot, "campaigns/kept_panel.html", order=order)
        def kept(seat: Seat, *subjects: Any) -> Context | None:
            what = (template, seat.is_referee, subjects[0].id if subjects else None)
            html = reused(seat, what, version(seat, *subjects), lambda: draw(seat, *subjects))
            return {"html": Markup(html)} if html else None

        return context

    return register
