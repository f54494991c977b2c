from rules.forms.equipment import EquipmentForm
from rules.forms.monsters import MonsterForm
from rules.forms.rows import RowForm
from rules.forms.spells import SpellForm

__all__ = ["EquipmentForm", "MonsterForm", "RowForm", "SpellForm"]
