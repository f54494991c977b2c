"""What a Cleric's god gives and forbids, apart from spells."""

from collections.abc import Iterable
from decimal import Decimal

from rules.engine.character import Character
from rules.engine.gear import Item, Use, WornAs
from rules.engine.loadout import Loadout
from rules.engine.origins import Alignment
from rules.engine.traits import ALIGNMENT_PARAGON, DESTROY_UNDEAD


def why_no_turning(loadout: Loadout) -> str | None:
    if loadout.carrying(Use.HOLY_SYMBOL):
        return None
    return "Turn Undead needs a Holy Symbol. Carry one, or fix one to a shield that you carry."


def destroying_pool(character: Character) -> int:
    """The Hit Dice of undead that a successful turning destroys."""
    return character.level // 2 if character.has(DESTROY_UNDEAD) else 0


def count_destroyed(pool: int, hit_dice: Iterable[Decimal]) -> int:
    """How many of these undead the pool covers, starting with the weakest."""
    count, left = 0, Decimal(pool)
    for each in sorted(hit_dice):
        left -= each
        count += left >= 0
    return count


def alignment_language(character: Character) -> str | None:
    return character.alignment.capitalize() if character.has(ALIGNMENT_PARAGON) else None


def item_taboo(character: Character, item: Item) -> str | None:
    """The taboo that an item falls under, for this character."""
    if not character.has(ALIGNMENT_PARAGON):
        return None
    if character.alignment == Alignment.LAWFUL and item.is_weapon and item.bladed:
        return "A Lawful Cleric neither carries nor uses a weapon that cuts or pierces."
    if character.alignment == Alignment.CHAOTIC and item.worn_as == WornAs.SHIELD:
        return "A Chaotic Cleric never uses a shield in battle."
    return None


def taboo_items(loadout: Loadout) -> list[Item]:
    """Forbidden weapons anywhere on the character, and a forbidden shield in hand."""
    character = loadout.character
    if not character.has(ALIGNMENT_PARAGON):
        return []
    borne = (item for item in loadout.carried if item.is_weapon or item == loadout.shield)
    return [item for item in borne if item_taboo(character, item)]
