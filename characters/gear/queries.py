"""What a member may get at: the town, the stashes, the mounts and other people's things."""

from campaigns.models import Party
from campaigns.scope import CampaignScope, Missing
from characters.models import Character, Item, Status
from characters.queries import loadout_of, party, plays
from rules.engine.loadout import Spot
from rules.engine.packing import STASHES_CLOSED, Reach, why_out_of_reach
from rules.engine.refusal import Refusal

TOWN_CLOSED = "The party is away from town. The shop and the blacksmith open when it is back."


def party_reach(scope: CampaignScope) -> Reach:
    return Reach(town=not scope.party.away_from_town, mounts=not scope.party.mounts_left_behind)


def reach_of(scope: CampaignScope) -> Reach:
    """Nothing is out of the Referee's reach."""
    return Reach() if scope.is_referee else party_reach(scope)


def require_town(scope: CampaignScope) -> None:
    if not reach_of(scope).town:
        raise Refusal(TOWN_CLOSED)


def require_reach(scope: CampaignScope, character: Character, spot: Spot) -> None:
    reach = reach_of(scope)
    if reach != Reach() and (reason := why_out_of_reach(loadout_of(scope, character), spot, reach)):
        raise Refusal(reason)


def may_share(scope: CampaignScope, character: Character) -> bool:
    return scope.is_referee or character.status == Status.ACTIVE


def require_accepted(scope: CampaignScope, character: Character) -> None:
    if not may_share(scope, character):
        raise Refusal(
            f"Nothing passes between {character} and the party until the Referee accepts them."
        )


def recipients(scope: CampaignScope, giver: Character) -> list[Character]:
    """Those in the giver's party, and in town those of any other party that is there."""
    in_town = [] if scope.party.away_from_town else scope.parties
    others = [each for each in in_town if each is not scope.party and not each.away_from_town]
    return [
        each for one in (scope.party, *others) for each in party(scope, one) if each.id != giver.id
    ]


def run_by(scope: CampaignScope) -> list[Character]:
    """The accepted characters that this member can take things for."""
    return [each for each in party(scope) if scope.is_referee or plays(scope, each)]


def own_item(scope: CampaignScope, character: Character, item_id: int) -> Item:
    """One of the character's items, which must be within reach."""
    for item in scope.rows(Item, owner_id=character.id):
        if item.id == item_id:
            require_reach(scope, character, Spot(item.place, item.container_id))
            return item
    raise Missing(f"{character} no longer has that item.")


def party_item(scope: CampaignScope, item_id: int) -> Item:
    """An item of the party's. If someone has just taken it, the refusal says who."""
    if not reach_of(scope).town:
        raise Refusal(STASHES_CLOSED)
    item = scope.find(Item, item_id)
    if item is None:
        raise Missing("That is no longer in the party's stash. The log says where it went.")
    if item.owner_id is not None:
        raise Refusal(f"{scope.get(Character, item.owner_id)} has already taken {item.full_name}.")
    if (finders := finders_of(scope, item)) not in (None, scope.party):
        raise Refusal(f"{item.full_name} was found by {finders}, who have not shared it.")
    return item


def finders_of(scope: CampaignScope, item: Item) -> Party | None:
    """The party whose own this thing in the stash is, where there are others to keep it from."""
    return scope.party_now(item.finders_id) if item.finders_id and scope.parties[1:] else None
