from collections.abc import Callable, Hashable, Sequence

from django.http import HttpResponse
from django.urls import path
from markupsafe import Markup

from campaigns import topics
from campaigns.models import Membership
from campaigns.seat import Seat
from campaigns.views.pages import piece, reused_page
from campaigns.views.request import Request
from campaigns.views.reuse import reused_many
from campaigns.views.seating import page_view
from campaigns.views.slots import Context, Tab, add_tab
from characters.models import Character
from characters.sheets import effects_of, preload, sheet_of
from characters.sheets import party as characters_in_party
from play.models.session import SESSION_TOPIC


@page_view
def party(request: Request) -> HttpResponse:
    return reused_page(request, "play/party.html", lambda: _context(request.seat))


def _context(seat: Seat) -> Context:
    everyone = seat.rows(Character)
    return {
        "cards": cards(seat, [each for each in everyone if each.in_play]),
        "former": [each for each in everyone if not each.in_play],
    }


def cards(seat: Seat, characters: Sequence[Character]) -> list[Markup]:
    """Each character at a glance. Only the cards of those who have changed are drawn afresh."""
    return [Markup(html) for html in reused_for_each(seat, "card", characters, _draw)]


def reused_for_each(
    seat: Seat,
    name: str,
    characters: Sequence[Character],
    draw: Callable[[Seat, Sequence[Character]], list[str]],
    beside: Callable[[Character], Hashable] = lambda character: None,
) -> list[str]:
    """A piece for each character, kept until that character, the campaign or its members change.

    `beside` gives whatever else it shows.
    """
    stamps = seat.campaign.stamps
    shared = (stamps.get(topics.CAMPAIGN), stamps.get(topics.MEMBERS))
    wanted = {
        each: (
            (name, each.id, seat.is_referee),
            (shared, stamps.get(topics.character(each.id)), beside(each)),
        )
        for each in characters
    }
    return reused_many(seat, wanted, lambda stale: draw(seat, stale))


def table_version(seat: Seat) -> Hashable:
    """Changes with the campaign, its members, its session, and the names in its party."""
    stamps = seat.campaign.stamps
    names = tuple((each.id, each.name) for each in characters_in_party(seat))
    return names, *map(stamps.get, (topics.CAMPAIGN, topics.MEMBERS, SESSION_TOPIC))


def _draw(seat: Seat, characters: Sequence[Character]) -> list[str]:
    preload(seat, characters)
    seat.rows(Membership, id=tuple({each.player_id for each in characters}))
    return [piece(seat, "play/party_card.html", _card(seat, each)) for each in characters]


def _card(seat: Seat, character: Character) -> Context:
    return {**at_a_glance(seat, character), "player": seat.get(Membership, character.player_id)}


def at_a_glance(seat: Seat, character: Character) -> Context:
    sheet = sheet_of(seat, character)
    in_use = {item.id: item for item in (*sheet.loadout.in_hands, *sheet.loadout.armor_in_use)}
    return {
        "character": character,
        "sheet": sheet,
        "effects": effects_of(seat, character),
        "worn_down": [item for item in in_use.values() if item.quality != item.made_quality],
    }


campaign_urls = [path("party/", party, name="party")]
add_tab("campaign", Tab(20, "Party", "party", "users"))
