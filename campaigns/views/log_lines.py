from collections.abc import Sequence

from markupsafe import Markup

from campaigns.actions.undo import why_not_undo
from campaigns.log import Line
from campaigns.seat import Seat
from campaigns.views.pages import piece


def log_html(seat: Seat, lines: Sequence[Line]) -> Markup:
    """Entries as every page lists them, each with Undo for whoever may."""

    def may_undo(line: Line) -> bool:
        return not line.undone and why_not_undo(seat, line) is None

    return piece(seat, "campaigns/log_lines.html", {"lines": lines, "may_undo": may_undo})
