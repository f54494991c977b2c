"""Moving on a map. A move stays out of the log that people read, and can be undone all the same."""

from abc import abstractmethod
from dataclasses import replace

from campaigns.log.actions import BUMPED, REVEALED
from campaigns.models import EntryKind
from campaigns.scope import Forbidden
from campaigns.write import Action, Outcome, Write
from characters.actions import CharacterAction
from characters.models import Character
from characters.queries import in_party
from maps.drawing.actions import create_map
from maps.models import Map, Token
from maps.plans import open_ground
from maps.queries import tokens_among, tokens_on
from maps.sight.actions import put_on_map
from play.combat.actions.turns import Move
from play.combat.queries import foes_of, require_fight, running_fight
from play.combat.turns import turns_of, whose_turn
from play.grid import walking
from play.grid.placing import NEARBY, as_party, look, move_tokens
from play.grid.scene import Scene, require_scene, scene_of
from play.grid.walking import Walked
from rules.engine.grid import FEET, Square, distance, free_squares, reach, route
from rules.engine.refusal import Refusal
from rules.engine.wording import listed, plural

BLANK_WIDTH, BLANK_HEIGHT = 24, 16


class Walk(CharacterAction):
    """Further than half speed, it takes the action. The Referee can put a character anywhere."""

    kind = EntryKind.MOVE
    reads_afresh = False
    square: Square

    def party_for(self, write: Write) -> int:
        in_party(write)  # They all see and carry light, so the mover needs no query of their own.
        return super().party_for(write)

    def apply(self, write: Write, character: Character) -> Outcome:
        scene = require_scene(write)
        if (token := scene.token_of(character)) is None:
            raise Refusal(f"{character} is not on the map. Only those who are present are.")
        if token.square == self.square:
            raise Refusal(f"{character} is already there.")
        start, ran = token.square, False
        if write.is_referee:
            _require_free(scene, self.square)
            walked, end = (
                Walked(route(scene.terrain, start, self.square, NEARBY) or []),
                self.square,
            )
        else:
            walked, ran = self._by_the_rules(write, scene, character, token)
            end = [start, *walked.way][-1]
        revealed = _go(write, scene, walked, {token: end}, self.square)
        feet = (len(walked.way) or distance(start, end)) * FEET
        return _told(character.name, feet, f"{', as their action' * ran}.", walked, revealed)

    def _by_the_rules(
        self, write: Write, scene: Scene, character: Character, token: Token
    ) -> tuple[Walked, bool]:
        if reason := walking.why_not_now(write, character):
            raise Refusal(reason)
        if any(each.square == self.square for each in (*scene.members.values(), *scene.noticed)):
            raise Refusal("Someone is already on that square.")
        if fight := running_fight(write):
            free, most = walking.allowance(write, fight, scene.figure(token))
            why = f"{character} cannot get there, with {most * FEET} ft left this round."
        else:
            free = most = walking.LONGEST_WALK if scene.sees(self.square) else 0
            why = f"{character} can walk only to a square in sight, by a way that is open."
        if not (way := walking.way_to(scene, token.square, self.square, most)):
            raise Refusal(why)
        walked = walking.until_blocked(scene, _until_a_stop(scene, way), [token])
        if walked.steps > free:
            write.consequences += Move(character.id).apply(write, character).details
        return walked, walked.steps > free


