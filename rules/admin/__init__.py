from django.contrib import admin

from rules.admin.tables import EquipmentAdmin, MonsterAdmin, SpellAdmin
from rules.models import Equipment, Monster, Spell

admin.site.site_header = "Treasure Trek admin"
admin.site.site_title = "Treasure Trek admin"
admin.site.index_title = "Tables and accounts"

admin.site.register(Equipment, EquipmentAdmin)
admin.site.register(Spell, SpellAdmin)
admin.site.register(Monster, MonsterAdmin)
