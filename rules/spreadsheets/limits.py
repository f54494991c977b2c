from rules.engine.refusal import Refusal

MEGABYTE = 1024 * 1024
MAX_BYTES = 10 * MEGABYTE
MAX_UNPACKED_BYTES = 50 * MEGABYTE
MAX_ROWS = 20_000
MAX_COLUMNS = 200
# How far down a sheet the headings may be, below titles and empty rows.
HEADING_ROWS = 30


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(f"The file is larger than {MAX_BYTES // MEGABYTE} MB. Split it into parts.")
    if not size:
        raise Refusal("The file is empty. Export the table to get one to start from.")


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise Refusal(f"The file has more than {MAX_ROWS:,} rows. Split it into parts.")
