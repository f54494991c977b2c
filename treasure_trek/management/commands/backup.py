import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.core.management import BaseCommand

from treasure_trek.hosting import backups, schema
from treasure_trek.hosting.errors import HostingError
from treasure_trek.hosting.installation import open_installation


class Command(BaseCommand):
    help = "Write the whole installation to one file. It works while the app is served."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="an earlier backup of this name is replaced")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if os.path.lexists(file) and not _may_be_replaced(file):
            raise HostingError(f"{file} exists and is not a backup. Choose another name.")
        with open_installation(migrate=False) as data:
            if not schema.has_tables():
                raise HostingError(
                    "There is nothing to back up. Set TREASURE_TREK_DATA or DATABASE_URL as for "
                    f"the server; the data folder is now {data.path}."
                )
            backups.write(data, file.resolve())
        self.stdout.write(f"Backed up to {file}")


def _may_be_replaced(file: Path) -> bool:
    try:
        if not file.is_file():
            return False
        if file.stat().st_size == 0:
            return True
        with ZipFile(file) as archive:
            return backups.MANIFEST in archive.namelist()
    except (BadZipFile, OSError):
        return False
