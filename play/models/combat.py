from django.contrib.postgres.fields import ArrayField
from django.db import models

from campaigns.cache.reads import busy_fields
from campaigns.models import CampaignRow, Party
from campaigns.models.base import Prepared
from characters.models import Character
from maps.models import Map, Token
from rules.engine import dice
from rules.engine.attacks import armor_class_odds
from rules.engine.mods import Mod, Source, Target
from rules.engine.monsters import MAX_ATTACKS_LENGTH
from rules.engine.turn_order import Ambush, ambush_in
from rules.models import MonsterFields
from rules.models.rows import NAME_LIMIT, choices_of

DECLARATION_LIMIT = 200
MOST_FOE_HP = 99_999
UNSEEN = "Something unseen"


class FightStage(models.TextChoices):
    PREPARED = "prepared"
    RUNNING = "running"
    ENDED = "ended"


class Encounter(Prepared):
    """An ended one keeps its rows, so that anything done in it can still be undone."""

    IGNORED_BY_UNDO = frozenset({"round", "declaring", "ambush", "skip_declarations", "position"})

    # Set when it starts. Until then, any party may meet it.
    party = models.ForeignKey(Party, models.RESTRICT, null=True, related_name="+")
    # For the Referee alone: players see only who is fighting.
    name = models.CharField(max_length=NAME_LIMIT)
    stage = models.CharField(max_length=10, choices=FightStage, default=FightStage.PREPARED)
    ambush = models.CharField(max_length=10, default=Ambush.NONE.value)
    round = models.PositiveIntegerField(default=1)
    declaring = models.BooleanField(default=False)
    skip_declarations = models.BooleanField(default=False)
    # A blank one, made for this fight alone.
    grid = models.ForeignKey(Map, models.SET_NULL, null=True, related_name="+")

    # Never saved. It is set only while a roll from an earlier round is made again.
    ambush_then: Ambush | None = None

    class Meta:
        indexes = [models.Index(fields=["campaign", "stage"], name="encounters_by_stage")]
        constraints = [
            models.UniqueConstraint(
                fields=["party"],
                condition=models.Q(stage=FightStage.RUNNING),
                name="one_fight_at_a_time",
                violation_error_message="Another fight is running. End that one first.",
            )
        ]

    def __str__(self) -> str:
        return "The encounter"

    @property
    def ambush_now(self) -> Ambush:
        return self.ambush_then or ambush_in(self.round, self.ambush)


class MonsterGroup(MonsterFields, CampaignRow):
    """Like monsters, which act as one. Only their name is for players to see."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="+")

    @property
    def base_odds(self) -> int:
        """Of hitting one."""
        return self.odds or 0 if self.armor_class is None else armor_class_odds(self.armor_class)


class Combatant(CampaignRow):
    """A character's or a group's place in the turn order.

    What was done is kept as the number of the round it was done in, so a new round clears nothing.
    """

    IGNORED_BY_UNDO = frozenset(
        {"place", "declaration", "declared_in", "attacked_in", "acted_in", "passed_in", "left"}
        | {"ran_in"}
    )

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    group = models.ForeignKey(MonsterGroup, models.CASCADE, null=True, related_name="+")
    place = models.PositiveSmallIntegerField(null=True)
    left = models.BooleanField(default=False)
    adapted = models.BooleanField("Adapt", default=False)
    # During declarations, hidden from the players who declare earlier.
    declaration = models.CharField(max_length=DECLARATION_LIMIT, blank=True)
    declared_in = models.PositiveIntegerField(default=0)
    # A round for each attack made or given up. Earlier ones stay, since an undo can return to them.
    attacked_in = ArrayField(models.PositiveIntegerField(), default=list)
    acted_in = models.PositiveIntegerField(default=0)
    # The action was Move.
    ran_in = models.PositiveIntegerField(default=0)
    # The turn moved on, though the action may still be taken late.
    passed_in = models.PositiveIntegerField(default=0)
    # For a group: how many of its side's two tests of morale it has rolled for, and when it failed.
    morale_tests = models.PositiveSmallIntegerField("morale rolls", default=0)
    broke_in = models.PositiveIntegerField("failed morale", default=0)

    def __str__(self) -> str:
        return "a place in the turn order"

    def declared_for(self, fight: Encounter) -> str:
        return self.declaration if self.declared_in == fight.round else ""

    def filed_under(self) -> None:
        """A place in the turn order says nothing about its character."""


class FoeState(models.TextChoices):
    STANDING = "standing"
    DEAD = "dead"
    FLED = "fled"
    SURRENDERED = "surrendered"


@busy_fields("hp")
class Foe(CampaignRow):
    """One monster. Its HP are the Referee's secret."""

    STOPS_AT_ZERO = frozenset({"hp"})
    MOST = {"full_hp": MOST_FOE_HP}
    IGNORED_BY_UNDO = frozenset({"unseen"})

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="+")
    group = models.ForeignKey(MonsterGroup, models.CASCADE, related_name="+")
    # With room for a number: `Goblin 12`.
    name = models.CharField(max_length=NAME_LIMIT + 10)
    state = models.CharField(max_length=12, choices=FoeState, default=FoeState.STANDING)
    hp = models.PositiveIntegerField("HP")
    full_hp = models.PositiveIntegerField("full HP")
    token = models.ForeignKey(Token, models.SET_NULL, null=True, related_name="+")
    # It is on a map, where the party does not notice it.
    unseen = models.BooleanField(default=False)

    class Meta:
        verbose_name = "monster"

    def __str__(self) -> str:
        """As the players know it."""
        return UNSEEN if self.unseen else self.name

    @property
    def standing(self) -> bool:
        return self.state == FoeState.STANDING


class FoeEffect(CampaignRow):
    """A Mod or a condition on a monster. It stops counting when the clock reaches `ends_at`."""

    CLOCK_FIELDS = IGNORED_BY_UNDO = frozenset({"ends_at"})

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="+")
    foe = models.ForeignKey(Foe, models.CASCADE, related_name="+")
    label = models.CharField(max_length=NAME_LIMIT)
    applies_to = models.CharField(max_length=20, choices=choices_of(Target), blank=True)
    amount = models.SmallIntegerField(default=0)
    source = models.CharField(max_length=10, choices=choices_of(Source), default="referee")
    # The monster is left out of its group's attacks.
    disabling = models.BooleanField(default=False)
    ends_at = models.PositiveBigIntegerField(null=True)
    # As on a character's `Effect`.
    spell_level = models.PositiveSmallIntegerField(default=0)
    sustained_by = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")

    class Meta:
        verbose_name = "condition"

    def __str__(self) -> str:
        return self.label

    def as_rule(self) -> Mod:
        return Mod(self.label, self.applies_to, self.amount, self.source)


class IncomingAttack(CampaignRow):
    """A monster's attack, which its target answers with a defence roll."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="+")
    foe = models.ForeignKey(Foe, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    waiting = models.BooleanField("answer", default=True)
    base_odds = models.SmallIntegerField("Base Odds")
    ambushed = models.BooleanField(default=False)
    # Secret until the attack lands. The faces are those that the Referee typed, if any.
    damage = models.CharField(max_length=dice.MAX_LENGTH + 10)
    damage_faces = ArrayField(models.PositiveSmallIntegerField(), default=list)
    on_hit = models.CharField(max_length=MAX_ATTACKS_LENGTH, blank=True)

    class Meta:
        verbose_name = "attack"

    def __str__(self) -> str:
        return "The monster's attack"
