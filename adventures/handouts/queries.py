"""The handouts that a member may see."""

from adventures.models import Handout, Showing
from campaigns.models import Membership
from campaigns.ordering import in_order
from campaigns.scope import CampaignScope, Missing


def showings_to_me(scope: CampaignScope) -> list[Showing]:
    """Oldest first. Where nothing has been shown, every member's page can share one rendering."""
    if scope.last(Showing, "id") is None:
        return []
    return scope.rows(Showing, member_id=scope.member.id)


def handouts_for(scope: CampaignScope) -> list[Handout]:
    """In the Referee's order for them, and newest first for a player."""
    if scope.is_referee:
        return in_order(scope.rows(Handout))
    ids = tuple(showing.handout_id for showing in showings_to_me(scope))
    scope.preload(Handout, id=ids)
    return [scope.get(Handout, pk) for pk in reversed(ids)]


def shown_handout(scope: CampaignScope, handout_id: int) -> Handout:
    """To a player who has not been shown it, it does not exist."""
    if not (scope.is_referee or any(s.handout_id == handout_id for s in showings_to_me(scope))):
        raise Missing("That handout is no longer there.")
    return scope.get(Handout, handout_id)


def players(scope: CampaignScope) -> list[Membership]:
    return [each for each in scope.rows(Membership) if each.active and not each.is_referee]
