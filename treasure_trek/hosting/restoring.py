"""Putting a backup in place of the installation: all of it, or nothing."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile
from zipfile import BadZipFile, ZipFile

from django.db import connection

from accounts.models import User
from treasure_trek.hosting import backups, schema
from treasure_trek.hosting.client import Client
from treasure_trek.hosting.data_folder import DataFolder
from treasure_trek.hosting.errors import HostingError

# What zipfile, zlib and json raise, depending on which byte is wrong.
DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError)
# pg_dump 17 and later write this, and earlier servers refuse it.
NEWER_SETTING = b"SET transaction_timeout = 0;\n"
OTHER_CLIENTS = """
    SELECT 1 FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user
        AND backend_type = 'client backend' AND pid <> pg_backend_pid()
"""


@dataclass(frozen=True)
class Backup:
    made: str
    secret_key: str
    script: Path


@contextmanager
def unpacked(path: Path, data: DataFolder) -> Iterator[Backup]:
    """Reads every byte against its checksum, before anything is changed."""
    with NamedTemporaryFile(dir=data.path, prefix="restoring-") as script:
        try:
            with ZipFile(path) as archive:
                manifest = json.loads(archive.read(backups.MANIFEST))
                if manifest["format"] > backups.FORMAT or schema.unknown(manifest["migrations"]):
                    raise HostingError(f"{path} is from a newer release. Upgrade, then restore it.")
                key = archive.read(backups.SECRET_KEY).decode()
                with archive.open(backups.DATABASE) as dump:
                    script.writelines(line for line in dump if line != NEWER_SETTING)
                script.flush()
                backup = Backup(manifest["made"], key, Path(script.name))
        except DAMAGE:
            raise HostingError(
                f"{path} is damaged, or is not a Treasure Trek backup. Nothing was changed."
            ) from None
        except OSError as error:
            raise HostingError(f"Cannot restore {path}: {error.strerror or error}.") from None
        yield backup


def restore(backup: Backup, data: DataFolder, *, replace: bool) -> Path | None:
    """Gives the backup that it made of what it replaced, if there was anything."""
    with _alone(data), schema.schema_lock():
        if _is_occupied() and not replace:
            raise HostingError(
                "This installation already holds data, so nothing was changed. "
                "Add --replace to put the backup in its place."
            )
        replaced = backups.write_automatic(data, "before-restore") if _tables() else None
        _load(backup, data)
        data.keep_secret_key(backup.secret_key)
    return replaced


@contextmanager
def _alone(data: DataFolder) -> Iterator[None]:
    """A running server would go on showing pages that it had kept from before."""
    in_use = HostingError("The database is in use. Stop the server, then restore.")
    with data.unserved(in_use), connection.cursor() as cursor:
        cursor.execute(OTHER_CLIENTS)
        if cursor.fetchone():
            raise in_use
        yield


def _tables() -> set[str]:
    return set(connection.introspection.table_names())


def _is_occupied() -> bool:
    """Whether it has accounts, or tables that this release did not make."""
    tables = _tables()
    ours = {"django_migrations", *connection.introspection.django_table_names()}
    return bool(tables - ours) or (User._meta.db_table in tables and User.objects.exists())


def _load(backup: Backup, data: DataFolder) -> None:
    # The script drops only the tables that it holds, and an older backup lacks the newer ones.
    names = ", ".join(map(connection.ops.quote_name, {*_tables(), "django_migrations"}))
    emptying = f"SET client_min_messages = warning; DROP TABLE IF EXISTS {names} CASCADE"
    try:
        Client(data).psql("--single-transaction", "-c", emptying, "-f", str(backup.script))
    except HostingError as error:
        raise HostingError(f"Nothing was changed, because {error}") from None
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
