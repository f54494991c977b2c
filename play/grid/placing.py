"""Giving everyone a square, and bringing the party's knowledge up to date with where they are."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from campaigns.models import Party
from campaigns.write import Write
from characters.models import Character, Item
from characters.queries import in_party
from maps.models import Token
from maps.queries import tokens_on
from maps.sight.memory import remember, remember_doors
from play.combat.queries import foes_of, group_of, running_fight
from play.grid.scene import Scene, scene_of
from play.models import Encounter, FightStage, Foe, FoeState, Lying
from play.sessions.queries import present
from rules.engine.grid import Square, distance, free_squares, reach
from rules.engine.sight import in_line
from rules.engine.squares import Squares

# In squares: how far off monsters appear, and how near a token must be to join a fight.
OPENING_GAP, NEARBY = 6, 20
_ON_THE_FIELD = (FoeState.STANDING, FoeState.SURRENDERED)


@contextmanager
def as_party(write: Write, party: Party) -> Iterator[None]:
    own, write.party_id = write.party_id, party.id
    yield
    write.party_id = own


def move_tokens(write: Write, squares: Mapping[Token, Square]) -> None:
    with write.batch():
        for token, (x, y) in squares.items():
            if token.square != (x, y):
                write.set(token, x=x, y=y, moves=token.moves + 1)


def lay_down(write: Write, item: Item, by: Token) -> None:
    write.create(Lying(item_id=item.id, map_id=by.map_id, x=by.x, y=by.y))


def look(write: Write, scene: Scene) -> bool:
    """Returns whether the party has seen a square for the first time."""
    if scene.foes:
        noticed = {token.id for token in scene.noticed}
        with write.batch():
            for token_id, foe in scene.foes.items():
                write.set(foe, unseen=token_id not in noticed)
    underfoot = {token.square for token in scene.members.values()}
    return take_in(write, scene, scene.in_sight | underfoot)


def take_in(write: Write, scene: Scene, squares: Squares) -> bool:
    with write.batch():
        remember_doors(write, write.party, scene.map, scene.terrain, squares)
        return remember(write, write.party, scene.map, squares)


def settle(write: Write) -> None:
    """Those present and the monsters that they fight get tokens, and any others lose theirs."""
    scene, fight = scene_of(write), running_fight(write)
    map_id, here = scene and scene.map.id, present(write)
    foes = foes_of(write, fight) if fight else []
    if ids := tuple(each.id for each in in_party(write)):
        for token in write.rows(Token, character_id=ids):
            if token.map_id != map_id or write.find(Character, token.character_id) not in here:
                write.remove(token)
    write.preload(Token, id=tuple(foe.token_id for foe in foes if foe.token_id))
    for foe in foes:
        own = write.find(Token, foe.token_id)
        if own and (own.map_id != map_id or foe.state not in _ON_THE_FIELD):
            write.remove(own)
    if scene:
        _place_characters(write, scene, [each for each in here if each not in scene.members])
        waiting = [foe for foe in foes if foe.standing and not foe.token_id]
        _place_foes(write, Scene(write, scene.place), waiting)
        look(write, Scene(write, scene.place))
    write.set_all([foe for foe in foes if foe.standing and not foe.token_id], unseen=False)


def place_new_foes(write: Write) -> None:
    """For an action that goes on to name them, and must know which of them are seen."""
    if scene_of(write):
        settle(write)


def _taken(scene: Scene) -> set[Square]:
    return {token.square for token in tokens_on(scene.scope, scene.map)}


def _place_characters(write: Write, scene: Scene, newcomers: list[Character]) -> None:
    if newcomers:
        start = next((token.square for token in reversed(scene.members.values())), scene.map.start)
        squares = free_squares(scene.terrain, start, len(newcomers), _taken(scene))
        write.create_many(
            [
                Token(map_id=scene.map.id, x=x, y=y, character_id=each.id)
                for each, (x, y) in zip(newcomers, squares, strict=False)
            ]
        )


def _place_foes(write: Write, scene: Scene, foes: list[Foe]) -> None:
    """Any for whom there is no room fight on in the theatre of the mind."""
    alike = defaultdict(list)
    for foe in foes:
        alike[group_of(write, foe).name].append(foe)
    for name, band in alike.items():
        tokens = idle_tokens(scene, name)
        tokens += add_tokens(write, scene, name, len(band) - len(tokens), _across_from(scene))
        with write.batch():
            for foe, token in zip(band, tokens, strict=False):
                write.set(foe, token_id=token.id)
                write.set(token, steps_in=0)


def add_tokens(write: Write, scene: Scene, name: str, count: int, near: Square) -> list[Token]:
    squares = free_squares(scene.terrain, near, max(count, 0), _taken(scene))
    return write.create_many([Token(map_id=scene.map.id, x=x, y=y, name=name) for x, y in squares])


def idle_tokens(scene: Scene, name: str) -> list[Token]:
    """Monsters of this name that are in no fight and could walk to the party, nearest first."""
    named = [t for t in tokens_on(scene.scope, scene.map) if t.name == name]
    if not named:
        return []
    busy = _fighting(scene, named)
    steps = reach(scene.terrain, _party_squares(scene)[0], NEARBY)
    idle = [token for token in named if token.square in steps and token.id not in busy]
    return sorted(idle, key=lambda token: steps[token.square])


def _fighting(scene: Scene, tokens: Collection[Token]) -> set[int | None]:
    running = {fight.id for fight in scene.scope.rows(Encounter, stage=FightStage.RUNNING)}
    foes = scene.scope.rows(Foe, token_id=tuple(token.id for token in tokens))
    return {foe.token_id for foe in foes if foe.encounter_id in running}


def _party_squares(scene: Scene) -> list[Square]:
    return [token.square for token in scene.members.values()] or [scene.map.start]


def _across_from(scene: Scene) -> Square:
    """In the leader's line of sight, and as far from all of the party as the opening gap allows."""
    party = _party_squares(scene)
    near = reach(scene.terrain, party[0], OPENING_GAP)

    def merit(square: Square) -> tuple[int, ...]:
        # Level with the leader is worth a square of the gap, since a screen shows it better.
        gap = min(distance(square, at) for at in party)
        return min(gap, OPENING_GAP - 1), -abs(square[1] - party[0][1]), gap, square[0]

    return max([s for s in near if in_line(scene.terrain, party[0], s)] or party, key=merit)
