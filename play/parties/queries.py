from typing import NamedTuple

from campaigns.cache.reads import unrecorded
from campaigns.models import Entry, EntryKind, Party
from campaigns.scope import CampaignScope
from characters.models import Character
from characters.queries import party

GROUPS_REMEMBERED = 3


class Group(NamedTuple):
    name: str
    characters: list[Character]


def recent_groups(scope: CampaignScope) -> list[Group]:
    """Those who last set out together, are all in town, and are no longer a party of their own."""
    founding = {"op": "create", "model": Party._meta.label_lower}
    log = Entry.objects.filter(
        campaign_id=scope.campaign.id, kind=EntryKind.PARTY, changes__contains=[founding]
    )
    in_town = {
        each.id: each
        for one in scope.parties
        if not one.away_from_town
        for each in party(scope, one)
    }
    names, groups = {each.name for each in scope.parties}, []
    seen = [{each.id for each in party(scope, one)} for one in scope.parties]
    with unrecorded():  # Only a new party, which was noted above, can change the answer.
        latest = [
            *log.order_by("-revision").values_list("changes", flat=True)[: 4 * GROUPS_REMEMBERED]
        ]
    for changes in latest:
        moved = [
            scope.find(Character, c["id"]) for c in changes if "party_id" in c.get("after", ())
        ]
        living = [each for each in moved if each and each.in_play]
        ids = {each.id for each in living}
        if ids and ids <= in_town.keys() and ids not in seen:
            name = next(c["fields"]["name"] for c in changes if founding.items() <= c.items())
            groups.append(Group("" if name in names else name, living))
            seen.append(ids)
    return groups[:GROUPS_REMEMBERED]
