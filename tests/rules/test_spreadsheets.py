import csv
import io
import zipfile
from datetime import datetime
from decimal import Decimal

import pytest
from hypothesis import given, strategies as st
from openpyxl import load_workbook

from rules.engine.refusal import Refusal
from rules.spreadsheets.exports import export
from rules.spreadsheets.plans import plan_import
from rules.spreadsheets.sheets import read_sheet
from rules.tables import EQUIPMENT, MONSTERS, TABLES, site_values
from tests.factories.spreadsheets import workbook

ROPE = EQUIPMENT.defaults | {"name": "Rope", "price": Decimal(10), "size": 8, "notes": "50 ft"}
AWKWARD = ["=1+1", "+x", "-x", "@SUM(A1)", "'=1+1", "''-", "'x", "O'Dell", "Zoë", "<b>x</b>", "-"]


def plan_of(data, table=EQUIPMENT, current=None):
    data = data.encode() if isinstance(data, str) else data
    return plan_import(table, read_sheet(table, data), current or {})


def rows_of(data, *columns, **options):
    plan = plan_of(data, **options)
    assert plan.problems == []
    return [tuple(edit.after[column] for column in columns) for edit in plan.edits]


def problems_of(data, **options):
    return [str(problem) for problem in plan_of(data, **options).problems]


@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_an_export_rebuilds_every_column_of_every_row(stock, table, file_format):
    rows = list(site_values(table).values())
    plan = plan_of(export(table, rows, file_format), table)
    assert (plan.problems, plan.ignored) == ([], [])
    assert [edit.after for edit in plan.edits] == rows
    assert len(rows) == {"equipment": 39, "kits": 4, "spells": 41, "monsters": 14}[table.name]


@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
def test_exported_text_comes_back_unchanged(file_format):
    rows = [ROPE | {"name": text, "notes": f'{text}\n"a"; b, c'} for text in AWKWARD]
    assert [edit.after for edit in plan_of(export(EQUIPMENT, rows, file_format)).edits] == rows


def test_exported_text_is_never_a_formula():
    rows = [ROPE | {"name": text} for text in AWKWARD]
    lines = csv.reader(io.StringIO(export(EQUIPMENT, rows, "csv").decode("utf-8-sig")))
    assert [line[0] for line in lines][1:5] == ["'=1+1", "'+x", "'-x", "'@SUM(A1)"]
    sheet = load_workbook(io.BytesIO(export(EQUIPMENT, rows, "xlsx"))).active
    assert {cell.data_type for cell in sheet["A"]} == {"s"}


def test_an_exported_fraction_does_not_look_like_a_date():
    assert b"Rope,gear,10,S:1/2," in export(EQUIPMENT, [ROPE | {"size": 2}], "csv")
    rat = MONSTERS.defaults | {"name": "Rat", "hit_dice": Decimal("0.25")}
    assert b"Rat,1/4 HD," in export(MONSTERS, [rat], "csv")


@pytest.mark.parametrize("size", ["1/2", "0.5", "0,5", "½", "S:1/2", " s: 1 / 2 "])
def test_values_are_read_as_people_type_them(size):
    text = f"Name;Type;Base Price (GP);Slot;Damage;Two-Handed\nPick;Melee weapon;15 GP;{size};1D8;X"
    columns = ("category", "price", "size", "damage", "two_handed")
    assert rows_of(text, *columns) == [("melee", 15, 2, "1d8", True)]


@pytest.mark.parametrize(
    "data",
    [
        "name,price\r\nÉpée,10.5\r\n".encode("utf-8-sig"),
        "name;price\r\nÉpée;10,5\r\n".encode("cp1252"),
        "name\tprice\r\nÉpée\t10.5\r\n".encode("utf-16"),
        "sep=;\nMy gear;\n;\nPRICE ; NAME\n10.50 ; Épée\n;\n".encode(),
        'name, price\r"Épée", "10.5"'.encode(),
        workbook([["Read me"]], [["My gear"], [], [None, "Name", "Price"], [None, "Épée", 10.5]]),
    ],
    ids=["excel", "semicolons", "unicode-text", "title-rows", "old-mac", "second-sheet"],
)
def test_files_are_read_as_programs_save_them(data):
    assert rows_of(data, "name", "price") == [("Épée", Decimal("10.5"))]


