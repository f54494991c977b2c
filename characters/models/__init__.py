from characters.models.artifice import Artifice
from characters.models.character import Character, Status
from characters.models.daily_use import DailyUse
from characters.models.draft import CharacterDraft
from characters.models.effect import Effect
from characters.models.item import Item
from characters.models.lock import Lock
from characters.models.magic import KnownSpell, PreparedSpell
from characters.models.portrait import Portrait
from characters.models.setback import Setback
from characters.models.transgression import Transgression

__all__ = [
    "Artifice",
    "Character",
    "CharacterDraft",
    "DailyUse",
    "Effect",
    "Item",
    "KnownSpell",
    "Lock",
    "Portrait",
    "PreparedSpell",
    "Setback",
    "Status",
    "Transgression",
]
