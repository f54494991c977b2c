import io

from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook


def upload(content, name="table.csv"):
    return SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)


def workbook(*sheets, formats=None):
    """XLSX bytes. Each sheet is a list of rows; `formats` sets number formats on the last."""
    book = Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    for address, number_format in (formats or {}).items():
        sheet[address].number_format = number_format
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def filled_in(form, **changes):
    """What a browser would post for a form as it is shown, with some changes."""
    shown = {field.name: field.value() for field in form} | changes
    return {
        name: value for name, value in shown.items() if value is not None and value is not False
    }
