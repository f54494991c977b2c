from collections.abc import Callable, Hashable

from markupsafe import Markup

from campaigns.seat import Seat
from campaigns.views.pages import piece
from campaigns.views.reuse import reused
from campaigns.views.slots import Context, PanelContext, panel


def kept_panel(
    slot: str, template: str, *, order: int, version: Callable[[Seat], Hashable]
) -> Callable[[PanelContext], PanelContext]:
    """As `panel`, for a slot with no subjects. It is drawn afresh only when `version` changes."""

    def register(context: PanelContext) -> PanelContext:
        def draw(seat: Seat) -> str:
            found = context(seat)
            return "" if found is None else piece(seat, template, found)

        @panel(slot, "campaigns/kept_panel.html", order=order)
        def kept(seat: Seat) -> Context | None:
            html = reused(seat, (template, seat.is_referee), version(seat), lambda: draw(seat))
            return {"html": Markup(html)} if html else None

        return context

    return register
