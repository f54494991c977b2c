import pytest
from playwright.sync_api import expect

from adventures.models import Pin, Place, Visit
from adventures.pins.actions import PinRoom, UnpinRoom
from adventures.places.actions import RestockRoom
from campaigns.log.actions import Undo
from maps.models import Token
from play.grid.actions import March, Walk
from play.models import Foe
from tests.factories.grid import gallery, square_of, tap
from tests.factories.keys import STOCKED_VAULT
from tests.factories.maps import dungeon, imported
from tests.factories.places import Dungeon


def camp(table, text=STOCKED_VAULT):
    map, vault = gallery(table), Dungeon(table, text)
    table.referee.do(PinRoom(map.id, vault.room("2").id, (14, 2), (8, 0)))
    return map, vault


def monsters():
    return Token.objects.filter(character=None)


def test_the_party_stops_on_entering_a_room_whose_text_and_monsters_come_up(table):
    _, vault = camp(table)
    entry = table.referee.do(March((12, 0)))
    assert square_of(table.brannoc) == (8, 0)
    assert Visit.objects.get().room == vault.room("2")
    assert [token.name for token in monsters()] == ["Salt Goblin"] * 6
    assert "dice on a barrel" in table.referee.get("grid").text
    theirs = table.anna.get("grid").text + table.anna.get("history", kind="move").text
    assert ("Salt Goblin" in theirs, "2. Camp" in theirs, "room-numbers" in theirs) == (
        True,
        False,
        False,
    )
    table.referee.do(Undo(entry.id))
    assert not monsters().exists()
    assert not vault.room("2").entered


def test_a_room_is_stocked_once_until_it_is_restocked(table):
    _, vault = camp(table)
    for label in "212":
        vault.enter(label)
    assert monsters().count() == 6
    vault.enter("1")
    table.referee.do(RestockRoom(vault.room("2").id))
    assert not Pin.objects.get().stocked


def test_a_fight_from_the_text_is_with_the_monsters_that_stand_there(table):
    _, vault = camp(table, STOCKED_VAULT.replace("6 Salt Goblins dice", "2d4 Salt Goblins dice"))
    entry = table.anna.do(Walk(table.brannoc.id, (9, 1)))
    assert entry.dice == []
    placed = {token.id for token in monsters()}
    vault.fight("2", "2d4 Salt Goblins")
    assert {foe.token_id for foe in Foe.objects.all()} == placed
    assert monsters().count() == len(placed)


def test_putting_the_party_on_a_map_and_starting_a_fight_there_both_show_the_map(table):
    map, vault = camp(table)
    room = vault.room("2")
    mark = {"mark": vault.mark(room, "6 Salt Goblins")}
    table.referee.post("leave_map", map.id)
    assert 'id="grid-controls"' in table.referee.post("show_map", map.id).text
    started = table.referee.post("fight_monsters", room.id, data=mark).text
    assert ('id="grid-controls"' in started, "A fight began" in started) == (True, True)


def test_an_unpinned_room_is_walked_through(table):
    map, vault = camp(table)
    table.referee.do(UnpinRoom(map.id, vault.room("2").id))
    table.referee.do(March((12, 0)))
    assert square_of(table.brannoc) == (12, 0)


@pytest.mark.parametrize(("ref", "label"), [("7", "7"), ("", "1"), ("## x", "1")])
def test_a_one_page_dungeons_notes_become_pinned_rooms(table, ref, label):
    note = {"text": "A crate of eels.", "ref": ref, "pos": {"x": 3.5, "y": -0.5}}
    imported(table, dungeon(notes=[note]))
    pin = Pin.objects.get()
    assert (pin.section.label, pin.section.body.strip()) == (label, "A crate of eels.")
    assert (pin.section.place, pin.area) == (Place.objects.get(name="SECRET Cellar"), 9)


def test_the_referee_pins_one_room_after_another_by_tapping_corners(table, desktop):
    map, vault = gallery(table, 20), Dungeon(table)
    page = desktop(table.referee.user, table.referee.url("map", map.id))
    page.get_by_text("Pin rooms to the map").click()
    page.get_by_text("Pin by dragging").click()
    for square in ((1, 0), (4, 2), (8, 0), (12, 2)):
        tap(page, square)
    expect(page.locator("#room-numbers text")).to_have_text(["1", "2"])
    assert Pin.objects.get(section=vault.room("2")).area == 15

    page.get_by_role("radio", name="Start").check()
    tap(page, (15, 1))
    expect(page.locator(".toast").last).to_contain_text("Moved the start")
