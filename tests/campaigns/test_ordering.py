"""Prepared things are listed as they were made, until the Referee moves them."""

import re

import pytest

from adventures.handouts.actions import AddHandout
from adventures.models import Handout, Place, Section
from adventures.places.actions import AddPlace, DeletePlace, OrderPlaces, OrderSections, starter
from campaigns.log.actions import Undo
from campaigns.models import Entry
from maps.drawing.actions import NewMap
from maps.models import Map
from rules.engine.refusal import Refusal
from tests.factories.fights import prepare
from tests.factories.places import Dungeon

MAKERS = {
    "encounter": lambda table: prepare(table).encounter.id,
    "place": lambda table: table.referee.do(AddPlace("1. Gate. Shut.")).created(Place)[0],
    "map": lambda table: table.referee.do(NewMap("Cave", 9, 9)).created(Map)[0],
    "handout": lambda table: table.referee.do(AddHandout("Seal", "Wax")).created(Handout)[0],
}


def listed(table, kind):
    return [int(pk) for pk in re.findall(rf'id="{kind}-(\d+)"', table.referee.get(f"{kind}s").text)]


@pytest.mark.parametrize("kind", MAKERS)
def test_a_move_holds_as_more_are_made_and_can_be_undone(table, stock, kind):
    a, b, c = (MAKERS[kind](table) for _ in range(3))
    assert listed(table, kind) == [a, b, c]
    table.referee.post(f"order_{kind}s", data={"moved_id": c})
    assert listed(table, kind) == [c, a, b]
    table.referee.post(f"order_{kind}s", data={"moved_id": c, "after_id": a})
    move = Entry.objects.latest("id")
    assert move.secret
    d = MAKERS[kind](table)
    assert listed(table, kind) == [a, c, b, d]
    table.referee.do(Undo(move.id))
    assert listed(table, kind) == [c, a, b, d]


def test_a_move_to_nowhere_new_or_of_something_gone_is_refused(table):
    a, b, c = (MAKERS["place"](table) for _ in range(3))
    table.referee.do(DeletePlace(c))
    for move in (OrderPlaces(a), OrderPlaces(b, a), OrderPlaces(b, b)):
        with pytest.raises(Refusal, match="there already"):
            table.referee.do(move)
    for move in (OrderPlaces(c), OrderPlaces(a, c)):
        with pytest.raises(Refusal, match="no longer in this list"):
            table.referee.do(move)


def parts(place):
    return [str(each) for each in Section.objects.filter(place_id=place.id).order_by("position")]


def test_a_room_moved_out_of_sequence_is_still_a_room_and_keeps_its_play(table):
    keep = Dungeon(table, "The Keep\n\n1. Gate. Shut.\n\n2. Hall. Bare.\n\n3. Well. Dry.")
    keep.enter("3")
    moved = table.referee.do(OrderSections(keep.id, keep.room("3").id))
    assert parts(keep)[1:] == ["3. Well", "1. Gate", "2. Hall"]
    assert keep.room("3").entered
    table.referee.do(Undo(moved.id))
    assert parts(keep)[1:] == ["1. Gate", "2. Hall", "3. Well"]


def test_a_table_can_be_moved_within_its_place(table):
    cellar = Dungeon(table, starter().text)
    table.referee.do(OrderSections(cellar.id, cellar.part("Foundry Litter").id))
    assert parts(cellar)[1:4] == ["Foundry Litter", "Wandering monsters", "1. Coal Chute"]