class March(Action):
    """The first in the marching order goes to the square, and the rest follow in file."""

    kind = EntryKind.MOVE
    square: Square

    def authorise(self, write: Write) -> None:
        scene = scene_of(write)
        if not (write.is_referee or (scene and walking.may_march(scene))):
            raise Forbidden("Only the Referee or the party's caller moves the whole party.")

    def run(self, write: Write) -> Outcome:
        scene = require_scene(write)
        if running_fight(write):
            raise Refusal("In a fight, everyone moves on their own turn. Tap a token first.")
        if not scene.members:
            raise Refusal("Nobody is present.")
        leader, *others = scene.members.values()
        start = leader.square
        if not (way := walking.way_to(scene, start, self.square, walking.LONGEST_WALK)):
            raise Refusal("Pick another square that the party has seen, with an open way to it.")
        # Anyone who is cut off, as by a shut door, stays behind.
        file = [leader, *(t for t in others if _can_follow(scene, t, start))]
        walked = walking.until_blocked(scene, _until_a_stop(scene, way), file)
        squares = [token.square for token in file]
        if walked.way:
            squares = _in_file(scene, [*reversed(walked.way), *squares], file)
        if len(squares) < len(file):
            raise Refusal("There is no room there for everyone.")
        revealed = _go(write, scene, walked, dict(zip(file, squares, strict=True)), self.square)
        left = [who.name for who, token in scene.members.items() if token not in file]
        behind = f" {listed(left)} could not follow." if left else ""
        return _told("The party", len(walked.way) * FEET, f".{behind}", walked, revealed)


def _told(who: str, feet: int, ending: str, walked: Walked, revealed: bool) -> Outcome:
    """A bump goes in the log that people read, so that the Referee hears of it."""
    if not walked.bump:
        return Outcome(f"{who} moved {feet} ft{ending}", [REVEALED] * revealed)
    text = f"{who} {f'moved {feet} ft and ' * bool(feet)}bumped into something{ending}"
    return Outcome(text, [BUMPED], f"It was {walked.bump}.", kind=EntryKind.MAP)


def _can_follow(scene: Scene, token: Token, leader: Square) -> bool:
    way = walking.way_to(scene, token.square, leader, walking.LONGEST_WALK, scene.passable)
    return way is not None


def _in_file(scene: Scene, trail: list[Square], file: list[Token]) -> list[Square]:
    """Back along the trail for as long as it is unbroken, and then as near its end as may be."""
    line = trail[:1]
    for square in trail[1 : 2 * len(file)]:
        if square not in line and distance(square, line[-1]) == 1:
            line += [square] if scene.passable.can_step(line[-1], square) else []
    line += reach(scene.passable, line[-1], len(file), allowed=scene.memory)
    taken = {t.square for t in tokens_among(scene.scope, scene.map, set(line)) if t not in file}
    return [square for square in dict.fromkeys(line) if square not in taken][: len(file)]


def _until_a_stop(scene: Scene, way: list[Square]) -> list[Square]:
    for stop in () if running_fight(scene.scope) else walking.STOPS:
        way = stop(scene.scope, scene.map, way)
    return way


def _go(write: Write, scene: Scene, walked: Walked, to: dict[Token, Square], goal: Square) -> bool:
    """Returns whether they learnt anything, which keeps a player from undoing it."""
    known = set(scene.noticed)
    walkers = [who for who, token in scene.members.items() if token in to]
    with write.batch():
        glimpsed = walking.glance_along(write, scene, walked.way, walkers)
        for token in to:
            walking.count_steps(write, token, walked.steps)
        move_tokens(write, to)
        after = scene.after_moving()
        is_new = look(write, after) or glimpsed or not known.issuperset(after.noticed)
    # Being stopped short tells them something too.
    return is_new or goal not in to.values()


def _require_free(scene: Scene, square: Square, movers: tuple[int, ...] = ()) -> None:
    if not scene.terrain.is_floor(square):
        raise Refusal("That square is rock. Pick some floor.")
    if any(t.id not in movers for t in tokens_among(scene.scope, scene.map, [square])):
        raise Refusal("Someone is already on that square.")


class TokensAction(Action):
    """The Referee's. Its entry is secret, since the party may not see them."""

    kind = EntryKind.MOVE
    token_ids: tuple[int, ...]

    def run(self, write: Write) -> Outcome:
        scene = require_scene(write)
        tokens = [each for each in tokens_on(write, scene.map) if each.id in self.token_ids]
        if not tokens or len(tokens) < len(set(self.token_ids)):
            raise Refusal("One of those is no longer on the map. Pick them again.")
        who = scene.figure(tokens[0]).name if len(tokens) == 1 else plural(len(tokens), "token")
        done = self.apply(write, scene, tokens)
        for party in write.parties:
            with as_party(write, party):
                if (theirs := scene_of(write)) and theirs.map == scene.map:
                    look(write, theirs)
        return Outcome(f"{done} {who}.", secret=True)

    @abstractmethod
    def apply(self, write: Write, scene: Scene, tokens: list[Token]) -> str:
        """Returns the verb for the log."""


