from campaigns.write import Write, invariant
from characters.estates import is_buried
from characters.models import Character


@invariant
def the_living_are_not_buried(write: Write) -> None:
    for character in write.changed(Character, "status"):
        if character.in_play and is_buried(character):
            write.set(character, gold_passed_on=None, heir_id=None)
