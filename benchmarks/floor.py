"""Serving the floor, from a database of its own in the installation's Postgres."""

import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from benchmarks.wire import HOST, Request
from tests.fixtures.server import CHECKOUT, Installation, free_port, wait_until


@dataclass(frozen=True)
class Floor:
    pid: int
    port: int
    request: Request


@contextmanager
def serving_floor(installation: Installation) -> Iterator[Floor]:
    installation.sql("CREATE DATABASE floor")
    url = installation.database_url.rpartition("/")[0] + "/floor"
    setting = {"env": installation.environment | {"DATABASE_URL": url}, "cwd": CHECKOUT}
    python, port = (sys.executable, "-m"), free_port()
    session = subprocess.check_output([*python, "benchmarks.floor_site"], text=True, **setting)
    options = f"--interface wsgi --host {HOST} --port {port} --blocking-threads 4 --no-log"
    command = [*python, "granian", *options.split(), "benchmarks.floor_site:application"]
    with subprocess.Popen([*command, "--workers-kill-timeout", "2"], **setting) as server:
        try:
            wait_until(lambda: _is_listening(port))
            request = Request("GET", "/", {"Cookie": f"sessionid={session.strip()}"})
            yield Floor(server.pid, port, request)
        finally:
            server.terminate()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
