"""The scope's party on its map: where its members stand, what lights them and what they notice."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from campaigns.scope import CampaignScope
from characters.models import Character, Effect, Item
from maps.models import Map, PartyMap, Token
from maps.queries import Memory, memory_of, terrain_of, tokens_on
from play.combat.queries import foes_of, running_fight
from play.models import Foe, Lying
from play.sessions.queries import present
from rules.engine.gear import Place
from rules.engine.grid import FEET, PATCH, Square, Terrain, distance
from rules.engine.ranges import Aim
from rules.engine.refusal import Refusal
from rules.engine.sight import (
    INFRAVISION as DARK_SIGHT,
    Viewer,
    adjacent,
    can_see,
    in_line,
    visible,
)
from rules.engine.squares import Squares
from rules.engine.traits import INFRAVISION

# For more tokens than this, it is quicker to work out every square in sight.
_FEW = 4


class Figure(NamedTuple):
    token: Token
    name: str
    character: Character | None
    # Only for a monster in the party's fight.
    foe: Foe | None


@dataclass
class Scene:
    """It keeps what it has worked out, so go on with `after_moving` once a token has moved."""

    scope: CampaignScope
    place: PartyMap

    def after_moving(self) -> "Scene":
        after = Scene(self.scope, self.place)
        after.terrain, after.members = self.terrain, self.members
        return after

    @cached_property
    def map(self) -> Map:
        return self.scope.get(Map, self.place.map_id)

    @cached_property
    def terrain(self) -> Terrain:
        return terrain_of(self.scope, self.map)

    @cached_property
    def members(self) -> dict[Character, Token]:
        """In marching order."""
        here = present(self.scope)
        tokens = self.scope.rows(Token, character_id=tuple(c.id for c in here)) if here else []
        own = {token.character_id: token for token in tokens if token.map_id == self.map.id}
        return {each: own[each.id] for each in here if each.id in own}

    @cached_property
    def foes(self) -> dict[int, Foe]:
        """By their tokens' ids."""
        fight = running_fight(self.scope)
        foes = foes_of(self.scope, fight) if fight else []
        if placed := {foe.token_id: foe for foe in foes if foe.token_id}:
            self.scope.preload(Token, id=tuple(placed))
        return placed

    @cached_property
    def dropped(self) -> dict[Item, Lying]:
        """The party's own things, on any map."""
        lying = {row.item_id: row for row in self.scope.rows(Lying)}
        items = self.scope.rows(Item, id=tuple(lying)) if lying else []
        owners = {each.id for each in self.members}
        return {i: lying[i.id] for i in items if i.owner_id in owners and i.place == Place.GROUND}

    @cached_property
    def things(self) -> dict[Item, Square]:
        return {item: at.square for item, at in self.dropped.items() if at.map_id == self.map.id}

    @cached_property
    def light_bearers(self) -> set[Character]:
        ids = tuple(each.id for each in self.members)
        flames = self.scope.rows(Item, owner_id=ids, lit=True) if ids else []
        effects = self.scope.rows(Effect, character_id=ids) if ids else []
        lit = {item.owner_id for item in flames if item not in self.dropped}
        lit |= {effect.character_id for effect in effects if effect.light}
        return {each for each in self.members if each.id in lit}

    @cached_property
    def lights(self) -> list[Square]:
        carried = [token.square for who, token in self.members.items() if who in self.light_bearers]
        return carried + [square for item, square in self.things.items() if item.lit]

    @cached_property
    def viewers(self) -> dict[Character, Viewer]:
        return {
            who: Viewer(token.square, who.as_rule().has(INFRAVISION))
            for who, token in self.members.items()
            if not who.is_down
        }

    @cached_property
    def in_sight(self) -> Squares:
        return visible(self.terrain, self.viewers.values(), self.lights)

    @cached_property
    def memory(self) -> Memory:
        return replace(memory_of(self.scope, self.scope.party, self.map), terrain=self.terrain)

    @cached_property
    def believed(self) -> Terrain:
        """What ways are found on. For a player, each door is as the party last saw it."""
        if self.scope.is_referee:
            return self.terrain
        return self.terrain.with_doors(self.memory.was_open)

    @cached_property
    def passable(self) -> Terrain:
        """With only the doors that are both open and believed to be."""
        if self.scope.is_referee:
            return self.terrain
        return self.terrain.with_doors(lambda door: door.open and self.memory.was_open(door))

    def sees(self, square: Square) -> bool:
        """As `in_sight`, but cheaper for a few squares."""
        return any(can_see(self.terrain, by, square, self.lights) for by in self.viewers.values())

    @cached_property
    def noticed(self) -> list[Token]:
        """Others than its members: those in sight, and those felt on the next square."""
        own = {token: token.square for token in self.members.values()}
        others = [token for token in self._nearby() if not (token.hidden or token in own)]
        sees = self.in_sight.__contains__ if len(others) > _FEW else self.sees
        return [
            token
            for token in others
            if sees(token.square)
            or any(adjacent(self.terrain, s, token.square) for s in own.values())
        ]

    def _nearby(self) -> list[Token]:
        """All that could be noticed, without reading the rest of the map's."""
        if self.terrain.lit:  # Sight has no limit, and costs more than reading them all.
            return tokens_on(self.scope, self.map)
        spots = [*(token.square for token in self.members.values()), *self.lights]
        if not spots:
            return []
        edges = [(x + n, y + n) for x, y in spots for n in (-DARK_SIGHT, DARK_SIGHT)]
        edges += self.in_sight.bounds() if self.terrain.partly_lit and self.in_sight else ()
        # By whole patches, so that what was read before a move mostly serves after it too.
        xs, ys = (
            tuple(range(max(min(ns), 0) // PATCH * PATCH, (max(ns) // PATCH + 1) * PATCH))
            for ns in zip(*edges, strict=True)
        )
        return self.scope.rows(Token, map_id=self.map.id, x=xs, y=ys)

    def figures(self, *, for_players: bool) -> list[Figure]:
        own = list(self.members.values())
        if for_players:
            return [self.figure(token) for token in own + self.noticed]
        self.scope.require_referee()
        others = [token for token in tokens_on(self.scope, self.map) if token not in own]
        return [self.figure(token) for token in own + others]

    def figure(self, token: Token) -> Figure:
        character, foe = self.scope.find(Character, token.character_id), self.foes.get(token.id)
        return Figure(token, (character or foe or token).name, character, foe)

    def token_of(self, who: Character | Foe) -> Token | None:
        if isinstance(who, Character):
            return self.members.get(who)
        return self.scope.get(Token, who.token_id) if who.token_id in self.foes else None

    def aim(self, attacker: Character, target: Character | Foe) -> Aim | None:
        """None unless both are on the map."""
        here, there = self.token_of(attacker), self.token_of(target)
        if here is None or there is None:
            return None
        viewer = Viewer(here.square, attacker.as_rule().has(INFRAVISION))
        seen = can_see(self.terrain, viewer, there.square, self.lights)
        return Aim(
            distance(here.square, there.square) * FEET,
            in_line=seen or in_line(self.terrain, here.square, there.square),
            seen=seen,
        )


def scene_of(scope: CampaignScope) -> Scene | None:
    """None in the theatre of the mind."""
    return next((Scene(scope, row) for row in scope.rows(PartyMap, party_id=scope.party_id)), None)


def is_on_a_map(scope: CampaignScope) -> bool:
    return scene_of(scope) is not None


def require_scene(scope: CampaignScope) -> Scene:
    if scene := scene_of(scope):
        return scene
    raise Refusal("The party is on no map now, so nothing was changed.")


def aim_at(scope: CampaignScope, attacker: Character, target: Character | Foe) -> Aim | None:
    is_placed = isinstance(target, Character) or target.token_id
    scene = scene_of(scope) if is_placed else None
    return scene.aim(attacker, target) if scene else None


def require_aim(scope: CampaignScope, target: object, obstacle: str | None) -> list[str]:
    """The Referee goes ahead regardless. Returns lines for the log."""
    if obstacle and not scope.is_referee:
        raise Refusal(
            f"{target} cannot be the target: {obstacle}. Move, pick another or ask the Referee."
        )
    return [f"The Referee allowed it, though {obstacle}"] if obstacle else []
