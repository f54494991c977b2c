"""A place, its text, and what play has done to it. No player sees any of these rows."""

from django.contrib.postgres.fields import ArrayField
from django.db import models

from campaigns.cache.reads import busy_fields
from campaigns.models import CampaignRow, Party
from campaigns.models.base import Prepared
from play.models import MonsterGroup
from rules.engine import dice
from rules.engine.keys import MAX_LABEL, MAX_PART, Kind
from rules.models.rows import NAME_LIMIT, choices_of

# The kind of section that holds what came up on a table. It is live, but no part of the key.
RESULT = "result"


class Place(Prepared):
    """One with no rooms is a set of tables and stat blocks, which every place can use."""

    name = models.CharField(max_length=NAME_LIMIT)
    source = models.CharField(max_length=NAME_LIMIT, blank=True)
    has_rooms = models.BooleanField(default=True)
    # How the Referee says that a line or a phrase is to be read, by its `folded` words.
    corrections = models.JSONField(default=dict)
    # The monsters that the text calls by other names, by the `name_key` of those.
    aliases = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.name


class Section(CampaignRow):
    """A room, a table, a stat block or some notes. Joined in order, they are the place's text."""

    place = models.ForeignKey(Place, models.CASCADE, related_name="+")
    position = models.PositiveIntegerField(default=0)
    text = models.TextField(max_length=MAX_PART, blank=True)
    entered = models.BooleanField(default=False)

    # These are read from the text whenever it is saved.
    kind = models.CharField(max_length=10, choices=[*choices_of(Kind), (RESULT, "Result")])
    label = models.CharField("number", max_length=MAX_LABEL, blank=True)
    name = models.CharField(max_length=NAME_LIMIT, blank=True)
    body = models.TextField(max_length=MAX_PART, blank=True)
    tables = ArrayField(models.CharField(max_length=NAME_LIMIT), default=list)
    monsters = ArrayField(models.CharField(max_length=NAME_LIMIT), default=list)
    wandering = models.BooleanField(default=False)

    class Meta:
        verbose_name = "room or table"

    def __str__(self) -> str:
        return title_of(self.kind, self.label, self.name)


def title_of(kind: str, label: str, name: str) -> str:
    if label:
        return f"{label}. {name}" if name else f"Room {label}"
    return name or kind.capitalize()


@busy_fields("spent")
class Visit(CampaignRow):
    """Where a party is, how long it has been there, and what last came up on a table."""

    IGNORED_BY_UNDO = frozenset(
        {"place_id", "room_id", "result_id", "left", "rested", "healing", "rations"}
    )
    STOPS_AT_ZERO = frozenset({"spent"})

    party = models.ForeignKey(Party, models.CASCADE, related_name="+")
    place = models.ForeignKey(Place, models.SET_NULL, null=True, related_name="+")
    room = models.ForeignKey(Section, models.SET_NULL, null=True, related_name="+")
    result = models.ForeignKey(Section, models.SET_NULL, null=True, related_name="+")
    spent = models.PositiveBigIntegerField("time spent", default=0)
    checking = models.BooleanField("wandering checks", default=True)

    # The seconds left of a span that an encounter cut short. The rest are for one that was a rest.
    left = models.PositiveIntegerField(default=0)
    rested = models.PositiveIntegerField(default=0)
    healing = models.CharField(max_length=dice.MAX_LENGTH, blank=True)
    rations = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["party"],
                name="one_visit_a_party",
                violation_error_message="The party has gone into a place again since.",
            )
        ]

    def __str__(self) -> str:
        return "The party's visit"


class Mention(CampaignRow):
    """Play that a phrase of a section led to. After an edit, it goes by its subject."""

    section = models.ForeignKey(Section, models.CASCADE, related_name="+")
    phrase = models.CharField(max_length=NAME_LIMIT)
    subject = models.CharField(max_length=NAME_LIMIT)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"“{self.phrase}”"


class Meeting(Mention):
    """Monsters that the party has fought. Those of the group who live are still there."""

    group = models.ForeignKey(MonsterGroup, models.CASCADE, related_name="+")


class Reveal(Mention):
    """Treasure that the party has been shown."""
