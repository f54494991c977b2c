"""For loot and handouts, how to make up a plausible action."""

from adventures.handouts.actions import (
    AddHandout,
    OrderHandouts,
    PutAway,
    RemoveHandout,
    RewordHandout,
    ShowHandout,
)
from adventures.hoards import actions as hoards
from adventures.models import Handout, Loot, Showing
from campaigns.models import Membership


def _lying(pick, coins=False):
    return pick.id(Loot, lambda loot: loot.count and loot.coins == coins)


def _players(pick):
    return (pick.id(Membership, lambda member: not member.is_referee),)


MOVES = {
    hoards.RevealHoard: lambda pick: (f"{pick.number(1, 900)} sp, 3 opals 20 gp each, urn 90 gp",),
    hoards.TakeLoot: lambda pick: (pick.character(), _lying(pick), pick.of(1, 1, 2)),
    hoards.TakeCoins: lambda pick: (_lying(pick, coins=True),),
    hoards.CarryFind: lambda pick: (pick.character(), pick.party_item()),
    hoards.CountLoot: lambda pick: (_lying(pick),),
    hoards.CountItem: lambda pick: (pick.item(lambda item: item.exp_due)[1],),
    hoards.CorrectLoot: lambda pick: (_lying(pick), "Opal", pick.gold(), 2, 1, pick.flip()),
    hoards.RemoveLoot: lambda pick: (_lying(pick),),
    AddHandout: lambda pick: ("A note", "Beware", None, pick.of((), _players(pick))),
    ShowHandout: lambda pick: (pick.id(Handout), _players(pick)),
    RewordHandout: lambda pick: (pick.id(Handout), "A letter", str(pick.gold())),
    OrderHandouts: lambda pick: (pick.id(Handout), pick.of(None, pick.id(Handout))),
    PutAway: lambda pick: (pick.id(Showing),),
    RemoveHandout: lambda pick: (pick.id(Handout),),
}
