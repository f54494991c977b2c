import pytest

from accounts.tokens import issue_token
from campaigns.log.actions import Undo
from campaigns.models import Party
from campaigns.write import perform
from characters.gear.actions.light import Light
from characters.gear.actions.loadout import MoveItem
from characters.models import Effect
from maps.models import Token
from maps.queries import memory_of
from maps.sight.actions import Cover, Point, Reveal, UseDoor
from play.combat.actions.attacks import Attack
from play.combat.actions.foes import MonstersAttack
from play.combat.actions.turns import EndTurn, PassTurn
from play.grid import actions
from play.grid.actions import HideTokens, March, NameCaller, Walk
from play.models import Combatant
from play.parties.actions import MergeParties, SetOut, Travel
from play.time.actions import MoveClock
from rules.engine.refusal import Refusal
from tests.factories.characters import stock_item
from tests.factories.fights import start
from tests.factories.grid import gallery, in_sight, meet, put, square_of, token_of
from tests.factories.maps import PlaceTokens, draw, seen
from tests.fixtures.open_page import OpenPage, loaded_afresh

pytestmark = pytest.mark.usefixtures("stock")


@pytest.fixture
def humans(table):
    table.set(table.brannoc, kind="human")


def light_a_torch(table):
    torch = stock_item(table.zoe, "Torch", "hands", count=1)
    table.ben.do(Light(table.zoe.id, torch.id))
    return torch


def api(person, path, **sent):
    headers = {"Authorization": f"Bearer {issue_token(person.user, 'Bot', may_act=True)}"}
    if sent:
        return person.client.post(f"/api/v1/{path}", sent, "application/json", headers=headers)
    return person.client.get(f"/api/v1/{path}", headers=headers)


def test_infravision_sees_sixty_feet(table):
    gallery(table)
    assert max(in_sight(table)) == (12, 2)


def test_the_map_goes_dark_with_the_last_torch_and_is_remembered(table, humans):
    map = gallery(table)
    assert not in_sight(table)
    light_a_torch(table)
    assert max(in_sight(table)) == max(seen(table, map)) == (7, 2)
    fight = meet(table, (5, 0))
    assert "Ogre" in table.anna.get("grid").text
    table.referee.do(MoveClock(3600))
    assert not in_sight(table)
    assert max(seen(table, map)) == (7, 2)
    assert "Ogre" not in table.anna.get("grid").text
    assert fight.foe.name in table.referee.get("grid").text


def test_a_dropped_torch_lights_where_it_lies(table, humans):
    gallery(table)
    table.ben.do(MoveItem(table.zoe.id, light_a_torch(table).id, "ground"))
    table.referee.do(March((7, 1)))
    assert max(in_sight(table)) == (7, 2)


def test_a_light_spell_lights_thirty_feet(table, humans):
    Effect.objects.create(campaign=table.campaign, character=table.zoe, label="Wisp", light=True)
    gallery(table)
    assert max(in_sight(table)) == (7, 2)


def test_an_opened_door_shows_what_is_behind_it_and_cover_spares_what_is_in_sight(table):
    map = gallery(table)
    draw(table, map, "door", (0, 2), (0, 3))
    assert (0, 3) not in seen(table, map)
    table.referee.do(UseDoor(map.id, (0, 2), (0, 3)))
    assert (0, 3) in seen(table, map)
    table.referee.do(UseDoor(map.id, (0, 2), (0, 3)))
    table.referee.do(Cover(map.id, (0, 0), (5, 5)))
    assert {(0, 2), (0, 3)} & seen(table, map) == {(0, 2)}


def test_a_door_out_of_sight_stays_as_it_was_last_seen(table):
    map = gallery(table)
    draw(table, map, "door", (0, 2), (0, 3))
    use_door = UseDoor(map.id, (0, 2), (0, 3))
    page = OpenPage(table.ben, table.ben.url("grid"))

    def looks_open():
        page.update()
        return 'href="#map-open-door"' in page.text

    def go_to(x):
        put(table, table.brannoc, (x, 1))
        put(table, table.zoe, (x + 1, 1))

    table.referee.do(use_door)
    assert looks_open()
    go_to(40)
    assert looks_open()
    table.referee.do(use_door)
    assert page.update() == []
    assert looks_open()
    assert 'href="#map-open-door"' not in table.referee.get("grid").text
    go_to(2)
    assert not looks_open()
    go_to(40)
    table.referee.do(use_door)
    assert not looks_open()


