"""A place as one file, without its play, and reading an upload: such a file, or a key as text."""

import json
from collections.abc import Iterator, Mapping
from typing import IO, Any

from adventures.models import Place, Section
from adventures.places.actions import AddPlace
from adventures.places.editing import MOST_CORRECTIONS
from adventures.places.queries import Contents, sections_of, text_of
from campaigns.names import checked_line
from campaigns.scope import CampaignScope
from play.combat.actions.encounters import checked_columns
from rules.engine.keys import MAX_TEXT, Kind
from rules.engine.live_text import Monsters, TableNamed, name_key, read_live
from rules.engine.prose import lines_of
from rules.engine.random_tables import RandomTable
from rules.engine.refusal import Refusal
from rules.spreadsheets.csv_files import decoded

HEADING = {"format": "treasure-trek", "kind": "place", "version": 1}
MOST_BYTES = 8 * MAX_TEXT
MOST_MONSTERS = 500
_DOCUMENTS = (b"%PDF", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")


def export_place(scope: CampaignScope, place: Place) -> str:
    """The campaign's own tables and monsters that it names go with it."""
    contents, sections = Contents(scope, place), sections_of(scope, place)
    homes = {name_key(name): each for each in contents.listed[::-1] for name in each.monsters}
    named: dict[str, None] = {}
    borrowed: list[Section] = []
    waiting = sections[::-1]
    while waiting:
        for meaning in _meanings(contents, waiting.pop()):
            home = None
            if isinstance(meaning, TableNamed):
                home = next(each for each in contents.listed if meaning.name in each.tables)
            elif isinstance(meaning, Monsters) and not (home := homes.get(name_key(meaning.name))):
                named[meaning.name] = None
            if home and home.place_id != place.id:
                section = scope.get(Section, home.id)
                waiting += [] if section in borrowed else [section]
                borrowed += [] if section in borrowed else [section]
    extra = "".join(f"\n{_as_part(each)}" for each in borrowed)
    rows = [row for name in list(named)[:MOST_MONSTERS] if (row := contents.in_bestiary(name))]
    document = HEADING | {name: getattr(place, name) for name in ("name", "source", "aliases")}
    document["corrections"] = place.corrections
    document["text"] = text_of(sections) + extra
    document["monsters"] = [row.column_values() for row in rows]
    return json.dumps(document, indent=1, ensure_ascii=False, default=str)


def _as_part(section: Section) -> str:
    """A table whose rows are numbered like rooms says its die, so that it stays a table."""
    if section.kind != Kind.TABLE:
        return section.text
    (_, title), *rest = lines_of(section.text)
    return "\n".join(
        [title if "table" in title.lower() else f"{title} (table)", *(r for _, r in rest)]
    )


def _meanings(contents: Contents, section: Section) -> Iterator[object]:
    for mark in contents.live(section).marks:
        yield mark.meaning
        for row in mark.meaning.rows if isinstance(mark.meaning, RandomTable) else ():
            live = read_live(row.text, contents.names, contents.place.corrections)
            yield from (each.meaning for each in live.marks)


def read_upload(file: IO[bytes]) -> str | AddPlace:
    data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise Refusal(f"That file is too large. A place holds {MAX_TEXT:,} characters.")
    if data.startswith(_DOCUMENTS) or (text := decoded(data)) is None:
        raise Refusal("That is not a text file. Open it, copy its text, and paste that here.")
    return unpack(text) if text.lstrip("\ufeff \r\n").startswith("{") else text


def pack(place: AddPlace) -> str:
    """What the editor has no fields for, to carry from a file's preview to its saving."""
    kept = {"source": place.source, "aliases": place.aliases, "monsters": place.monsters}
    return json.dumps(HEADING | {"name": "", "text": "", "corrections": {}} | kept, default=str)


def unpack(text: str) -> AddPlace:
    try:
        document = json.loads(text.lstrip("\ufeff"))
    except (ValueError, RecursionError) as error:
        line = f" at line {error.lineno:,}" if isinstance(error, json.JSONDecodeError) else ""
        raise Refusal(f"That file is damaged{line}. Export the place again.") from None
    if not isinstance(document, dict):
        raise _damaged()
    if any(document.get(name) != HEADING[name] for name in ("format", "kind")):
        raise Refusal("That file does not hold a place. Choose an exported place, or a text file.")
    if document.get("version") != HEADING["version"]:
        raise Refusal(
            "That file comes from a newer Treasure Trek. Ask this site's host to upgrade."
        )
    match document:
        case {
            "name": str(name),
            "source": str(source),
            "text": str(key),
            "corrections": dict(corrections),
            "aliases": dict(aliases),
            "monsters": list(monsters),
        } if len(monsters) <= MOST_MONSTERS and all(map(_is_row, monsters)):
            try:
                rows = [checked_columns(each) for each in monsters]
            except Refusal:
                raise _damaged() from None
            return AddPlace(
                key, _word(name), _word(source), _words(corrections), _words(aliases), rows
            )
    raise _damaged()


def _damaged() -> Refusal:
    return Refusal("That file is damaged, so nothing was imported. Export the place again.")


def _is_row(row: Any) -> bool:
    plain = (str, int, bool, type(None))
    return isinstance(row, dict) and all(
        isinstance(value, plain) and _is_text(str(value)) for value in row.values()
    )


def _is_text(text: str) -> bool:
    return not any("\ud800" <= letter <= "\udfff" for letter in text)


def _word(value: Any) -> str:
    if not isinstance(value, str) or not _is_text(value):
        raise _damaged()
    return checked_line(value)


def _words(mapping: Mapping[str, Any]) -> dict[str, str]:
    if len(mapping) > MOST_CORRECTIONS:
        raise _damaged()
    return {_word(key): _word(value) for key, value in mapping.items()}
