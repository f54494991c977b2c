"""The Fight tab, and the fight as the Referee's screen shows it."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from django.http import HttpResponse
from django.urls import path
from markupsafe import Markup

from campaigns.log import lines
from campaigns.seat import Seat
from campaigns.views.log_lines import log_html
from campaigns.views.pages import page, piece, reused_page
from campaigns.views.request import Request
from campaigns.views.seating import page_view
from campaigns.views.slots import Context, Tab, add_tab, panel
from characters.models import Character
from characters.sheets import plays, preload, sheet_of
from play.combat.fights import (
    able_foes,
    attacks_on,
    fight_under_way,
    foe_effects,
    foes_by_group,
    running_fight,
    waiting_attacks,
)
from play.combat.turns import counted, in_declaring_order, turns_of, whose_turn
from play.models import Encounter
from play.sessions.current import present
from play.views.calls import wanted_for_a_roll
from play.views.encounters import preparation
from play.views.fight_sheet import public_order, turn_context
from play.views.party import reused_for_each
from play.views.waiting_attacks import waiting_rows
from rules.engine.sheet import Sheet

LOG_LINES = 5


@page_view
def fight(request: Request) -> HttpResponse:
    seat = request.seat
    if not seat.is_referee:
        return reused_page(request, "play/fight/for_players.html", lambda: _for_players(seat))
    if running := running_fight(seat):
        context = partial(_for_referee, seat, running, request.GET.get("attack"))
        return reused_page(request, "play/fight/running.html", context)
    return page(request, "play/fight/preparation.html", preparation(seat))


def _progress(seat: Seat, running: Encounter) -> Context:
    turns = turns_of(seat, running)
    groups = [turn.group for turn in turns if turn.group]
    return {
        "fight": running,
        "turns": in_declaring_order(turns) if running.declaring else turns,
        "current": None if running.declaring else whose_turn(turns),
        "won": not any(turn.able for turn in turns if turn.group),
        "attacks": {g.id: len(able_foes(seat, running, g.id)) * g.attacks for g in groups},
    }


def _for_referee(seat: Seat, running: Encounter, attack: str | None) -> Context:
    progress = _progress(seat, running)
    fighters = [turn.character for turn in progress["turns"] if turn.character]
    waiting = waiting_attacks(seat, running)
    figures = reused_for_each(seat, "fighter", fighters, _figures)
    return {
        **progress,
        "fighters": fighters,
        "bystanders": [each for each in present(seat) if each not in fighters],
        "figures": dict(zip(fighters, map(Markup, figures), strict=True)),
        "foes": foes_by_group(seat, running),
        "effects": foe_effects(seat, running),
        "waiting": waiting,
        "waiting_rows": waiting_rows(seat, waiting, attack),
        "log": log_html(seat, lines(seat, limit=LOG_LINES)),
    }


def _figures(seat: Seat, characters: Sequence[Character]) -> list[str]:
    preload(seat, characters)
    contexts = ({"character": each, "sheet": sheet_of(seat, each)} for each in characters)
    return [piece(seat, "play/fight/figures.html", context) for context in contexts]


def _for_players(seat: Seat) -> Context:
    running = running_fight(seat)
    if running is None:
        return {"fight": None}
    mine = [each for each in present(seat) if plays(seat, each)]
    preload(seat, mine)
    own = [turn_context(seat, character, sheet_of(seat, character)) for character in mine]
    return {
        "fight": running,
        "order": public_order(seat, running, mine),
        "own": [piece(seat, "play/fight/turn.html", {**c, "on_sheet": False}) for c in own if c],
        "log": log_html(seat, lines(seat, limit=LOG_LINES)),
    }


@panel("screen.top", "play/fight/on_screen.html", order=5)
def on_screen(seat: Seat) -> Context | None:
    running = running_fight(seat)
    if running is None:
        return None
    progress = _progress(seat, running)
    shares = Counter(attack.character_id for attack in waiting_attacks(seat, running))
    names = [counted(seat.get(Character, pk).name, count) for pk, count in shares.items()]
    return {**progress, "awaited": names}


@panel("banner.fight", "play/fight/banner.html", order=10)
def turn_elsewhere(seat: Seat) -> Context | None:
    """For a player on another tab. A waiting roll has its own banner, which comes first."""
    running = None if seat.is_referee else fight_under_way(seat)
    if running is None or wanted_for_a_roll(seat):
        return None
    waiting = [turn for turn in turns_of(seat, running) if turn.is_to_come]
    for turn in waiting if running.declaring else waiting[:1]:
        if turn.character and plays(seat, turn.character):
            return {"fight": running, "character": turn.character}
    return None


@panel("party.card", "play/fight/badge.html", order=4)
def attack_badge(seat: Seat, character: Character, sheet: Sheet) -> Context | None:
    attacks = attacks_on(seat, character)
    return {"count": len(attacks)} if attacks else None


campaign_urls = [path("fight/", fight, name="fight")]
add_tab("campaign", Tab(30, "Fight", "fight", "swords"))
