"""What a command needs before it can use the database."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection

from treasure_trek.hosting import environment, schema
from treasure_trek.hosting.cluster import running_database
from treasure_trek.hosting.data_folder import DataFolder


@contextmanager
def open_installation(*, migrate: bool = True) -> Iterator[DataFolder]:
    data = DataFolder.chosen()
    data.make()
    # Settings are read before there is a data folder, so its key is put in place here.
    settings.SECRET_KEY = os.environ.get(environment.SECRET_KEY) or data.secret_key()
    os.environ[environment.SECRET_KEY] = settings.SECRET_KEY
    with running_database(data):
        try:
            with schema.schema_lock():
                if migrate:
                    schema.bring_up_to_date()
            yield data
        finally:
            connection.close()
