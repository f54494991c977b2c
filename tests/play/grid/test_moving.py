import re

import pytest

from campaigns.log.actions import Undo
from campaigns.log.queries import Filter, is_among_latest, lines
from campaigns.scope import Forbidden
from maps.models import Map, Token
from maps.sight.actions import LeaveMap, Point, UseDoor
from play.combat.actions.attacks import Attack
from play.combat.actions.encounters import EndFight
from play.combat.actions.turns import EndTurn, Move, NextRound
from play.grid.actions import HideTokens, March, NameCaller, OpenGrid, PlaceTokens, Walk
from play.models import Encounter
from play.time.actions import MoveClock
from rules.engine.refusal import Refusal
from tests.factories.fights import arm_the_party, start
from tests.factories.grid import field, gallery, meet, put, square_of, token_of
from tests.factories.maps import blank, draw, seen
from tests.fixtures.open_page import PARTIAL, OpenPage
from tests.fixtures.table import lay_table

pytestmark = pytest.mark.usefixtures("stock")


def test_a_blank_grid_places_everyone_in_one_tap_and_goes_with_its_fight(table):
    fight = start(table, "site-goblin", 12)
    assert "Use a grid" in table.referee.get("fight").text
    table.referee.post("open_grid")
    assert (square_of(table.brannoc), square_of(fight.foe)) == ((8, 8), (14, 8))
    assert Token.objects.count() == 14
    ended = table.referee.do(EndFight())
    assert not Map.objects.exists()
    table.referee.do(Undo(ended.id))
    assert square_of(fight.foe) == (14, 8)


def test_undoing_the_grid_returns_to_the_theatre_of_the_mind(table):
    start(table)
    table.referee.do(Undo(table.referee.do(OpenGrid()).id))
    assert not Map.objects.exists()
    assert "/map/" not in table.anna.get("party").text


def test_half_speed_is_free_and_more_takes_the_action(table):
    field(table)
    fight = meet(table, (30, 5))
    assert table.ben.do(Walk(table.zoe.id, (5, 7))).text == "Zoë moved 15 ft."
    with pytest.raises(Refusal, match="with 15 ft left"):
        table.ben.do(Walk(table.zoe.id, (9, 7)))
    assert table.ben.do(Walk(table.zoe.id, (8, 7))).text == "Zoë moved 15 ft, as their action."
    with pytest.raises(Refusal, match="already acted"):
        table.ben.do(Attack(table.zoe.id, foe_id=None, base_odds=40))
    assert square_of(fight.foe) == (30, 5)


def test_the_move_button_gives_full_speed(table):
    field(table)
    meet(table, (30, 5))
    table.ben.do(Move(table.zoe.id))
    assert table.ben.do(Walk(table.zoe.id, (8, 7))).text == "Zoë moved 30 ft."


def test_a_player_moves_only_on_their_turn_before_or_after_acting(table):
    field(table)
    fight = meet(table, (3, 6))
    with pytest.raises(Refusal, match="turn yet"):
        table.anna.do(Walk(table.brannoc.id, (2, 4)))
    table.ben.do(Attack(table.zoe.id, foe_id=fight.foe.id), d20=20)
    with pytest.raises(Refusal, match="with 15 ft left"):
        table.ben.do(Walk(table.zoe.id, (2, 11)))
    table.ben.do(Walk(table.zoe.id, (2, 8)))
    table.anna.do(EndTurn(table.brannoc.id))
    with pytest.raises(Refusal, match="turn is over"):
        table.ben.do(Walk(table.zoe.id, (2, 9)))
    table.referee.do(NextRound())
    with pytest.raises(Refusal, match="Declarations come first"):
        table.ben.do(Walk(table.zoe.id, (2, 9)))
    table.referee.do(Walk(table.zoe.id, (39, 11)))
    assert square_of(table.zoe) == (39, 11)


def test_monsters_appear_level_with_the_leader_and_not_in_a_far_corner(table):
    field(table)
    put(table, table.zoe, (3, 5))
    assert square_of(start(table, "site-ogre").foe) == (8, 5)


def test_a_hidden_monster_stops_a_walk_short(table):
    map = gallery(table)
    draw(table, map, "erase", (2, 1), (59, 2))
    fight = meet(table, (4, 0))
    table.referee.do(HideTokens((token_of(fight.foe).id,), True))
    table.ben.do(Walk(table.zoe.id, (4, 0)))
    assert square_of(table.zoe) == (3, 0)


