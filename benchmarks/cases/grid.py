from functools import partial
from random import sample

from adventures.models import Section
from adventures.places.actions import starter
from benchmarks.case import FIGHT_ACTION, action, call, page, party_action
from benchmarks.cases.combat import FIGHT, RESOLVE
from benchmarks.lookups import character, newest
from benchmarks.stage import Stage
from characters.gear.actions.light import Light
from maps.importing.actions import ImportMap
from maps.models import Map, Token
from maps.plans import Plan
from maps.sight.actions import ShowMap
from play.combat.actions.encounters import EndFight
from play.combat.actions.turns import PassTurn
from play.combat.queries import require_fight
from play.combat.turns import turns_of, whose_turn
from rules.engine import grid


def dungeon(stage: Stage) -> None:
    """100 × 100 squares of rooms, each 9 × 9 and open to the next, by torch and Infravision.

    No two have the same puddles, so that no view worked out for one is found ready for the next.
    """
    floor = [
        (x, y)
        for x, y in grid.rectangle((0, 0), (99, 99))
        if (x % 10 and y % 10) or 5 in (x % 10, y % 10)
    ]
    puddles = dict.fromkeys(sample(grid.rectangle((51, 51), (59, 59)), 6), grid.Ground.WATER)
    patches = grid.in_patches(dict.fromkeys(floor, grid.Ground.FLOOR) | puddles)
    made = stage.table.rule(ImportMap(Plan("Dungeon", 100, 100, patches, start=(55, 55))))
    stage.table.rule(ShowMap(made.created(Map)[0]))
    bearer = stage.named("Ysolde")
    stage.table.rule(Light(bearer.id, stage.table.item(bearer, "Torch").id))


def monsters_turn(stage: Stage) -> None:
    scope = stage.table.look()
    while (turn := whose_turn(turns_of(scope, require_fight(scope)))) and turn.character:
        stage.table.rule(PassTurn(turn.combatant.id))
        scope = stage.table.look()


def own_token(stage: Stage) -> int:
    return Token.objects.get(character=stage.character).id


def end_the_fight(stage: Stage) -> None:
    stage.table.rule(EndFight())


def a_place(stage: Stage) -> None:
    stage.table.rule(starter())


on_map = partial(page, "grid", given=dungeon)
MAP = on_map("grid-referee")
PICKED = on_map("grid-picked", by="player", token=own_token)
MONSTER = on_map("grid-monster", given=(dungeon, RESOLVE), token=newest(Token))
MELEE = on_map("grid-fight", given=(dungeon, RESOLVE, monsters_turn))
IDLE = on_map(given=(dungeon, RESOLVE, end_the_fight), token=newest(Token))
PINNING = page("map", given=(dungeon, a_place), map_id=newest(Map))

CASES = [
    *(on_map(by="player"), MAP, PICKED, MONSTER, MELEE),
    page("television", by="player", given=dungeon),
    action("walk", PICKED, "move", x=58, y=55, hot=True, afresh=True, budget=FIGHT_ACTION),
    party_action("march", MAP, x=61, y=55, afresh=True),
    action("name_caller", MAP, character_id=character("Hilde")),
    action("place_tokens", MONSTER, x=52, y=52),
    action("hide_tokens", MONSTER),
    action("remove_tokens", IDLE),
    party_action("open_grid", FIGHT),
    party_action("close_in", MELEE),
    action("pin_room", PINNING, section_id=newest(Section, label="1"), x=1, y=1, x2=9, y2=9),
    call("parties/{party_id}/map", "map", method="GET", given=dungeon),
    call("characters/{character_id}/move", "move", given=dungeon, x=58, y=55, afresh=True),
]
