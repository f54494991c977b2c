from campaigns.models import CampaignRow
from campaigns.write import Write
from maps import models
from maps.models import Door, Map, Patch, Token
from maps.queries import terrain_of, tokens_among, tokens_on
from rules.engine.grid import PATCH, corner_of, squares_of
from rules.engine.refusal import Refusal

_QUOTA: list[tuple[type[CampaignRow], int, str]] = [
    (Map, models.MOST_MAPS, "maps"),
    (Patch, models.MOST_PATCHES, "patches of 16 × 16 squares"),
    (Door, models.MOST_DOORS, "doors"),
    (Token, models.MOST_TOKENS, "tokens"),
]


def maps_stay_within_their_quota(write: Write) -> None:
    for model, most, name in _QUOTA:
        # Only a row that is made or removed has every field in its change.
        made = write.changed(model, "pictured" if model is Map else "map_id")
        if made and write.query(model).count() > most:
            raise Refusal(f"A campaign holds at most {most:,} {name}. Delete a map to make room.")


def each_token_has_a_floor_square_to_itself(write: Write) -> None:
    moved = write.changed(Token, "map_id", "x", "y")
    redrawn = {row.map_id for row in write.changed(Patch)} | write.earlier_values(Patch, "map_id")
    redrawn |= {door.map_id for door in write.changed(Door, "secret")}
    for map_id in redrawn | {token.map_id for token in moved}:
        if (map := write.find(Map, map_id)) is None:
            continue
        squares = {token.square for token in moved if token.map_id == map_id}
        tokens = tokens_on(write, map) if map_id in redrawn else tokens_among(write, map, squares)
        if len({token.square for token in tokens}) < len(tokens):
            raise Refusal("Someone is already on that square.")
        terrain = terrain_of(write, map)
        if not all(terrain.is_floor(token.square) for token in tokens):
            advice = " Move them first." if map_id in redrawn else ""
            raise Refusal(f"That would leave someone standing in rock.{advice}")


def a_map_holds_all_of_its_floor(write: Write) -> None:
    ids = {map.id for map in write.changed(Map, "width", "height")}
    for map_id in ids | {patch.map_id for patch in write.changed(Patch)}:
        map = write.get(Map, map_id)
        patches = write.rows(Patch, map_id=map_id) if map_id in ids else write.changed(Patch)
        for patch in patches:
            left, top = corner_of(patch.number)
            if map.holds((left + PATCH - 1, top + PATCH - 1)):
                continue
            squares = zip(squares_of(patch.number), bytes.fromhex(patch.cells), strict=True)
            if patch.map_id == map_id and any(cell and not map.holds(at) for at, cell in squares):
                raise Refusal("That would leave floor off the map's edge. Erase it first.", "width")
