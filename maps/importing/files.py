"""From a file to a plan, refusing early what is too large to read."""

import json
import re
from binascii import a2b_base64
from dataclasses import replace
from io import SEEK_END, BytesIO
from pathlib import PurePath
from typing import IO, Any

from maps.importing.cutting import Lattice, Progress, cut_picture, one_at_a_time
from maps.importing.one_page_dungeon import read_dungeon
from maps.importing.universal_vtt import read_vtt
from maps.importing.values import FIELD, damaged, words
from maps.plans import Plan, open_ground
from rules.engine.refusal import Refusal
from rules.models.rows import NAME_LIMIT

MEGABYTE = 1024 * 1024
MOST_BYTES = 60 * MEGABYTE
TOO_LARGE = (
    f"That file is too large. The most is {MOST_BYTES // MEGABYTE} MB:"
    " export it with fewer pixels to a square."
)
# Parsed, JSON takes many times the room of its text. These leave out the picture.
_MOST_TEXT, _MOST_VALUES = 20 * MEGABYTE, 1_000_000
_PICTURE = re.compile(rb'"image"\s*:\s*"(?:data:[\w\\/]{1,30};base64,)?')
_NOT_A_MAP = (
    "That is not a One Page Dungeon (.json) or Universal VTT (.dd2vtt, .uvtt, .df2vtt) file."
)


def _unwatched(done: int, total: int) -> None:
    pass


@one_at_a_time
def read_map_file(file: IO[bytes], filename: str, progress: Progress = _unwatched) -> Plan:
    _check_length(file)
    document, picture = _parse(file)
    if "resolution" in document:
        return read_vtt(document, picture, _name(filename), progress)
    if "rects" in document:
        return read_dungeon(document, _name(filename))
    raise Refusal(_NOT_A_MAP, FIELD)


@one_at_a_time
def read_map_picture(file: IO[bytes], filename: str, lattice: Lattice) -> Plan:
    _check_length(file)
    (width, height), tiles = cut_picture(file, lattice, _unwatched)
    # Until its walls are drawn, daylight would show all of it at once.
    return replace(open_ground(_name(filename), width, height), pictures=tiles, lit=False)


def _name(filename: str) -> str:
    return words(PurePath(filename).stem.replace("_", " "), NAME_LIMIT) or "Map"


def _check_length(file: IO[bytes]) -> None:
    if file.seek(0, SEEK_END) > MOST_BYTES:
        raise Refusal(TOO_LARGE, FIELD)
    file.seek(0)


def _parse(file: IO[bytes]) -> tuple[dict[str, Any], BytesIO | None]:
    """The picture is nearly all of a file, so it is lifted out before the rest is parsed."""
    text, picture = file.read(), None
    if not text[:100].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
        raise Refusal(_NOT_A_MAP, FIELD)
    if (found := _PICTURE.search(text)) and (end := text.find(b'"', found.end())) > found.end():
        encoded, text = text[found.end() : end], text[: found.end()] + text[end:]
        encoded = encoded.replace(b"\\n", b"").replace(b"\\r", b"")
        try:
            picture = BytesIO(a2b_base64(encoded.replace(b"\\u002B", b"+")))
        except ValueError:
            raise damaged("its picture is cut short") from None
    elif found and end < 0:
        raise damaged("it stops part-way")
    if len(text) > _MOST_TEXT or sum(map(text.count, (b",", b"{", b"["))) > _MOST_VALUES:
        raise Refusal("That map has too much detail to read. Export a part of it.", FIELD)
    try:
        return json.loads(text), picture
    except (ValueError, RecursionError):
        raise damaged("it stops part-way, or is not JSON") from None
