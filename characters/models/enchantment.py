from typing import Any

from django.db import models

from rules.engine.mods import Target, describe_mod
from rules.engine.spells import Spell
from rules.engine.wording import listed, plural
from rules.models.rows import choices_of


class EnchantmentFields(models.Model):
    """The magic in an item: a Mod, a spell or both. It is part of the row, and so goes with it."""

    mod_target = models.CharField("Mod", max_length=20, choices=choices_of(Target), blank=True)
    mod_amount = models.SmallIntegerField("Mod amount", default=0)
    # The fields of one `Spell`.
    spell = models.JSONField(null=True)
    # With none, the spell can be cast without limit.
    charges = models.PositiveSmallIntegerField(null=True)

    class Meta:
        abstract = True

    @property
    def held_spell(self) -> Spell | None:
        return Spell(**self.spell) if self.spell else None

    @property
    def magic(self) -> str:
        """`+5% to hit and Cinder Dart (3 charges)`, or nothing."""
        powers = [describe_mod(self.mod_target, self.mod_amount)] if self.mod_target else []
        if self.spell and self.charges is None:
            powers.append(self.spell["name"])
        elif self.spell:
            powers.append(f"{self.spell['name']} ({plural(self.charges or 0, 'charge')})")
        return listed(powers)

    def enchantment(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in EnchantmentFields._meta.fields}