class PlaceTokens(TokensAction):
    """A group keeps its shape where that fits, and otherwise gathers round the square."""

    square: Square

    def apply(self, write: Write, scene: Scene, tokens: list[Token]) -> str:
        _require_free(scene, self.square, self.token_ids)
        tokens.sort(key=lambda token: distance(token.square, self.square))
        taken = {each.square for each in tokens_on(write, scene.map) if each not in tokens}
        dx, dy = self.square[0] - tokens[0].x, self.square[1] - tokens[0].y
        squares = [(token.x + dx, token.y + dy) for token in tokens]
        spread = min(max(distance(square, self.square) for square in squares), NEARBY)
        if not reach(scene.terrain, self.square, spread).keys() - taken >= set(squares):
            squares = free_squares(scene.terrain, self.square, len(tokens), taken)
        if len(squares) < len(tokens):
            raise Refusal("There is no room there for them all.")
        acting = _whose_turn_it_is(write)
        with write.batch():
            for token, square in zip(tokens, squares, strict=True):
                if token.id in acting:
                    walking.count_steps(write, token, distance(token.square, square))
            move_tokens(write, dict(zip(tokens, squares, strict=True)))
        return "Moved"


def _whose_turn_it_is(write: Write) -> set[int | None]:
    """Monsters' tokens. Moving any other is setting the scene, and uses none of its speed."""
    fight = running_fight(write)
    turn = whose_turn(turns_of(write, fight)) if fight and not fight.declaring else None
    return {foe.token_id for foe in turn.foes} if turn else set()


class HideTokens(TokensAction):
    hidden: bool

    def apply(self, write: Write, scene: Scene, tokens: list[Token]) -> str:
        if any(token.character_id for token in tokens):
            raise Refusal("A party always knows where its own are. Pick only monsters.")
        write.set_all(tokens, hidden=self.hidden)
        return "Hid" if self.hidden else "Stopped hiding"


class RemoveTokens(TokensAction):
    def apply(self, write: Write, scene: Scene, tokens: list[Token]) -> str:
        if any(token.character_id or token.id in scene.foes for token in tokens):
            raise Refusal("Characters stay while they are present, and monsters while they fight.")
        for token in tokens:
            write.remove(token)
        return "Removed"


class NameCaller(Action):
    """Whoever plays the caller can move the whole party."""

    kind = EntryKind.PARTY
    character_id: int | None

    def run(self, write: Write) -> Outcome:
        scene, caller = require_scene(write), write.find(Character, self.character_id)
        if self.character_id and caller not in scene.members:
            raise Refusal("The caller must be on the map with the party.", "character_id")
        write.set(scene.place, caller_id=self.character_id)
        return Outcome(f"{caller or 'Only the Referee'} now moves the party on the map.")


class OpenGrid(Action):
    """Open ground for the running fight, which is put away when the fight ends."""

    kind = EntryKind.COMBAT

    def run(self, write: Write) -> Outcome:
        fight = require_fight(write)
        if scene_of(write):
            raise Refusal("The party is already on a map.")
        if (map := write.find(Map, fight.grid_id)) is None:
            more = len(foes_of(write, fight)) // 8
            plan = open_ground("A blank grid", BLANK_WIDTH + more, BLANK_HEIGHT + more)
            map = create_map(write, replace(plan, start=(plan.width // 3, plan.height // 2)))
            write.set(fight, grid_id=map.id)
        put_on_map(write, write.party, map)
        return Outcome("The fight is now on a grid.")
