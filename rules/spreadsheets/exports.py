from collections.abc import Iterable, Mapping
from typing import Any

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header

from rules.spreadsheets import csv_files, xlsx_files
from rules.spreadsheets.cells import write_cell
from rules.tables import RETIRED, Table

FORMATS = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
Rows = Iterable[Mapping[str, Any]]


def export(table: Table, rows: Rows, file_format: str) -> bytes:
    headings = [table.retired_as if column == RETIRED else column for column in table.fields]
    cells = ([write_cell(table, column, row[column]) for column in table.fields] for row in rows)
    if file_format == "xlsx":
        return xlsx_files.write(table.name.capitalize(), headings, cells)
    return csv_files.write([headings, *cells])


def download(table: Table, rows: Rows, file_format: str) -> HttpResponse:
    if file_format not in FORMATS:
        raise Http404
    response = HttpResponse(export(table, rows, file_format), FORMATS[file_format])
    disposition = content_disposition_header(True, f"{table.name}.{file_format}")
    response["Content-Disposition"] = str(disposition)
    return response
