"""The Referee's screen. Each part is kept until what it shows has changed."""

from collections.abc import Hashable, Sequence

from django.http import HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.urls import path
from markupsafe import Markup

from campaigns import log, topics
from campaigns.seat import Seat
from campaigns.views.acting import submit
from campaigns.views.kept_panels import kept_panel
from campaigns.views.log_lines import log_html
from campaigns.views.notes import notes_editor, posted_draft
from campaigns.views.pages import piece, reused_page
from campaigns.views.request import Request
from campaigns.views.seating import referee_action, referee_page
from campaigns.views.slots import Context, Tab, add_tab, for_referees
from characters.models import Character, Status
from characters.sheets import preload
from play.actions.referee_notes import WriteRefereeNotes
from play.models import RefereeNotes
from play.sessions.current import is_present
from play.views.party import at_a_glance, reused_for_each
from play.views.screen_tools import party_tools
from play.views.time import time_panel
from rules.engine.clock import format_left
from treasure_trek.web.addresses import url

LOG_LINES = 8


@referee_page
def referee_screen(request: Request) -> HttpResponse:
    return reused_page(request, "play/screen/page.html", lambda: _context(request.seat))


def _context(seat: Seat) -> Context:
    party = [each for each in seat.rows(Character) if each.in_play]
    return {
        "rows": [Markup(row) for row in reused_for_each(seat, "row", party, _rows)],
        "tools": party_tools(seat, party),
        "time": time_panel(seat),
        "log": log_html(seat, log.lines(seat, limit=LOG_LINES)),
    }


def _rows(seat: Seat, characters: Sequence[Character]) -> list[str]:
    preload(seat, characters)
    return [_row(seat, each) for each in characters]


def _row(seat: Seat, character: Character) -> str:
    absent = character.status == Status.ACTIVE and not is_present(seat, character)
    context = {**at_a_glance(seat, character), "absent": absent, "format_left": format_left}
    return piece(seat, "play/screen/row.html", context)


@kept_panel("screen.help", "play/screen/keys.html", order=10, version=lambda seat: None)
def keyboard_shortcuts(seat: Seat) -> Context:
    return {}


def _notes_version(seat: Seat) -> Hashable:
    return int(seat.campaign.stamps.get(topics.REFEREE, 0))


@kept_panel("screen.main", "play/screen/notes.html", order=90, version=_notes_version)
def private_notes(seat: Seat) -> Context:
    text = "".join(notes.text for notes in seat.rows(RefereeNotes))
    editor = notes_editor(seat, url("save_referee_notes", seat.campaign.id), text)
    return {"text": text, "editor": editor}


@referee_action
def save_referee_notes(request: Request) -> HttpResponseBase:
    return submit(request, WriteRefereeNotes(posted_draft(request)))


@referee_page
def referee_entrance(request: Request) -> HttpResponse:
    """To the screen, or until there are characters to the page that invites the players."""
    seat = request.seat
    name = "referee_screen" if seat.rows(Character) else "campaign"
    return HttpResponseRedirect(url(name, seat.campaign.id))


campaign_urls = [
    path("screen/", referee_screen, name="referee_screen"),
    path("screen/notes/", save_referee_notes, name="save_referee_notes"),
    path("referee/", referee_entrance, name="referee_entrance"),
]
add_tab("campaign", Tab(10, "Screen", "referee_screen", "eye", for_referees))
