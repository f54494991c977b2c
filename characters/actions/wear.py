from dataclasses import dataclass

from campaigns.models import EntryKind
from campaigns.write import Outcome, Write
from characters.actions.base import CharacterAction
from characters.gear.access import own_item
from characters.gear.inventory import describe_wear, roll_for_wear
from characters.models import Character


@dataclass(frozen=True)
class RollWear(CharacterAction):
    """Rolls the die named `wear`."""

    kind = EntryKind.GEAR
    item_id: int

    def apply(self, write: Write, character: Character) -> Outcome:
        item = own_item(write, character, self.item_id)
        wear = roll_for_wear(write, item, "wear")
        return Outcome(f"{character}'s {describe_wear(item, wear)}.")
