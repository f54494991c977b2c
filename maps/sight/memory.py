"""Changing what a party has seen. Seeing is left out of the log, so that undo never unsees."""

from collections import defaultdict
from collections.abc import Mapping

from campaigns.models import Party
from campaigns.write import Write
from maps.models import Map, Seen
from maps.queries import bit_of_edge
from rules.engine.grid import Terrain, from_behind, patch_of
from rules.engine.squares import Squares, doors_beside


def remember(write: Write, party: Party, map: Map, squares: Squares) -> bool:
    """Whether any of them was new."""
    return _add(write, party, map.id, squares.patches())


def remember_doors(
    write: Write, party: Party, map: Map, terrain: Terrain, squares: Squares
) -> None:
    """Whether those beside these squares are open, which is how they stay once out of sight."""
    if doors := doors_beside(terrain, squares):
        rows = write.rows(Seen, party_id=party.id, map_id=map.id)
        bits = defaultdict(int, {row.number: int(row.open_doors, 16) for row in rows})
        for door in doors:
            for edge in (door.edge, from_behind(door.edge)):
                number, bit = patch_of(edge[0]), bit_of_edge(edge)
                bits[number] = bits[number] | bit if door.open else bits[number] & ~bit
        _keep(write, party, map.id, "open_doors", bits)


def forget(write: Write, party: Party, map: Map, squares: Squares) -> bool:
    """Whether any of them had been seen. This is logged, and can be undone."""
    gone = squares.patches()
    rows = write.rows(Seen, party_id=party.id, map_id=map.id)
    rows = [row for row in rows if int(row.squares, 16) & gone.get(row.number, 0)]
    with write.batch():
        for row in rows:
            write.set(row, squares=f"{int(row.squares, 16) & ~gone[row.number]:x}")
    return bool(rows)


def share_memory(write: Write, giver: Party, taker: Party) -> None:
    for field in ("squares", "open_doors"):
        by_map: dict[int, dict[int, int]] = defaultdict(dict)
        for row in write.rows(Seen, party_id=giver.id):
            by_map[row.map_id][row.number] = int(getattr(row, field), 16)
        for map_id, bits in by_map.items():
            _add(write, taker, map_id, bits, field)


def an_undone_cover_is_seen_again(write: Write) -> None:
    """Even if the party has seen more since, which stops undo from putting the old value back."""
    for change in write.reversed.changes if write.reversed else ():
        if change["model"] == Seen._meta.label_lower and "squares" in change.get("after", ()):
            before, after = (int(change[part]["squares"], 16) for part in ("before", "after"))
            if row := write.find(Seen, change["id"]):
                _add(
                    write, write.get(Party, row.party_id), row.map_id, {row.number: before & ~after}
                )


def _add(
    write: Write, party: Party, map_id: int, bits: Mapping[int, int], field: str = "squares"
) -> bool:
    rows = write.rows(Seen, party_id=party.id, map_id=map_id)
    known = {row.number: int(getattr(row, field), 16) for row in rows if row.number in bits}
    grown = {n: known.get(n, 0) | bits[n] for n in bits if bits[n] & ~known.get(n, 0)}
    if grown:
        _keep(write, party, map_id, field, grown)
    return bool(grown)


def _keep(write: Write, party: Party, map_id: int, field: str, bits: Mapping[int, int]) -> None:
    rows = {row.number: row for row in write.rows(Seen, party_id=party.id, map_id=map_id)}
    new = []
    with write.unlogged(), write.batch():
        for number, held in sorted(bits.items()):
            if number in rows:
                write.set(rows[number], **{field: f"{held:x}"})
            elif held:
                values = {"squares": "0", field: f"{held:x}"}
                new.append(Seen(map_id=map_id, party_id=party.id, number=number, **values))
        write.create_many(new)
