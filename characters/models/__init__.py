from characters.models.character import Character, Status
from characters.models.draft import CharacterDraft
from characters.models.effect import Effect
from characters.models.item import Item

__all__ = ["Character", "CharacterDraft", "Effect", "Item", "Status"]