@pytest.fixture
def door_behind(table, humans):
    """A door across the gallery at column 5, which the party has passed and can no longer see."""
    map = gallery(table)
    draw(table, map, "wall", (5, 0), (5, 3))
    draw(table, map, "door", (4, 1), (5, 1))
    table.referee.do(Reveal(map.id, (0, 0), (20, 2)))
    put(table, table.brannoc, (9, 0))
    put(table, table.zoe, (7, 1))
    return UseDoor(map.id, (4, 1), (5, 1))


def test_a_door_opened_unseen_changes_no_reach_and_no_way(table, door_behind):
    meet(table, (30, 1))
    page = OpenPage(table.ben, f"{table.ben.url('grid')}?token={token_of(table.zoe).id}")
    assert 'class="area reach"' in page.text
    table.referee.do(door_behind)
    assert page.update() == []
    with pytest.raises(Refusal, match="cannot get there"):
        table.ben.do(Walk(table.zoe.id, (4, 1)))


def test_a_door_shut_unseen_is_found_only_by_walking_into_it(table, door_behind):
    table.referee.do(door_behind)
    table.referee.do(Cover(door_behind.map_id, (4, 1), (4, 1)))
    table.referee.do(Reveal(door_behind.map_id, (4, 1), (4, 1)))
    meet(table, (30, 1))
    page = OpenPage(table.ben, f"{table.ben.url('grid')}?token={token_of(table.zoe).id}")
    assert 'href="#map-open-door"' in page.text
    table.referee.do(door_behind)
    assert page.update() == []
    walked = table.ben.do(Walk(table.zoe.id, (3, 1)))
    assert square_of(table.zoe) == (5, 1)
    page.update()
    assert 'href="#map-open-door"' not in page.text
    with pytest.raises(Refusal, match="Referee"):
        table.ben.do(Undo(walked.id))


def test_a_caller_cannot_march_through_a_door_that_was_opened_unseen(table, door_behind):
    table.referee.do(NameCaller(table.brannoc.id))
    table.referee.do(door_behind)
    with pytest.raises(Refusal, match="with an open way to it"):
        table.anna.do(March((2, 1)))
    table.referee.do(March((2, 1)))
    assert square_of(table.brannoc) == (2, 1)


def test_a_hidden_monster_leaves_no_trace_on_a_players_map(table):
    map = gallery(table)
    meet(table, (9, 1))
    [spy] = table.referee.do(PlaceTokens(map.id, [(50, 0)])).created(Token)
    table.referee.do(HideTokens((spy,), True))
    table.referee.do(Point(map.id, (3, 0), (3, 0)))
    page = OpenPage(table.ben, f"{table.ben.url('grid')}?token={token_of(table.zoe).id}")
    for square in ((3, 0), (2, 0), (2, 1), (1, 1)):
        table.referee.do(actions.PlaceTokens((spy,), square))
        assert page.update() == []
    assert page.text == loaded_afresh(table.ben, page.address)
    assert "The Referee is pointing here" in page.text


def test_being_stopped_by_a_hidden_monster_cannot_be_taken_back(table):
    map = gallery(table)
    table.referee.do(Reveal(map.id, (0, 0), (59, 2)))
    [spy] = table.referee.do(PlaceTokens(map.id, [(5, 0)])).created(Token)
    table.referee.do(HideTokens((spy,), True))
    table.ben.do(Undo(table.ben.do(Walk(table.zoe.id, (4, 0))).id))
    stopped = table.ben.do(Walk(table.zoe.id, (5, 0)))
    with pytest.raises(Refusal, match="Referee"):
        table.ben.do(Undo(stopped.id))


def test_feeling_for_a_hidden_monster_costs_a_step_and_the_referee_hears_of_it(table):
    map = gallery(table)
    meet(table, (30, 1))
    [spy] = table.referee.do(PlaceTokens(map.id, [(2, 0)])).created(Token)
    table.referee.do(HideTokens((spy,), True))
    table.set(Token.objects.get(id=spy), name="Ghoul")
    screen = OpenPage(table.referee, table.referee.url("grid"))
    bumped = table.ben.do(Walk(table.zoe.id, (2, 0)))
    assert (bumped.text, square_of(table.zoe)) == ("Zoë bumped into something.", (1, 0))
    screen.update()
    assert "It was Ghoul." in screen.text
    log = table.ben.get("history").text
    assert "Zoë bumped into something." in log
    assert "It was" not in log
    with pytest.raises(Refusal, match="with 25 ft left"):
        table.ben.do(Walk(table.zoe.id, (7, 1)))
    with pytest.raises(Refusal, match="Referee"):
        table.ben.do(Undo(bumped.id))
    table.referee.do(Undo(bumped.id))
    assert table.ben.do(Walk(table.zoe.id, (7, 1))).text == "Zoë moved 30 ft, as their action."


