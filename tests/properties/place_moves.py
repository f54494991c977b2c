"""For places, their rooms and their tables, how to make up a plausible action."""

from adventures.models import Pin, Place, Section
from adventures.pins.actions import PinRoom, UnpinRoom
from adventures.places import actions as places
from adventures.places.monsters import FightMonsters
from adventures.places.queries import contents_for, reference, tables_in
from adventures.places.treasure import RevealTreasure
from adventures.tables import actions as tables
from maps.models import Map
from rules.engine.live_text import Monsters, Treasure
from tests.factories.keys import STOCKED_VAULT


def _room(pick):
    return pick.row(Section, lambda section: section.kind == "room")


def _tap(kind):
    def move(pick):
        section = pick.row(Section, lambda each: each.kind in ("room", "result"))
        live = contents_for(pick.scope, section).live(section)
        return section.id, reference(pick.of(*live.marks_of(kind))[0])

    return move


def _roll(pick):
    section = pick.row(Section, lambda each: each.kind == "table")
    return section.id, "", pick.of(*tables_in(pick.scope, section)).start


def _edit(pick):
    room = _room(pick)
    more = pick.of("2 Wolves sleep here.", f"A jar holds {pick.number(1, 90)} gp.")
    return room.place_id, f"{room.text.rstrip()} {more}", "", room.id


def _reorder(pick):
    room = _room(pick)
    return room.place_id, room.id, pick.of(None, _room(pick).id)


def _pin(pick):
    x, y = pick.number(0, 9), pick.number(0, 8)
    return pick.id(Map), _room(pick).id, (x, y), (x + 2, y + 2)


def _unpin(pick):
    pin = pick.row(Pin)
    return pin.map_id, pin.section_id


MOVES = {
    places.AddPlace: lambda pick: (STOCKED_VAULT,),
    places.EditPlace: _edit,
    places.OrderPlaces: lambda pick: (pick.id(Place), pick.of(None, pick.id(Place))),
    places.OrderSections: _reorder,
    places.DeletePlace: lambda pick: (pick.id(Place),),
    places.SetPhraseLive: lambda pick: (pick.id(Place), "1d6 damage", pick.flip()),
    places.NameMonster: lambda pick: (pick.id(Place), "Brine Rat", "Giant Rat"),
    places.EnterRoom: lambda pick: (_room(pick).id,),
    places.LeavePlace: lambda pick: (),
    places.RestockRoom: lambda pick: (_room(pick).id,),
    FightMonsters: _tap(Monsters),
    RevealTreasure: _tap(Treasure),
    tables.RollOnTable: _roll,
    tables.GoOn: lambda pick: (),
    tables.DismissResult: lambda pick: (),
    tables.SetWanderingChecks: lambda pick: (pick.flip(0.8),),
    PinRoom: _pin,
    UnpinRoom: _unpin,
}
