"""What the Referee does to a map in play: showing it, its doors, and what the party has seen."""

from campaigns.models import EntryKind, Party
from campaigns.write import Write
from maps.actions import MapAction, clipped, require_on
from maps.models import Door, Map, PartyMap
from maps.queries import doors_by_edge, terrain_of
from maps.sight.memory import forget, remember, remember_doors
from rules.engine import grid
from rules.engine.grid import Square
from rules.engine.refusal import Refusal
from rules.engine.squares import Squares


def put_on_map(write: Write, party: Party, map: Map) -> None:
    if rows := write.rows(PartyMap, party_id=party.id):
        write.set_all(rows, map_id=map.id)
    else:
        write.create(PartyMap(party_id=party.id, map_id=map.id))


class ShowMap(MapAction):
    def apply(self, write: Write, map: Map) -> str:
        party = write.party
        if not terrain_of(write, map).is_floor(map.start):
            raise Refusal("Draw some floor, and tap it with Start to say where the party arrives.")
        put_on_map(write, party, map)
        return f"{party} is now on the map {map.name}."


class LeaveMap(MapAction):
    def apply(self, write: Write, map: Map) -> str:
        party = write.party
        for row in write.rows(PartyMap, party_id=party.id, map_id=map.id):
            write.remove(row)
            return f"{party} left the map {map.name}."
        raise Refusal(f"{party} is no longer on that map.")


class UseDoor(MapAction):
    """Reveals a secret door, and opens or shuts any other.

    It is the one between two squares, or failing that the only one on a side of the first.
    """

    a: Square
    b: Square

    def apply(self, write: Write, map: Map) -> str:
        doors = doors_by_edge(write, map)
        edge = grid.edge_between(self.a, self.b)
        around = {doors[self.a, side] for side in grid.STEPS if (self.a, side) in doors}
        if edge in doors:
            door = doors[edge]
        elif len({each.number for each in around}) == 1:
            door = around.pop()
        else:
            raise Refusal("Pick the door itself." if around else "There is no door there.")
        change = {"secret": False} if door.secret else {"open": not door.open}
        done = "Revealed a secret" if door.secret else "Shut a" if door.open else "Opened a"
        write.set_all(write.rows(Door, map_id=map.id, number=door.number), **change)
        return f"{done} {door.kind} on {map.name}."


class AreaAction(MapAction):
    a: Square
    b: Square

    def squares(self, map: Map) -> list[Square]:
        return grid.rectangle(clipped(map, self.a), clipped(map, self.b))


class Reveal(AreaAction):
    def apply(self, write: Write, map: Map) -> str:
        terrain = terrain_of(write, map)
        floor = Squares(filter(terrain.is_floor, self.squares(map)))
        if not remember(write, write.party, map, floor):
            raise Refusal("The party has already seen all the floor there.")
        remember_doors(write, write.party, map, terrain, floor)
        return f"Revealed part of {map.name}."


class Cover(AreaAction):
    def apply(self, write: Write, map: Map) -> str:
        if not forget(write, write.party, map, Squares(self.squares(map))):
            raise Refusal("The party has seen nothing there.")
        return f"Covered part of {map.name}. Whatever is in sight stays seen."


class Point(AreaAction):
    """Marks the first square on every screen of the party."""

    kind = EntryKind.MOVE
    undoable = False

    def apply(self, write: Write, map: Map) -> str:
        require_on(map, self.a)
        (x, y), revision = self.a, write.campaign.revision + 1
        for place in write.rows(PartyMap, party_id=write.party_id, map_id=map.id):
            write.set(place, point_x=x, point_y=y, pointed_in=revision)
            return f"Pointed at column {x}, row {y}."
        raise Refusal(f"{write.party} is no longer on that map.")