def test_a_party_that_bumps_at_its_first_step_stays_as_it_stood(table):
    map = gallery(table)
    put(table, table.zoe, (4, 2))
    [spy] = table.referee.do(PlaceTokens(map.id, [(0, 1)])).created(Token)
    table.referee.do(HideTokens((spy,), True))
    table.referee.do(NameCaller(table.brannoc.id))
    assert table.anna.do(March((0, 1))).text == "The party bumped into something."
    assert (square_of(table.brannoc), square_of(table.zoe)) == ((0, 0), (4, 2))


def all_that_a_player_gets(table, foe):
    anna, aimed = table.anna, {"token": token_of(foe).id, "target": token_of(foe).id}
    replies = [anna.get(name) for name in ("fight", "party", "history", "television")]
    replies += [anna.get("grid", **aimed), anna.get("history", kind="move")]
    replies += [anna.get("sheet", table.brannoc.id), table.referee.get("television")]
    replies += [api(anna, f"parties/{table.party.id}/map")]
    replies += [api(anna, f"campaigns/{table.campaign.id}/log")]
    assert {reply.status_code for reply in replies} == {200}
    return " ".join(reply.text for reply in replies)


def test_an_unseen_monster_is_in_no_reply_to_a_player(table, humans):
    gallery(table)
    fight = meet(table, (9, 1))
    assert fight.entry.text == "A fight began against something unseen."
    table.ben.do(EndTurn(table.zoe.id))
    table.referee.do(PassTurn(Combatant.objects.get(character=table.brannoc).id))
    assert "Ogre" not in all_that_a_player_gets(table, fight.foe)
    table.referee.do(MonstersAttack(fight.group.id, (table.brannoc.id,)))
    assert "Something unseen attacks!" in all_that_a_player_gets(table, fight.foe)
    table.referee.post("defend_for_all")
    assert "Ogre" not in all_that_a_player_gets(table, fight.foe)
    with pytest.raises(Refusal, match="That monster is not in this fight"):
        table.anna.do(Attack(table.brannoc.id, foe_id=fight.foe.id))
    put(table, fight.foe, (0, 1))
    assert "Ogre" in table.anna.get("grid").text


def test_a_hidden_token_is_unseen_in_plain_sight(table):
    gallery(table)
    fight = start(table)
    table.referee.do(HideTokens((token_of(fight.foe).id,), True))
    assert "Ogre" not in table.anna.get("grid").text
    table.referee.do(HideTokens((token_of(fight.foe).id,), False))
    assert "Ogre" in table.anna.get("grid").text


def test_a_split_copies_what_was_seen_and_a_merge_unites_it(table):
    map = gallery(table)
    table.referee.do(Travel(table.party.id, True))
    scouts = table.referee.do(SetOut((table.brannoc.id,), "Scouts")).created(Party)[0]
    table.anna.do(Walk(table.brannoc.id, (10, 0)))
    scope = table.referee.scope
    assert max(memory_of(scope, scope.get(Party, scouts), map)) == (22, 2)
    assert max(seen(table, map)) == (12, 2)
    assert api(table.ben, f"parties/{scouts}/map").status_code == 403
    perform(table.referee.scope, MergeParties(table.party.id, scouts))
    assert max(seen(table, map)) == (22, 2)
    assert square_of(table.brannoc) == (10, 0)


def test_the_api_moves_a_character_and_gives_what_the_caller_may_know(table):
    address = f"parties/{table.party.id}/map"
    assert api(table.anna, address).json() == {"squares": [], "tokens": []}
    gallery(table)
    moved = api(table.anna, f"characters/{table.brannoc.id}/move", x=3, y=1).json()
    assert (moved["x"], moved["y"]) == (3, 1)
    known = api(table.anna, address).json()
    assert len(known["squares"]) == 48
    assert known["tokens"][1] == {"name": "Zoë", "x": 1, "y": 0, "character": table.zoe.id}
    assert len(api(table.referee, address).json()["squares"]) == 180
    assert api(table.anna, f"characters/{table.brannoc.id}/move", x=50, y=1).status_code == 422
    assert api(table.ben, f"characters/{table.brannoc.id}/move", x=4, y=1).status_code == 403
