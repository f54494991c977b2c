from django.db import models

from campaigns.cache.reads import busy_fields
from campaigns.models import CampaignRow, Party, PictureField
from campaigns.models.base import Prepared
from characters.models import Character
from rules.engine import grid
from rules.models.rows import NAME_LIMIT

# A campaign's quota, which keeps its export within what an import accepts.
MOST_MAPS, MOST_PATCHES, MOST_DOORS, MOST_TOKENS = 200, 4_000, 20_000, 10_000
_DOOR_KINDS = {kind.value: kind.title() for kind in grid.DoorKind}


class Map(Prepared):
    STOPS_AT_ZERO = frozenset({"lit_squares"})

    # For the Referee alone.
    name = models.CharField(max_length=NAME_LIMIT)
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    lit = models.BooleanField(default=False)
    # With none, sight need look no further than the party's own lights.
    lit_squares = models.PositiveIntegerField(default=0)
    pictured = models.BooleanField(default=False)
    # Where a party arrives.
    start_x = models.PositiveSmallIntegerField("start", default=0)
    start_y = models.PositiveSmallIntegerField("start", default=0)

    def __str__(self) -> str:
        return "The map"

    @property
    def start(self) -> grid.Square:
        return self.start_x, self.start_y

    def holds(self, square: grid.Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height


@busy_fields("cells")
class Patch(CampaignRow):
    """16 × 16 squares of a map, so that a move reads only those around it. No row is all rock."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveSmallIntegerField()
    # A byte for each square, as `rules.engine.grid` lays them out, in hexadecimal.
    cells = models.CharField("drawing", max_length=2 * grid.PATCH**2)
    picture = PictureField()

    class Meta:
        verbose_name = "part of the map"
        constraints = [
            models.UniqueConstraint(
                fields=["map", "number"],
                name="one_patch_a_place",
                violation_error_message="That part of the map has been drawn again since.",
            )
        ]

    def __str__(self) -> str:
        return "That part of the map"


class Door(CampaignRow):
    """One edge of a door. The edges of a wide one share a number, and open together."""

    IGNORED_BY_UNDO = frozenset({"open"})

    map = models.ForeignKey(Map, models.CASCADE, related_name="+")
    patch = models.ForeignKey(Patch, models.CASCADE, related_name="+")
    number = models.PositiveIntegerField()
    x = models.PositiveSmallIntegerField()
    y = models.PositiveSmallIntegerField()
    side = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=10, choices=_DOOR_KINDS, default="door")
    open = models.BooleanField(default=False)
    secret = models.BooleanField(default=False)
    fills_square = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"The {self.kind}"

    @property
    def edge(self) -> grid.Edge:
        return (self.x, self.y), self.side

    def as_rule(self) -> grid.Door:
        return grid.Door(self.edge, self.kind, self.open, self.secret, self.fills_square)


@busy_fields("point_x", "point_y", "pointed_in")
class PartyMap(CampaignRow):
    """The map that a party is on."""

    IGNORED_BY_UNDO = frozenset({"point_x", "point_y", "pointed_in", "caller_id"})

    party = models.ForeignKey(Party, models.CASCADE, related_name="+", db_index=False)
    map = models.ForeignKey(Map, models.CASCADE, related_name="+")
    # Whoever plays this character can move the whole party.
    caller = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    # Where the Referee last pointed, and at which revision.
    point_x = models.PositiveSmallIntegerField(default=0)
    point_y = models.PositiveSmallIntegerField(default=0)
    pointed_in = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name = "party's place on the map"
        constraints = [
            models.UniqueConstraint(
                fields=["party"],
                name="a_party_is_on_one_map",
                violation_error_message="The party is on another map now.",
            )
        ]

    def __str__(self) -> str:
        return "the party that is on it"


class Seen(CampaignRow):
    """The squares of one patch that a party has seen."""

    MADE_UNLOGGED = True
    IGNORED_BY_UNDO = frozenset({"squares", "open_doors"})

    map = models.ForeignKey(Map, models.CASCADE, related_name="+")
    party = models.ForeignKey(Party, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveSmallIntegerField()
    # A bit for each square, in hexadecimal.
    squares = models.CharField(max_length=grid.PATCH**2 // 4)
    # Likewise for each side of each square: whether it had an open door when last in sight.
    open_doors = models.CharField(max_length=grid.PATCH**2, default="0")

    class Meta:
        verbose_name = "party's memory of the map"
        constraints = [
            models.UniqueConstraint(
                fields=["party", "map", "number"],
                name="one_memory_a_patch",
                violation_error_message="The party has seen that part of the map again since.",
            )
        ]

    def __str__(self) -> str:
        return "What the party has seen"


class Token(CampaignRow):
    """A creature on a square."""

    IGNORED_BY_UNDO = frozenset({"steps", "steps_in", "walked", "hidden"})
    STOPS_AT_ZERO = frozenset({"walked"})

    map = models.ForeignKey(Map, models.CASCADE, related_name="+", db_index=False)
    x = models.PositiveSmallIntegerField("square")
    y = models.PositiveSmallIntegerField("square")
    character = models.ForeignKey(
        Character, models.CASCADE, null=True, related_name="+", db_index=False
    )
    # The kind of monster. A character's token goes by the character's name.
    name = models.CharField(max_length=NAME_LIMIT + 10, blank=True)
    hidden = models.BooleanField(default=False)
    # Every move changes this, so that moves are undone in order, and never along one axis alone.
    moves = models.PositiveIntegerField("square", default=0)
    # In squares: those of one round of a fight, and those that no turn has passed for yet.
    steps = models.PositiveIntegerField(default=0)
    steps_in = models.PositiveIntegerField("round", default=0)
    walked = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            # Deferred, so that a group can move into its own squares in any order.
            models.UniqueConstraint(
                fields=["map", "x", "y"],
                name="one_token_a_square",
                deferrable=models.Deferrable.DEFERRED,
                violation_error_message="Someone is already on that square.",
            ),
            models.UniqueConstraint(
                fields=["character"],
                name="one_token_a_character",
                violation_error_message="That character is already on a map.",
            ),
        ]

    def __str__(self) -> str:
        return "The token"

    @property
    def square(self) -> grid.Square:
        return self.x, self.y