def test_a_player_steps_only_to_a_square_in_sight_and_learns_nothing_from_a_refusal(table):
    gallery(table)
    table.ben.do(Walk(table.zoe.id, (12, 2)))
    refusals = set()
    for square in ((13, 2), (13, 3), (200, 200)):
        with pytest.raises(Refusal) as refusal:
            table.ben.do(Walk(table.zoe.id, square))
        refusals.add(refusal.value.message)
    assert refusals == {"Zoë can walk only to a square in sight, by a way that is open."}


def test_the_party_marches_in_file_behind_its_leader(table):
    gallery(table)
    assert table.referee.do(March((10, 0))).text == "The party moved 50 ft."
    assert (square_of(table.brannoc), square_of(table.zoe)) == ((10, 0), (9, 0))
    with pytest.raises(Refusal, match="that the party has seen"):
        table.referee.do(March((23, 0)))


def test_someone_behind_a_shut_door_does_not_follow(table):
    map = gallery(table)
    draw(table, map, "door", (1, 2), (1, 3))
    put(table, table.zoe, (1, 3))
    assert table.referee.do(March((5, 0))).text == "The party moved 25 ft. Zoë could not follow."
    table.referee.do(UseDoor(map.id, (1, 2), (1, 3)))
    table.referee.do(March((7, 0)))
    assert square_of(table.zoe) == (6, 0)


def test_only_the_caller_marches_the_party(table):
    gallery(table)
    table.referee.do(NameCaller(table.zoe.id))
    with pytest.raises(Forbidden):
        table.anna.do(March((5, 0)))
    table.ben.do(March((5, 0)))
    assert square_of(table.brannoc) == (5, 0)


def test_a_turn_is_offered_for_three_times_the_slowest_speed(table):
    gallery(table)
    table.referee.do(March((6, 0)))
    table.referee.do(March((11, 0)))
    assert "has walked for" not in table.referee.get("grid").text
    table.referee.do(March((12, 0)))  # A dwarf has 20 ft.
    assert "has walked for 1 turn" in table.referee.get("grid").text
    passed = table.referee.do(MoveClock(600))
    assert "has walked for" not in table.referee.get("grid").text
    table.referee.do(Undo(passed.id))
    assert "has walked for 1 turn" in table.referee.get("grid").text


def test_only_the_referee_undoes_a_move_that_revealed_anything_and_it_stays_seen(table):
    map = gallery(table)
    onward = table.anna.do(Walk(table.brannoc.id, (5, 0)))
    back = table.anna.do(Walk(table.brannoc.id, (4, 0)))
    table.anna.do(Undo(back.id))
    with pytest.raises(Forbidden, match="revealed something"):
        table.anna.do(Undo(onward.id))
    table.referee.do(Undo(onward.id))
    assert square_of(table.brannoc) == (0, 0)
    assert max(seen(table, map)) == (17, 2)


def test_moves_are_undone_in_order(table):
    field(table)
    east = table.anna.do(Walk(table.brannoc.id, (9, 5)))
    table.anna.do(Walk(table.brannoc.id, (9, 9)))
    with pytest.raises(Refusal, match="First undo “Brannoc O'Dell moved 20 ft"):
        table.anna.do(Undo(east.id))


def test_a_move_is_in_the_log_only_on_request_and_redraws_only_the_map(table):
    field(table)
    addresses = (table.ben.url("sheet", table.brannoc.id), table.ben.url("party"))
    others = [OpenPage(table.ben, each) for each in addresses]
    others.append(OpenPage(table.referee, table.referee.url("referee_screen")))
    map = OpenPage(table.ben, table.ben.url("grid"))
    table.anna.do(Walk(table.brannoc.id, (9, 5)))
    assert [page.update() for page in others] == [[], [], []]
    assert set(map.update()) == {"grid-overlay", "grid-controls"}
    assert not any("moved" in line.text for line in lines(table.anna.scope))
    [line] = lines(table.anna.scope, Filter(kinds=("move",)))
    assert line.text == "Brannoc O'Dell moved 35 ft."


