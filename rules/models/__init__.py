from rules.models.equipment import Equipment, EquipmentFields
from rules.models.kits import Kit, KitFields
from rules.models.monsters import Monster, MonsterFields
from rules.models.rows import RowFields, SiteRow, TableEdit
from rules.models.spells import Spell, SpellFields, SpellList, SpellTargets
