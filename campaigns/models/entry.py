from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models
from django.db.models.expressions import RawSQL
from django.utils import timezone

from campaigns.models.base import Recorded
from database.names import unaccented_sql


def words_of(text: str, campaign_id: str) -> str:
    """Each word is marked with its campaign, so a search never reads another campaign's."""
    marked = (
        f"regexp_replace(' ' || {text}, '[^[:alnum:]]+', ' c' || {campaign_id}::text || 'x', 'g')"
    )
    return f"strip(to_tsvector('simple', {marked}))"


ALL_WORDS = words_of(unaccented_sql("text || ' ' || referee_text"), "campaign_id")


class EntryKind(models.TextChoices):
    CAMPAIGN = "campaign"
    CHARACTER = "character"
    HP = "hp", "HP"
    GOLD = "gold"
    GEAR = "gear"
    SESSION = "session"
    TREASURE = "treasure"
    EXP = "exp", "EXP and levels"
    ROLL = "roll", "Rolls"
    COMBAT = "combat"
    TIME = "time"
    TRAIT = "trait", "Traits"
    MAGIC = "magic"
    MAP = "map", "Maps"
    MOVE = "move", "Moves"
    NOTES = "notes"
    PARTY = "party", "Parties"
    UNDO = "undo"


class Entry(models.Model):
    """One action in a campaign's log. Only redactions and upgrade steps ever change it."""

    campaign = models.ForeignKey(
        "campaigns.Campaign", models.CASCADE, related_name="entries", db_index=False
    )
    revision = models.PositiveIntegerField()
    member = models.ForeignKey("campaigns.Membership", models.RESTRICT, related_name="+")
    # Undoing a party's setting out removes it, and leaves its entries.
    party = models.ForeignKey(
        "campaigns.Party", models.DO_NOTHING, related_name="+", db_constraint=False, db_index=False
    )
    by_referee = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)
    clock = models.PositiveBigIntegerField()
    session_number = models.PositiveIntegerField(null=True)
    character_ids = ArrayField(models.BigIntegerField(), default=list)

    kind = models.CharField(max_length=12, choices=EntryKind)
    text = models.TextField()
    details = ArrayField(models.TextField(), default=list)
    referee_text = models.TextField(blank=True)
    secret = models.BooleanField(default=False)
    by_hand = models.BooleanField(default=False)
    # Each is {"label", "sides", "value", "typed"}.
    dice = models.JSONField(default=list)
    # See `campaigns.write.changes`.
    changes = models.JSONField(default=list)

    undoable = models.BooleanField(default=True)
    # An entry, its undo, the undo of that… form a chain, at depths 0, 1, 2…
    origin = models.ForeignKey("self", models.CASCADE, null=True, related_name="+", db_index=False)
    depth = models.PositiveIntegerField(default=0)

    # Digests of the idempotency key with its user, and of what was asked for under it.
    key = models.UUIDField(null=True)
    payload = models.UUIDField(null=True)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["campaign", "revision"], name="one_entry_a_revision"),
            models.UniqueConstraint(fields=["key", "campaign"], name="one_entry_a_key"),
            models.UniqueConstraint(fields=["origin", "depth"], name="undone_once"),
        ]
        indexes = [
            GinIndex(
                fields=["character_ids"], name="entries_by_character", gin_pending_list_limit=64
            ),
            # Every search reads all of the pending list, so that is kept short.
            GinIndex(RawSQL(ALL_WORDS, []), name="entries_by_word", gin_pending_list_limit=64),
            models.Index(fields=["party", "revision"], name="entries_by_party"),
            models.Index(fields=["campaign", "kind", "revision"], name="entries_by_kind"),
            models.Index(
                fields=["campaign", "session_number", "revision"], name="entries_by_session"
            ),
            models.Index(
                fields=["campaign", "revision"],
                condition=models.Q(by_hand=True),
                name="entries_by_hand",
            ),
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def is_roll(self) -> bool:
        """A d20 in play, or dice rolled for their own sake. `latest_rolls` asks this in SQL."""
        in_play = self.dice if self.kind != EntryKind.CHARACTER else []
        return any(die["sides"] == 20 or self.kind == EntryKind.ROLL for die in in_play)

    def created(self, model: type[Recorded]) -> list[int]:
        """The ids of the rows of one model that this entry made."""
        label = model._meta.label_lower
        return [c["id"] for c in self.changes if c["op"] == "create" and c["model"] == label]
