"""How Django connects to Postgres."""

from typing import Any

import dj_database_url

from treasure_trek.hosting.errors import HostingError

# Each of a worker's threads has a connection, so a request waits only while Postgres is away.
THREADS = 6
# Giving up early keeps the pool's back-off short, so that it is soon back after an outage.
POOL = {"min_size": 2, "max_size": THREADS, "timeout": 3, "reconnect_timeout": 2}
# Notice within seconds that a Postgres on another machine has gone.
NETWORK = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 3,
    "keepalives_count": 3,
    "tcp_user_timeout": 20_000,
}


def database_settings(url: str, *, pooled: bool) -> dict[str, Any]:
    refusal = HostingError(
        "DATABASE_URL must look like postgres://USER:PASSWORD@HOST:PORT/NAME, "
        "with any punctuation in the password percent-encoded."
    )
    try:
        database: dict[str, Any] = dict(dj_database_url.parse(url))
    except ValueError:
        raise refusal from None
    if database["ENGINE"] != "django.db.backends.postgresql" or not database["NAME"]:
        raise refusal
    options = NETWORK | database.get("OPTIONS", {}) | ({"pool": POOL} if pooled else {})
    return database | {"ENGINE": "treasure_trek.hosting.backend", "OPTIONS": options}