def test_a_workbooks_numbers_are_read_as_it_shows_them():
    headings = ["name", "category", "worn as", "price", "evasion", "has quality"]
    data = workbook([headings, [7, "Armour", "Shield", 3 * 1.1, 0.05, True]], formats={"E2": "0%"})
    assert rows_of(data, "name", "price", "evasion", "has_quality") == [
        ("7", Decimal("3.3"), 5, True)
    ]


@pytest.mark.parametrize(
    "data",
    ["name,size\nRope,02-Jan", workbook([["name", "size"], ["Rope", datetime(2026, 1, 2)]])],
    ids=["csv", "xlsx"],
)
def test_a_size_that_became_a_date_is_named_as_one(data):
    [problem] = problems_of(data)
    assert problem.startswith("Row 2, column B (size): ")
    assert "is a date" in problem


def test_rows_match_by_name_and_columns_left_out_are_kept():
    plan = plan_of("name,price,size,colour\nROPE,12,,red", current={"rope": ROPE})
    assert [(edit.key, edit.after) for edit in plan.edits] == [("rope", ROPE | {"price": 12})]
    assert plan.ignored == ["colour"]
    assert [change.details for change in plan.changes()] == [["Price: 10 → 12"]]


@pytest.mark.parametrize("price", ["", "—", "N/A", "Not for sale"])
def test_a_row_can_be_taken_off_sale(price):
    assert rows_of(f"name,price\nRope,{price}", "price", current={"rope": ROPE}) == [(None,)]


def test_every_problem_names_its_row_and_column():
    text = (
        'Gear\nname,category,price,notes\nA,gear,1,"two\nlines"\n\n'
        "B,gaer,1.234\na,gear,1\n,gear,1\nC,melee,1\nD,gear,1,200,oops\n"
    )
    assert [problem.split(": ")[0] for problem in problems_of(text)] == [
        "Row 5, column B (category)",
        "Row 5, column C (price)",
        "Row 6, column A (name)",
        "Row 7, column A (name)",
        "Row 8, column damage (not in the file)",
        "Row 9, column E",
    ]


def test_titles_and_totals_among_the_rows_do_not_become_items():
    problems = problems_of("name,price\nWEAPONS,\nChalk,1\nTotal,1")
    assert [problem[:5] for problem in problems if "title or a total" in problem] == [
        "Row 2",
        "Row 4",
    ]


def zipped(content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", content)
    return file.getvalue()


REFUSED = {
    "empty": lambda: b"",
    "larger than 10 MB": lambda: b"x" * (10 * 1024 * 1024 + 1),
    "more than 20,000 rows": lambda: b"name,price\n" + b"a,1\n" * 20_001,
    "unpacks to more than 50 MB": lambda: zipped(bytes(51 * 1024 * 1024)),
    "damaged": lambda: workbook([["name", "price"]])[:900],
    "not an XLSX workbook": lambda: zipped("text"),
    "old or password-protected": lambda: b"\xd0\xcf\x11\xe0 and so on",
    "No headings": lambda: b"Rope,10\n",
    "two columns for": lambda: b"name,price,Price\n",
    "columns of monsters": lambda: b"name,damage,HD,AC\n",
    "Row 3 has a quotation mark": lambda: b'name,price\nA,1\n"B,2\nC,3\n',
}


@pytest.mark.parametrize("message", REFUSED)
def test_an_unusable_file_is_refused_whole(message):
    with pytest.raises(Refusal, match=message):
        read_sheet(EQUIPMENT, REFUSED[message]())


@given(st.sampled_from(list(TABLES.values())), st.lists(st.text(max_size=8)), st.binary())
def test_any_file_gives_a_plan_or_a_refusal(table, cells, tail):
    text = ",".join(table.fields) + "\n" + ",".join(cells)
    try:
        plan = plan_of(text.encode() + tail, table)
    except Refusal:
        return
    assert all(problem.row > 1 and problem.message for problem in plan.problems)
