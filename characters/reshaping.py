"""Storing a character that the engine has changed, with all that follows from the change."""

from campaigns.write import Offer, RefusalWithOffer, Write
from characters.inventory import stash_misfits
from characters.models import Character
from characters.vitals import revise
from rules.engine import character as rules
from rules.engine.packing import crowding_message
from rules.engine.statistics import STATISTICS
from rules.engine.wording import listed

_PLAIN = (*map(str, STATISTICS), "kind", "history", "alignment", "character_class", "hp_adjustment")


def reshape(
    write: Write, character: Character, after: rules.Character, *, stash: bool = False
) -> list[str]:
    """HP follows its maximum. Gear that no longer fits is refused, or with `stash` moved."""
    revise(
        write,
        character,
        **{name: getattr(after, name) for name in _PLAIN},
        hp_dice=list(after.hp_dice),
        skill_increases=list(after.skill_increases),
    )
    displaced = stash_misfits(write, character)
    if displaced and not stash:
        offer = Offer("Send to the stash", "stash", "on")
        raise RefusalWithOffer(crowding_message(displaced), offer)
    return [f"To the stash: {listed([item.full_name for item in displaced])}"] * bool(displaced)
