"""Where a dead character's gear and gold stand."""

from campaigns.write import Write
from characters.models import Character, Item, Status


def is_buried(character: Character) -> bool:
    return character.heir_id == character.id


def is_unsettled(character: Character) -> bool:
    return character.status == Status.DEAD and character.gold_passed_on is None


def is_owed(character: Character) -> bool:
    """Back from the dead, with their things still in other hands."""
    return character.in_play and character.gold_passed_on is not None


def close_bequest(write: Write, character: Character) -> None:
    """What the character left can no longer be offered back."""
    with write.batch():
        for item in write.rows(Item, left_by_id=character.id):
            write.set(item, left_by_id=None)
    write.set(character, gold_passed_on=None, heir_id=None)
