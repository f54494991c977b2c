from characters.models.character import Character, Status
from characters.models.daily_use import DailyUse
from characters.models.draft import CharacterDraft
from characters.models.effect import Effect
from characters.models.item import Item

__all__ = ["Character", "CharacterDraft", "DailyUse", "Effect", "Item", "Status"]
