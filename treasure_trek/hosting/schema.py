"""Bringing the database up to date with this release."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from treasure_trek.hosting.errors import HostingError

SCHEMA_LOCK = 0x7472656B


@contextmanager
def schema_lock() -> Iterator[None]:
    """Held in Postgres, so that it also binds servers on other machines."""
    try:
        connection.ensure_connection()
    except OperationalError as error:
        raise HostingError(f"Cannot reach the database: {error}") from None
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [SCHEMA_LOCK])
        yield
    finally:
        connection.close()


def bring_up_to_date() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0)
