"""A request's party. Characters are not known here, so their app says where they are."""

import re
from collections.abc import Callable, Iterator

from django.http import HttpRequest

from campaigns.models import Party
from campaigns.scope import CampaignScope
from campaigns.write.hooks import party_mark

# Each is given the id of the character that the address names, if any. It gives the ids of the
# parties that the request may be about, the likeliest first.
CANDIDATES: list[Callable[[HttpRequest, CampaignScope, int | None], Iterator[int]]] = []
# Each is told when a player asks for an address that names a character.
VISITS: list[Callable[[HttpRequest, CampaignScope, int], None]] = []
# Sent by a page, so that each of a Referee's tabs stays with its own party.
_HEADER = "HTTP_PARTY"
# Undoing a split removes its party, and the Referee goes back to the one that they ran before.
_CHOICES_KEPT = 5


def enter_party(request: HttpRequest, scope: CampaignScope, character_id: int | None) -> None:
    """A form goes to the party that it was drawn for, if that is still a candidate."""
    for note in VISITS:
        if character_id and not scope.is_referee:
            note(request, scope, character_id)
    scope.party_id = scope.parties[0].id
    if scope.parties[1:]:
        marks, passed = request.POST.get("moment", "").split(), []
        for pk in _candidates(request, scope, character_id):
            if not marks or party_mark(pk) in marks:
                scope.party_id = pk
                return
            passed.append(pk)
        scope.party_id = passed[0] if passed else scope.party_id


def _candidates(
    request: HttpRequest, scope: CampaignScope, character_id: int | None
) -> Iterator[int]:
    """One at a time, since the first usually settles it and the later ones cost queries."""
    for ask in CANDIDATES:
        yield from ask(request, scope, character_id)
    if scope.is_referee:
        for each in (request.META.get(_HEADER, ""), *_choices(request, scope)):
            if re.fullmatch("[0-9]{1,18}", each) and scope.find(Party, int(each)):
                yield scope.party_now(int(each)).id
        yield from (party.id for party in scope.parties)


def choose_party(request: HttpRequest, scope: CampaignScope, party_id: int) -> None:
    """For a Referee. It holds for the reply, and for pages that they open later."""
    request.META[_HEADER] = str(party_id)
    latest = dict.fromkeys([str(party_id), *_choices(request, scope)])
    request.session[_key(scope)] = " ".join(list(latest)[:_CHOICES_KEPT])


def _choices(request: HttpRequest, scope: CampaignScope) -> list[str]:
    return str(request.session.get(_key(scope), "")).split()


def _key(scope: CampaignScope) -> str:
    return f"party:{scope.campaign.id}"
