"""Plays the sample campaign in a scratch installation, and keeps it under this version."""

import gzip
import json
import shutil
import sys
from pathlib import Path
from zipfile import ZipFile

from tests.fixtures.demo import add_demo
from tests.fixtures.server import Installation
from tests.releases.numbers import numbers_shown
from treasure_trek import __version__

RELEASES = Path(__file__).parent


def make(installation, folder):
    demo = add_demo(installation)
    installation.run("backup", folder / "backup.zip")
    installation.run("campaign", "export", demo["party"].split("/")[2], folder / "export.json.gz")
    with ZipFile(folder / "backup.zip") as backup:
        (folder / "database.sql.gz").write_bytes(gzip.compress(backup.read("database.sql")))
    referee = {name: demo["referee"][name] for name in ("username", "password")}
    with installation.serve("--workers", "1").logged_in(referee) as client:
        _, numbers = numbers_shown(client)
    expected = json.dumps({"referee": referee, "numbers": numbers}, indent=1, ensure_ascii=False)
    (folder / "expected.json").write_text(f"{expected}\n")


def main():
    if (folder := RELEASES / __version__).exists():
        sys.exit(f"{folder} exists. Raise the version, or remove it if it was never released.")
    with Installation() as installation:
        (made := installation.root / __version__).mkdir()
        make(installation, made)
        shutil.copytree(made, folder, copy_function=shutil.copyfile)
    print(f"Wrote {folder}. Commit it with the release.")


if __name__ == "__main__":
    main()
