"""Spreadsheets of new rows, to import."""

from collections.abc import Callable

from django.core.files.base import ContentFile

_COLUMNS = {
    "homebrew": ("price,size", "15 GP,1/2"),
    "homebrew_kits": ("description,contents", "For climbing.,Rope"),
    "homebrew_spells": ("list,level,description", "arcane,1,It glows."),
    "bestiary": ("hit dice,hp,armor class,damage", "2,2d6,6,1D8"),
}


def csv_of(table: str, rows: int) -> bytes:
    headings, cells = _COLUMNS[table]
    return "\n".join([f"name,{headings}", *(f"Curio {n},{cells}" for n in range(rows))]).encode()


def upload(table: str, rows: int) -> Callable[[object], ContentFile]:
    return lambda stage: ContentFile(csv_of(table, rows), name="rows.csv")
