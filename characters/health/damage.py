"""A physical hit: armor takes some of it, and every piece in use may wear."""

from dataclasses import dataclass

from campaigns.write import Write
from characters.gear.inventory import describe_wear, roll_for_wear
from characters.health.vitals import hurt
from characters.models import Character, Item
from characters.sheets import sheet_of
from rules.engine.damage import damage_through
from rules.engine.explained import Explained
from rules.engine.sheet import Sheet


@dataclass(frozen=True)
class Hit:
    taken: Explained
    wear: list[str]
    # Sentences for the entry's text, each after a space: ` Leather is now Poor.`
    worsened: str

    @property
    def details(self) -> list[str]:
        armor = [f"Damage {self.taken}"] if len(self.taken.parts) > 1 else []
        return [*armor, *self.wear]


def take_hit(write: Write, character: Character, damage: int, sheet: Sheet | None = None) -> Hit:
    """The wear dice are named `wear-body`, `wear-helmet` and `wear-shield`."""
    sheet = sheet or sheet_of(write, character)
    taken = damage_through(sheet.armor, damage)
    hurt(write, character, taken.total)
    pieces = [write.get(Item, piece.id) for piece in sheet.loadout.armor_in_use if piece.quality]
    rolls = [(piece, roll_for_wear(write, piece, f"wear-{piece.worn_as}")) for piece in pieces]
    worsened = (f" {piece} is now {wear.after.label}." for piece, wear in rolls if wear.worsened)
    return Hit(taken, [describe_wear(*roll) for roll in rolls], "".join(worsened))
