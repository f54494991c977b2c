"""Making a map, drawing on it, and its settings."""

from campaigns.models import EntryKind
from campaigns.names import checked_name
from campaigns.ordering import ChangeOrder
from campaigns.pictures.store import keep
from campaigns.write import Action, Outcome, Write
from maps.actions import MapAction, clipped, require_on
from maps.models import Door, Map, Patch
from maps.plans import Plan, check_size, open_ground
from maps.queries import doors_by_edge, terrain_of
from rules.engine import grid
from rules.engine.drawing import Canvas, Tool, doorway
from rules.engine.grid import LIT, DoorKind, Ground, Square
from rules.engine.refusal import Refusal

_DOORS = {
    Tool.DOOR: (DoorKind.DOOR, False),
    Tool.SECRET_DOOR: (DoorKind.DOOR, True),
    Tool.PORTCULLIS: (DoorKind.PORTCULLIS, False),
}


def create_map(write: Write, plan: Plan) -> Map:
    check_size(plan.width, plan.height)
    map = write.create(
        Map(
            name=plan.name,
            width=plan.width,
            height=plan.height,
            lit=plan.lit,
            pictured=bool(plan.pictures),
            start_x=plan.start[0],
            start_y=plan.start[1],
        )
    )
    if plan.pictures:
        keep(write, *plan.pictures.values())
    digests = {number: tile.digest for number, tile in plan.pictures.items()}
    patches = [
        Patch(map_id=map.id, number=number, cells=cells.hex(), picture=digests.get(number, ""))
        for number, cells in plan.patches.items()
    ]
    placed = {patch.number: patch for patch in write.create_many(patches)}
    write.create_many(
        [
            _door_row(door, placed[grid.patch_of(door.edge[0])], number)
            for number, edges in enumerate(plan.doors, 1)
            for door in edges
        ]
    )
    return map


def _door_row(door: grid.Door, patch: Patch, number: int) -> Door:
    (x, y), side = door.edge
    state = {name: getattr(door, name) for name in ("kind", "open", "secret", "fills_square")}
    return Door(map_id=patch.map_id, patch_id=patch.id, number=number, x=x, y=y, side=side, **state)


def _save(write: Write, map: Map, canvas: Canvas) -> None:
    rows = {patch.number: patch for patch in write.rows(Patch, map_id=map.id)}
    patches: dict[int, bytearray] = {}
    newly_lit = 0
    for square, cell in canvas.changed.items():
        number, place = grid.patch_of(square), grid.place_in_patch(square)
        if number not in patches:
            cells = rows[number].cells if number in rows else grid.SOLID_ROCK.hex()
            patches[number] = bytearray.fromhex(cells)
        newly_lit += bool(cell & LIT) - bool(patches[number][place] & LIT)
        patches[number][place] = cell
    with write.batch():
        for number in patches.keys() & rows.keys():
            write.set(rows[number], cells=patches[number].hex())
    fresh = {n: cells.hex() for n, cells in sorted(patches.items()) if n not in rows and any(cells)}
    write.create_many([Patch(map_id=map.id, number=n, cells=cells) for n, cells in fresh.items()])
    write.add(map, lit_squares=newly_lit)


class NewMap(Action):
    kind = EntryKind.MAP
    name: str
    width: int
    height: int
    outdoors: bool = False

    def run(self, write: Write) -> Outcome:
        name = checked_name(self.name)
        create_map(write, (open_ground if self.outdoors else Plan)(name, self.width, self.height))
        return Outcome(f"Began the map {name}.", secret=True)


class Draw(MapAction):
    """For a wall, `a` and `b` are the top left corners of those squares."""

    tool: Tool
    a: Square
    b: Square

    def apply(self, write: Write, map: Map) -> str:
        canvas = Canvas(terrain_of(write, map, with_secrets=True))
        doors = doors_by_edge(write, map)
        if self.tool in _DOORS:
            done = self._door(write, map, canvas, doors)
        else:
            done = self._stroke(map, canvas, doors)
            for door in {door for edge, door in doors.items() if not canvas[edge[0]] & edge[1]}:
                write.remove(door)
            _save(write, map, canvas)
        if not write.changes:
            raise Refusal("That would change nothing.")
        # So that a new map can be played on without a start being chosen.
        if not canvas.is_floor(map.start) and canvas.is_floor(first := clipped(map, self.a)):
            write.set(map, start_x=first[0], start_y=first[1])
        return f"{done} on {map.name}."

    def _stroke(self, map: Map, canvas: Canvas, doors: dict[grid.Edge, Door]) -> str:
        a, b = clipped(map, self.a), clipped(map, self.b)
        match self.tool:
            case Tool.ROOM:
                canvas.room(a, b)
            case Tool.CORRIDOR:
                for edge in canvas.corridor(a, b):
                    canvas.wall(edge, standing=edge in doors)
            case Tool.WALL:
                for edge in grid.edges_crossed(self.a, self.b):
                    canvas.wall(edge)
            case Tool.STAIRS:
                canvas.stairs(a, b)
                return "Drew stairs"
            case Tool.LIGHT:
                floor = list(filter(canvas.is_floor, grid.rectangle(a, b)))
                lit = not all(canvas[square] & LIT for square in floor)
                canvas.light(floor, lit)
                return "Lit an area" if lit else "Darkened an area"
            case Tool.ERASE:
                canvas.erase(grid.rectangle(a, b), Ground.FLOOR if map.pictured else Ground.ROCK)
                return "Erased an area"
        return f"Drew a {self.tool}"

    def _door(self, write: Write, map: Map, canvas: Canvas, doors: dict[grid.Edge, Door]) -> str:
        require_on(map, self.a, self.b)
        edge, (kind, secret) = doorway(self.a, self.b), _DOORS[self.tool]
        name = self.tool.replace("_", " ")
        if old := doors.get(edge):
            same = (old.kind, old.secret) == (kind, secret)
            for each in write.rows(Door, map_id=map.id, number=old.number):
                if same:
                    write.remove(each)
                else:
                    write.set(each, kind=kind, secret=secret, open=False)
            return f"Walled up a {name}" if same else f"Drew a {name}"
        canvas.dig((self.a, self.b))
        canvas.wall(edge)
        _save(write, map, canvas)
        [patch] = write.rows(Patch, map_id=map.id, number=grid.patch_of(self.a))
        number = max((door.number for door in doors.values()), default=0) + 1
        write.create(_door_row(grid.Door(edge, kind, secret=secret), patch, number))
        return f"Drew a {name}"


class SetStart(MapAction):
    square: Square

    def apply(self, write: Write, map: Map) -> str:
        if not terrain_of(write, map).is_floor(self.square):
            raise Refusal("That square is rock. Pick some floor.")
        write.set(map, start_x=self.square[0], start_y=self.square[1])
        return f"Moved the start of {map.name}."


class ChangeMap(MapAction):
    name: str
    width: int
    height: int
    lit: bool

    def apply(self, write: Write, map: Map) -> str:
        check_size(self.width, self.height, "width")
        if map.pictured and (self.width, self.height) != (map.width, map.height):
            raise Refusal("A picture keeps its size.", "width")
        name = checked_name(self.name)
        write.set(map, name=name, width=self.width, height=self.height, lit=self.lit)
        return f"Changed the map {name}."


class OrderMaps(ChangeOrder):
    def listed(self, write: Write) -> tuple[str, list[Map]]:
        return "maps", write.rows(Map)


class DeleteMap(MapAction):
    def apply(self, write: Write, map: Map) -> str:
        write.remove(map)
        return f"Deleted the map {map.name}."
