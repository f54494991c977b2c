"""Where a character may go, and the way there."""

from collections.abc import Callable, Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from campaigns.scope import CampaignScope
from campaigns.write import Write
from characters.health.vitals import why_unable
from characters.models import Character
from characters.queries import plays, preload, sheet_of
from maps.models import Map, Token
from maps.queries import tokens_among
from play.combat.queries import group_of, running_fight
from play.combat.turns import action_is_whole, turns_of
from play.grid.placing import take_in
from play.grid.scene import Figure, Scene, scene_of
from play.models import Encounter
from play.time.actions import Passing
from rules.engine.grid import LONGEST_SIDE, Square, Terrain, reach, route
from rules.engine.ranges import squares_at, squares_to_a_turn
from rules.engine.refusal import Refusal
from rules.engine.sight import Viewer, visible
from rules.engine.squares import Squares
from rules.spans import MINUTE

TURN = 10 * MINUTE
LONGEST_WALK = 4 * LONGEST_SIDE
# Each gives the part of a way that the party walks before it stops, as on entering a room.
STOPS: list[Callable[[CampaignScope, Map, list[Square]], list[Square]]] = []


class Allowance(NamedTuple):
    """The squares left this round: as well as acting, and with Move as the action."""

    free: int
    running: int


class Walked(NamedTuple):
    way: list[Square]
    # What stopped it short, in words for the Referee alone.
    bump: str = ""

    @property
    def steps(self) -> int:
        """The step that failed is spent too."""
        return len(self.way) + bool(self.bump)


def steps_taken(token: Token, fight: Encounter) -> int:
    return token.steps if token.steps_in == fight.round else 0


def count_steps(write: Write, token: Token, steps: int) -> None:
    if fight := running_fight(write):
        write.set(token, steps=steps_taken(token, fight) + steps, steps_in=fight.round)
    else:
        write.add(token, walked=steps)


def allowance(scope: CampaignScope, fight: Encounter, figure: Figure) -> Allowance:
    ran, may_run, speed = False, True, 0
    if figure.character:
        speed = sheet_of(scope, figure.character).speed.total
        for turn in (t for t in turns_of(scope, fight) if t.character == figure.character):
            ran = turn.combatant.ran_in == fight.round
            may_run = ran or action_is_whole(fight, turn.combatant)
    elif figure.foe:
        speed = group_of(scope, figure.foe).speed
    taken = steps_taken(figure.token, fight)
    return Allowance(*(max(squares_at(speed, running=r) - taken, 0) for r in (ran, may_run)))


def why_not_now(scope: CampaignScope, character: Character) -> str | None:
    """Someone who has acted can still move, until the next in the order has had their turn."""
    fight = running_fight(scope)
    if (unable := why_unable(scope, character)) or fight is None:
        return unable
    if fight.declaring:
        return "Declarations come first. Move on your turn."
    turns = [turn for turn in turns_of(scope, fight) if turn.able and not turn.helpless]
    index = next((i for i, turn in enumerate(turns) if turn.character == character), None)
    if index is None:
        return f"{character} is not in this fight. The Referee can bring them in."
    if not all(turn.done for turn in turns[:index]):
        return f"It is not {character}'s turn yet."
    mine, following = turns[index], turns[index + 1 : index + 2]
    if mine.combatant.passed_in >= fight.round or (mine.done and any(t.done for t in following)):
        return f"{character}'s turn is over."
    return None


def monsters_among(tokens: Collection[Token]) -> set[Square]:
    return {token.square for token in tokens if token.character_id is None}


def within_reach(scene: Scene, figure: Figure, known: Sequence[Figure]) -> tuple[Squares, Squares]:
    """Where it could stop and still act, and where else. Only the `known` block it."""
    scope, fight = scene.scope, running_fight(scene.scope)
    taken = {each.token.square for each in known}
    if not scope.is_referee and figure.character and why_not_now(scope, figure.character):
        return Squares(), Squares()
    if fight is None:
        return Squares(), scene.in_sight - taken if figure.character else Squares()
    left = allowance(scope, fight, figure)
    foes = {f.token.square for f in known if bool(f.character) != bool(figure.character)}
    allowed = None if scope.is_referee else scene.memory
    steps = reach(scene.believed, figure.token.square, left.running, foes=foes, allowed=allowed)
    near = Squares(square for square, cost in steps.items() if cost <= left.free)
    return near - taken, Squares(steps) - near - taken


def way_to(
    scene: Scene, start: Square, goal: Square, steps: int, on: Terrain | None = None
) -> list[Square] | None:
    """Over what the party has seen, by the doors and round the monsters that it knows of."""
    if goal not in scene.memory:
        return None
    foes = monsters_among(scene.noticed)
    return route(on or scene.believed, start, goal, steps, foes=foes, allowed=scene.memory)


def until_blocked(scene: Scene, way: list[Square], movers: Sequence[Token]) -> Walked:
    """It ends on a free square, short of anyone or any shut door that the party did not know of.

    The first of the movers leads. Only what the party knows is refused, since a refusal is free.
    """
    others = {
        t.square: t for t in tokens_among(scene.scope, scene.map, set(way)) if t not in movers
    }
    known, bump = {*scene.members.values(), *scene.noticed}, ""
    for count, (here, square) in enumerate(pairwise([movers[0].square, *way]), 1):
        other = others.get(square)
        if not scene.terrain.can_step(here, square):
            bump = "a shut door"
        elif other and other not in known and (count == len(way) or not other.character_id):
            bump = scene.figure(other).name or "a monster"
        if bump:
            way = way[: count - 1]
            break
    while way and way[-1] in others:
        way = way[:-1]
    if not (way or bump):
        raise Refusal("Someone is already on that square.")
    return Walked(way, bump)


def glance_along(write: Write, scene: Scene, way: list[Square], who: list[Character]) -> bool:
    """Remembers what they see in passing. Returns whether any of it was new."""
    infravision = any(scene.viewers[each].infravision for each in who if each in scene.viewers)
    # In daylight each glance is costly, and adds little to the last.
    most = 1 if scene.terrain.lit else 24
    passed = way[-2 :: -(len(way) // most + 1)] if way[1:] else []
    lights = passed if scene.light_bearers.intersection(who) else []
    seen = visible(scene.terrain, [Viewer(square, infravision) for square in passed], lights)
    return bool(seen) and take_in(write, scene, seen)


def may_march(scene: Scene) -> bool:
    caller = scene.scope.find(Character, scene.place.caller_id)
    calls = caller is not None and caller in scene.members and plays(scene.scope, caller)
    return scene.scope.is_referee or calls


def squares_in_a_turn(scene: Scene) -> int:
    preload(scene.scope, list(scene.members))
    speeds = (sheet_of(scene.scope, each).speed.total for each in scene.members)
    return squares_to_a_turn(min(filter(None, speeds), default=0))


def turns_walked(scene: Scene) -> int:
    furthest = max((token.walked for token in scene.members.values()), default=0)
    return furthest and furthest // squares_in_a_turn(scene)


def time_pays_for_walking(write: Write, passing: Passing) -> None:
    scene = scene_of(write) if passing.seconds >= TURN else None
    if scene and any(token.walked for token in scene.members.values()):
        paid = squares_in_a_turn(scene) * (passing.seconds // TURN)
        with write.batch():
            for token in scene.members.values():
                write.add(token, walked=-paid)
