from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models.functions import Lower

from campaigns.models.base import CampaignRow
from rules.models import EquipmentFields, KitFields, MonsterFields, SpellFields

SITE_REF = "site-"
OWN_REF = "own-"


class Homebrew(CampaignRow):
    """A campaign's own row, or its version of a site row.

    A version follows the site row in every column but those in `changed`. It keeps the others
    too, and stands alone on them in an installation that has no such site row.
    """

    site_key = models.CharField(max_length=100, blank=True)
    changed = ArrayField(models.CharField(max_length=40), default=list, blank=True)
    retired = models.BooleanField("hidden", default=False)

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "site_key"],
                condition=~models.Q(site_key=""),
                name="%(class)s_one_version",
                violation_error_message="The campaign has another version of that row by now.",
            ),
            models.UniqueConstraint(
                "campaign",
                Lower("name"),
                condition=models.Q(site_key=""),
                name="%(class)s_one_of_a_name",
                violation_error_message="The campaign has another row of that name by now.",
            ),
        ]

    @property
    def ref(self) -> str:
        """Names the row in forms and addresses. A site row keeps its ref when it is changed."""
        return f"{SITE_REF}{self.site_key}" if self.site_key else f"{OWN_REF}{self.id}"


class HomebrewEquipment(EquipmentFields, Homebrew):
    class Meta(Homebrew.Meta):
        abstract = False
        verbose_name = "item"


class HomebrewKit(KitFields, Homebrew):
    class Meta(Homebrew.Meta):
        abstract = False
        verbose_name = "kit"


class HomebrewSpell(SpellFields, Homebrew):
    class Meta(Homebrew.Meta):
        abstract = False
        verbose_name = "spell"


class HomebrewMonster(MonsterFields, Homebrew):
    class Meta(Homebrew.Meta):
        abstract = False
        verbose_name = "monster"