def test_a_move_wakes_no_page_that_is_drawn_afresh_but_the_list_of_moves(table):
    field(table)
    log = table.ben.url("history")
    pages = [OpenPage(table.ben, each) for each in (log, table.ben.url("campaign"))]
    moves, before = OpenPage(table.ben, f"{log}?kind=move"), pages[0].revision
    table.anna.do(Walk(table.brannoc.id, (9, 5)))
    for page in (*pages, moves):
        page.update()
    assert [page.revision for page in pages] == [before, before]
    assert "moved 35 ft" in moves.text
    table.referee.do(MoveClock(600))
    assert pages[0].update() == ["page"]


def test_neither_moves_nor_secrets_age_what_is_shown_for_so_many_entries(table):
    map = field(table)
    since = table.anna.scope.campaign.revision
    for x in (3, 4):
        table.anna.do(Walk(table.brannoc.id, (x, 5)))
        draw(table, map, "stairs", (x, 0))
    table.referee.do(MoveClock(60))
    assert is_among_latest(table.anna.scope, since, 2)
    assert not is_among_latest(table.anna.scope, since, 3, moves=True)
    table.referee.do(MoveClock(60))
    assert not is_among_latest(table.anna.scope, since, 2)


def sent_since(person, earlier, address, **form):
    """The reply to a tap on the map, and the ids of its panels."""
    shown = re.search(r'data-versions="([^"]*)"', earlier.text)[1]
    headers = {"HX-Request": "true", "Shown": shown}
    reply = (person.client.post if form else person.client.get)(address, form, headers=headers)
    return reply, [id for id, _ in PARTIAL.findall(reply.text)]


def test_a_pick_and_a_move_send_the_tokens_and_only_the_ink_that_is_new(table):
    gallery(table, 100)
    anna, walk = table.anna, table.anna.url("walk", table.brannoc.id)
    pick = f"{anna.url('grid')}?token={token_of(table.brannoc).id}"
    reply, sent = sent_since(anna, anna.get("grid"), pick)
    assert sent == ["stream", "grid-overlay", "grid-controls"]
    reply, sent = sent_since(anna, reply, walk, x=2, y=0)
    assert sent == ["stream", "extent", "patch-0", "grid-overlay", "grid-controls"]
    reply, sent = sent_since(anna, reply, walk, x=9, y=0)
    assert sent == ["extent", "rock", "region-0", "grid-overlay", "grid-controls"]


def test_a_stroke_sends_only_the_patches_that_it_touches(table):
    map = blank(table, 100, 100, outdoors=True)
    page = OpenPage(table.referee, table.referee.url("map", map.id))
    draw(table, map, "stairs", (8, 8))
    assert page.update() == ["patch-0"]


def test_a_group_keeps_its_shape_where_it_fits(table):
    field(table)
    both = (token_of(table.brannoc).id, token_of(table.zoe).id)
    table.referee.do(PlaceTokens(both, (10, 2)))
    assert (square_of(table.brannoc), square_of(table.zoe)) == ((10, 2), (10, 4))
    table.referee.do(PlaceTokens(both, (39, 0)))
    table.referee.do(PlaceTokens(both[::-1], (0, 0)))
    assert square_of(table.brannoc) == (0, 0)


def test_the_referees_pointer_reaches_every_screen(table):
    map = field(table)
    pages = [OpenPage(table.ben, table.ben.url(name)) for name in ("grid", "television")]
    table.referee.do(Point(map.id, (20, 3), (20, 3)))
    assert [page.update() for page in pages] == [["grid-overlay"], ["grid-overlay"]]
    assert 'cx="20.5" cy="3.5"' in table.ben.get("grid").text


def test_leaving_a_map_takes_the_tokens_off_and_undo_puts_them_back(table):
    arm_the_party(table)
    map = field(table)
    meet(table, (9, 9))
    left = table.referee.do(LeaveMap(map.id))
    assert not Token.objects.exists()
    assert Encounter.objects.get().stage == "running"
    table.referee.do(Undo(left.id))
    assert sorted(token.square for token in Token.objects.all()) == [(2, 5), (2, 7), (9, 9)]


def test_two_who_race_for_a_square_do_not_both_get_it(at_once):
    table = lay_table()
    field(table)
    results = at_once(
        lambda: table.anna.do(Walk(table.brannoc.id, (4, 6))),
        lambda: table.ben.do(Walk(table.zoe.id, (4, 6))),
    )
    [lost] = [each for each in results if isinstance(each, Exception)]
    assert lost.message == "Someone is already on that square."
    assert Token.objects.filter(x=4, y=6).count() == 1
