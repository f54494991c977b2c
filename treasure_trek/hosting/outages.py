"""Telling a database that is away, or will not write, from a fault in the app."""

from enum import Enum

import psycopg
from django import db
from psycopg import errors


class Outage(Enum):
    AWAY = "The database is not answering"
    REFUSING_WRITES = "The database is refusing to save changes"


def outage_of(error: BaseException | None) -> Outage | None:
    cause = error.__cause__ if isinstance(error, db.Error) else error
    if isinstance(
        cause, errors.ReadOnlySqlTransaction | errors.DiskFull | errors.InsufficientPrivilege
    ):
        return Outage.REFUSING_WRITES
    if isinstance(cause, psycopg.OperationalError):
        # No state means no reply; the classes are connection, resources, shutdown and disk.
        state = cause.sqlstate
        return Outage.AWAY if state is None or state[:2] in ("08", "53", "57", "58") else None
    return None
