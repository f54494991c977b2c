"""Storing a character that the engine has changed, with all that follows from the change."""

from campaigns.write import Write
from characters.gear.transfers import make_room
from characters.health.vitals import revise
from characters.models import Character
from rules.engine import character as rules
from rules.engine.statistics import STATISTICS

_PLAIN = (*map(str, STATISTICS), "kind", "history", "alignment", "character_class", "hp_adjustment")


def reshape(
    write: Write, character: Character, after: rules.Character, *, agreed: bool = False
) -> list[str]:
    """HP follows its maximum. Gear that no longer fits is put aside, once that is `agreed`."""
    revise(
        write,
        character,
        **{name: getattr(after, name) for name in _PLAIN},
        hp_dice=list(after.hp_dice),
        skill_increases=list(after.skill_increases),
    )
    aside = make_room(write, character, agreed=agreed).strip()
    return [aside] if aside else []
