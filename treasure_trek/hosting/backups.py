"""Writing a backup: a zip of a manifest, the secret key and the database as SQL."""

import json
import os
import shutil
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from treasure_trek.hosting import environment
from treasure_trek.hosting.client import Client
from treasure_trek.hosting.data_folder import DataFolder, written_whole
from treasure_trek.hosting.errors import HostingError

FORMAT = 1
MANIFEST, SECRET_KEY, DATABASE = "treasure-trek.json", "secret-key", "database.sql"
PORTABLE = ("--no-owner", "--no-privileges", "--no-tablespaces", "--no-comments", "--encoding=UTF8")

Occasion = Literal["daily", "before-upgrade", "before-restore"]
KEPT: dict[Occasion, int] = {"daily": 14, "before-upgrade": 5, "before-restore": 5}


def write(data: DataFolder, path: Path) -> None:
    """Safe while the app is served: pg_dump reads one snapshot and blocks nobody."""
    client = Client(data)
    manifest = {
        "format": FORMAT,
        "made": datetime.now(UTC).isoformat(timespec="seconds"),
        "migrations": client.psql("-c", "SELECT app || '.' || name FROM django_migrations"),
    }
    try:
        with written_whole(path) as file, ZipFile(file, "w", ZIP_DEFLATED) as archive:
            archive.writestr(MANIFEST, json.dumps(manifest, indent=2))
            archive.writestr(SECRET_KEY, os.environ[environment.SECRET_KEY])
            with (
                client.output_of("pg_dump", "--clean", "--if-exists", *PORTABLE) as dump,
                archive.open(DATABASE, "w", force_zip64=True) as member,
            ):
                shutil.copyfileobj(dump, member)
    except OSError as error:
        raise HostingError(f"Cannot write the backup {path}: {error.strerror}.") from None


def write_automatic(data: DataFolder, occasion: Occasion) -> Path:
    with data.lock("backups"):
        data.backups.mkdir(mode=0o700, exist_ok=True)
        for interrupted in data.backups.glob(f".{occasion}-*.part"):
            interrupted.unlink()
        path = data.backups / f"{occasion}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.zip"
        write(data, path)
        # The new one stays even if a clock that was once ahead has left later names.
        every = [path, *(other for other in _automatic(data, occasion) if other != path)]
        spared = _ways_back(every)[: KEPT[occasion]] if occasion == "before-upgrade" else []
        for old in every[KEPT[occasion] :]:
            if old not in spared:
                old.unlink()
    return path


def _ways_back(newest_first: list[Path]) -> list[Path]:
    """The newest of each state of the schema. An upgrade that fails part-way and is tried again
    and again must not push out the only backup that the earlier release can open."""
    found: dict[frozenset[str], Path] = {}
    for path in newest_first:
        with suppress(BadZipFile, KeyError, ValueError), ZipFile(path) as archive:
            found.setdefault(frozenset(json.loads(archive.read(MANIFEST))["migrations"]), path)
    return list(found.values())


def daily_is_due(data: DataFolder) -> bool:
    now = datetime.now(UTC)
    made = (datetime.fromtimestamp(path.stat().st_mtime, UTC) for path in _automatic(data, "daily"))
    return all(abs(now - when) >= timedelta(days=1) for when in made)


def _automatic(data: DataFolder, occasion: Occasion) -> list[Path]:
    """Newest first."""
    return sorted(data.backups.glob(f"{occasion}-????-??-??-??????.zip"), reverse=True)
