from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from treasure_trek.hosting import restoring
from treasure_trek.hosting.data_folder import DataFolder
from treasure_trek.hosting.installation import open_installation


class Command(BaseCommand):
    help = "Put a backup in place of this installation. Stop the server first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="replace existing data, after backing it up"
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        data = DataFolder.chosen()
        data.make()
        with restoring.unpacked(file, data) as backup, open_installation(migrate=False):
            replaced = restoring.restore(backup, data, replace=replace)
        self.stdout.write(f"Restored the backup made at {backup.made.isoformat()}.")
        self.stdout.write(
            "Passwords, API tokens and invite links are as they were then. Any that was changed "
            "or revoked since works again, so ask people to change or revoke it again."
        )
        if replaced:
            self.stdout.write(f"What it replaced is in {replaced}")
