"""On a character's pages the party is theirs. Elsewhere a player's is that of whom they play."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from django.http import HttpRequest

from accounts.sessions import SessionStore
from campaigns.cache.store import remembered
from campaigns.models import Party
from campaigns.scope import CampaignScope
from characters.models import Character
from characters.queries import played_by, plays


def last_played(request: HttpRequest, scope: CampaignScope) -> int | None:
    """The id of whichever of their characters a player last looked at, in this browser."""
    last: int | None = request.session.get(_key(scope))
    return last


def note_who_is_played(request: HttpRequest, scope: CampaignScope, character_id: int) -> None:
    # A stream asks for its page again and again, which is no choice of the player's.
    is_looking = request.method == "GET" and "HTTP_LIVE" not in request.META
    if is_looking and last_played(request, scope) != character_id:
        named = _whereabouts(scope, character_id)
        if named and named.is_theirs:
            session = cast(SessionStore, request.session)
            session.may_go_unsaved = not session.modified
            session[_key(scope)] = character_id


def likely_parties(
    request: HttpRequest, scope: CampaignScope, character_id: int | None
) -> Iterator[int]:
    # Both answers are remembered, as reading characters would be much of a cached page's cost.
    if character_id and (named := _whereabouts(scope, character_id)):
        yield named.party_id
    if scope.is_referee:
        return
    mine = remembered(
        scope.campaign,
        ("played by", scope.member_id),
        lambda: tuple((each.id, each.party_id) for each in played_by(scope)),
    )

    def likelihood(played: tuple[int, int]) -> tuple[bool, ...]:
        party, last_seen = scope.get(Party, played[1]), played[0] == last_played(request, scope)
        return last_seen, bool(party.open_session_number), party.away_from_town

    is_spread = len({party_id for _, party_id in mine}) > 1
    for _, party_id in sorted(mine, key=likelihood, reverse=True) if is_spread else mine:
        yield party_id


class _Whereabouts(NamedTuple):
    party_id: int
    # A player is asking, and plays them.
    is_theirs: bool


def _whereabouts(scope: CampaignScope, character_id: int) -> _Whereabouts | None:
    def read() -> _Whereabouts | None:
        if character := scope.find(Character, character_id):
            is_theirs = not scope.is_referee and character.in_play and plays(scope, character)
            return _Whereabouts(character.party_id, is_theirs)
        return None

    key = ("party of", character_id, scope.member_id, scope.is_referee)
    return remembered(scope.campaign, key, read)


def _key(scope: CampaignScope) -> str:
    return f"playing:{scope.campaign.id}"
