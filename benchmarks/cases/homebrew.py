from benchmarks.case import Case, action, page
from benchmarks.spreadsheets import upload

MONSTER = {"hit_dice": 2, "hp": "2d6", "armor_class": 6, "damage": "1d6"}
TABLES = (
    ("homebrew", "site-torch", {"price": 3}),
    ("homebrew_kits", "site-delver", {"contents": "Torch x3\nRope"}),
    ("homebrew_spells", "site-cinder-dart", {"range_feet": 90}),
    ("bestiary", "site-goblin", MONSTER),
)


def cases_of(table: str, ref: str, typed: dict[str, object]) -> list[Case]:
    new, row = page(f"{table}_new"), page(f"{table}_row", ref=ref)
    save = action(f"{table}_save", row, **typed)
    spreadsheet = page(f"{table}_spreadsheet")
    preview = action(f"{table}_preview", spreadsheet, file=upload(table, 10))
    return [
        *(page(table), new, row, save, spreadsheet, preview),
        action(f"{table}_add", new, name="Oddity", description="It is odd.", **typed),
        action(f"{table}_visibility", table),
        action(f"{table}_drop", row, given=save),
        action(f"{table}_import", spreadsheet, given=preview),
        page(f"{table}_export", file_format="csv"),
    ]


LARGE = {"budget": None, "sizeless": True}
PREVIEW_LARGE = action(
    "homebrew_preview", "homebrew_spreadsheet", "preview-10000-rows",
    file=upload("homebrew", 10_000), **LARGE,
)  # fmt: skip
IMPORT_LARGE = action(
    "homebrew_import", "homebrew_spreadsheet", "import-10000-rows", given=PREVIEW_LARGE, **LARGE
)

CASES = [
    *(case for table in TABLES for case in cases_of(*table)),
    page("homebrew_export", "homebrew-export-xlsx", file_format="xlsx", **LARGE),
    PREVIEW_LARGE,
    IMPORT_LARGE,
    page("shop", "shop-10000-rows", by="player", shelf="Gear", given=IMPORT_LARGE, **LARGE),
]
