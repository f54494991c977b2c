from django.db import models

from rules.engine.kits import read_list
from rules.models.rows import NOTES_LIMIT, RowFields, SiteRow


class KitFields(RowFields):
    """A shopping list. It names its items, so each campaign's own shop fills it."""

    description = models.CharField(
        max_length=200, blank=True, help_text="One line that helps a player to choose."
    )
    contents = models.TextField(
        max_length=NOTES_LIMIT,
        help_text="One item on each line, most needed first, such as Rope, Torch x3 or Poor "
        "Dagger. A buyer skips whatever they already have, cannot afford or cannot carry.",
    )

    class Meta:
        abstract = True

    @property
    def summary(self) -> str:
        return ", ".join(dict.fromkeys(name for name, _ in read_list(self.contents)))


class Kit(KitFields, SiteRow):
    class Meta(SiteRow.Meta):
        abstract = False
