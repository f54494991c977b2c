import json
from io import BytesIO
from itertools import product

from django.core.files.base import ContentFile
from PIL import Image

from benchmarks.case import action, page, party_action
from benchmarks.lookups import newest
from benchmarks.stage import Stage
from maps.importing.actions import ImportMap
from maps.importing.cutting import Lattice
from maps.importing.files import read_map_file, read_map_picture
from maps.models import Map, Seen
from maps.sight.actions import Reveal, ShowMap

NEWEST = newest(Map)


def dungeon_json() -> bytes:
    """Sixteen rooms of 7 × 5 squares, with a door between each and the next."""
    corners = [(8 * column, 6 * row) for column, row in product(range(4), repeat=2)]
    doors = [{"x": x + 7, "y": y + 2, "dir": {"x": 1, "y": 0}} for x, y in corners if x < 24]
    doors += [{"x": x + 3, "y": y + 5, "dir": {"x": 0, "y": 1}} for x, y in corners if y < 18]
    rects = [{"x": x, "y": y, "w": 7, "h": 5} for x, y in corners]
    document = {
        "rects": rects + [door | {"w": 1, "h": 1} for door in doors],
        "doors": [door | {"type": 1} for door in doors],
    }
    return json.dumps(document).encode()


def dungeon_file(stage: Stage) -> ContentFile:
    return ContentFile(dungeon_json(), "dungeon.json")


def picture_file(stage: Stage) -> ContentFile:
    saved = BytesIO()
    Image.effect_mandelbrot((960, 720), (-2, -1, 1, 1), 60).save(saved, "PNG")
    return ContentFile(saved.getvalue(), "cave.png")


def dungeon(stage: Stage) -> None:
    stage.table.rule(ImportMap(read_map_file(dungeon_file(stage), "dungeon")))


def picture(stage: Stage) -> None:
    plan = read_map_picture(picture_file(stage), "cave", Lattice.filling(20, 15))
    stage.table.rule(ImportMap(plan))


def show(stage: Stage) -> None:
    stage.table.rule(ShowMap(NEWEST(stage)))


def explore(stage: Stage) -> None:
    show(stage)
    stage.table.rule(Reveal(NEWEST(stage), (0, 0), (12, 12)))


MAPS = page("maps", given=dungeon)
MAP = page("map", given=dungeon, map_id=NEWEST)
IN_USE = page("map", given=(dungeon, explore), map_id=NEWEST, tools="fog")
TILE = {"given": (picture, show), "map_id": NEWEST, "number": 0}

CASES = [
    MAPS,
    MAP,
    page("print_map", given=dungeon, map_id=NEWEST),
    page("print_seen_map", by="player", given=IN_USE.given),
    page("whole_tile", **TILE),
    page("seen_tile", by="player", party_id=newest(Seen, "party_id"), budget=None, **TILE),
    action("new_map", MAPS),
    action("order_maps", MAPS, given=(dungeon, picture)),
    action("import_map", MAPS, file=dungeon_file, budget=None),
    action("import_map_picture", MAPS, file=picture_file, across=20, budget=None),
    action("draw_on_map", MAP, tool="stairs", x=2, y=2),
    action("change_map", MAP, lit="on"),
    action("use_map_tool", IN_USE, tool="door", x=8, y=3),
    party_action("show_map", MAP),
    party_action("leave_map", IN_USE),
    party_action("delete_map", MAP),
]
