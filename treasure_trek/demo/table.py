"""People round a table, acting without a browser."""

from collections.abc import Sequence
from functools import partial
from random import Random

from accounts.models import User
from campaigns.actions.founding import start_campaign
from campaigns.actions.joining import join
from campaigns.models import Entry, Invite
from campaigns.seat import Seat, seat_for
from campaigns.write import Action, perform
from characters.models import Character, Item


class Table:
    """A new campaign. Dice that are not typed come from `random`, so that a seed repeats them."""

    def __init__(self, name: str, referee: User, players: Sequence[User], random: Random) -> None:
        self.random = random
        self.referee = start_campaign(referee, name)
        [invite] = self.referee.rows(Invite)
        self.players = [join(player, invite) for player in players]

    @property
    def campaign_id(self) -> int:
        return self.referee.campaign.id

    def look(self) -> Seat:
        """The campaign as it now stands, from the Referee's seat."""
        return seat_for(self.referee.member.user_id, self.campaign_id)

    def do(self, seat: Seat, action: Action, **typed: object) -> Entry:
        dice = {name: str(faces) for name, faces in typed.items()}
        return perform(seat, action, typed=dice, chance=partial(self.random.randint, 1)).entry

    def rule(self, action: Action, **typed: object) -> Entry:
        """The Referee acts."""
        return self.do(self.referee, action, **typed)

    def play(self, character: Character, action: Action, **typed: object) -> Entry:
        """A character's player acts."""
        seat = next(each for each in self.players if each.member.id == character.player_id)
        return self.do(seat, action, **typed)

    def item(self, owner: Character, name: str) -> Item:
        return self.look().rows(Item, owner_id=owner.id, name=name)[0]
