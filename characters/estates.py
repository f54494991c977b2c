"""Where a dead character's gear and gold stand."""

from characters.models import Character, Status


def is_buried(character: Character) -> bool:
    return character.heir_id == character.id


def is_unsettled(character: Character) -> bool:
    return character.status == Status.DEAD and character.gold_passed_on is None


def is_owed(character: Character) -> bool:
    """Back from the dead, with their things still in other hands."""
    return character.in_play and character.gold_passed_on is not None
