"""The process that stays while the app is served. It never loads Django, to keep memory low."""

import atexit
import errno
import fcntl
import multiprocessing
import os
import resource
import signal
import socket
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path
from threading import Event, Thread
from typing import Any, NoReturn

from granian.constants import Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from granian.server import MPServer

from treasure_trek.hosting import backups, environment
from treasure_trek.hosting.cluster import Cluster, running_database
from treasure_trek.hosting.data_folder import DataFolder
from treasure_trek.hosting.errors import HostingError, exiting_in_one_line
from web.network import EVERY_INTERFACE, address_for_phones, is_hidden_by_wsl, origin

# Open event streams never finish by themselves.
KILL_TIMEOUT_SECONDS = 3
# An event stream counts against this for as long as its page is open.
REQUESTS_PER_WORKER = 10_000
# Longer than nginx (60) or Caddy (120) keeps an idle connection. If this end closed it first, a
# request sent at that instant would fail.
IDLE_SECONDS = 135
# Threads take turns in Python, so glibc need not keep a heap for each. Nor need Python keep the
# columns of every instruction, for the carets in a traceback.
LESS_MEMORY = {"MALLOC_ARENA_MAX": "1", "PYTHONNODEBUGRANGES": "1"}


def free_address(host: str, port: int) -> str:
    """The host as a number, if its port is free. Granian would share a busy port in silence."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        address = socket.getaddrinfo(host, port, family)[0][4]
        with socket.create_server(address, family=family):
            return str(address[0])
    except UnicodeError:
        raise HostingError(f"Cannot listen on {host}: that is not a host name.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise HostingError(
                f"Port {port} is already in use. Stop what uses it, or choose another with --port."
            ) from None
        raise HostingError(f"Cannot listen on {host} port {port}: {error.strerror}.") from None


def greeting(data: DataFolder, host: str, port: int, setup_path: str | None) -> str:
    here = "localhost" if host in ("127.0.0.1", *EVERY_INTERFACE) else host
    own_url = origin("http", here, port)
    public_url = environment.public_url()
    lines = [
        f"Treasure Trek is ready at {public_url or own_url}",
        f"It is listening on {host} port {port}." if public_url else _about_phones(host, port),
        f"Its data folder is {data.path}",
    ]
    if setup_path:
        lines += ["", "Make the admin account with this link, which works once:"]
        lines += [f"  {public_url or own_url}{setup_path}"]
    return "\n".join([*lines, "", "Ctrl-C stops it."])


def _about_phones(host: str, port: int) -> str:
    if address := address_for_phones(host):
        return f"Phones on the same network can open {origin('http', address, port)}"
    if is_hidden_by_wsl():
        return "To let in phones, WSL needs networkingMode=mirrored: see WSL in docs/hosting.md."
    if host in EVERY_INTERFACE:
        return "Phones cannot reach it yet, because this computer is on no network."
    return "To let in phones on the same network, start it with --host 0.0.0.0"


# Looking after the database while the app is served.


@dataclass(frozen=True)
class Chore:
    do: Callable[[], None]
    every_seconds: float
    retry_seconds: float

    def repeat(self, stopping: Event) -> None:
        while not stopping.wait(self.every_seconds):
            try:
                self.do()
            except (HostingError, OSError) as error:
                print(error)
                stopping.wait(self.retry_seconds)


def _revive(cluster: Cluster) -> None:
    if cluster.has_stopped():
        print("Postgres has stopped. Starting it again.")
        cluster.start()


def _back_up(data: DataFolder) -> None:
    if backups.daily_is_due(data):
        print(f"The daily backup is in {backups.write_automatic(data, 'daily')}")


def _back_up_at_stop(data: DataFolder) -> None:
    try:
        words = f"Everything is backed up in {backups.write_automatic(data, 'at-stop')}"
    except (HostingError, OSError) as error:
        words = f"No backup was made at this stop. {error}"
    with suppress(OSError):  # The terminal may have been closed.
        print(words)


@contextmanager
def upkeep(cluster: Cluster | None) -> Iterator[None]:
    data, stopping = DataFolder.chosen(), Event()
    chores = [Chore(partial(_back_up, data), 5, 600)]
    if cluster:
        chores.append(Chore(partial(_revive, cluster), 0.5, 10))
    threads = [Thread(target=chore.repeat, args=(stopping,)) for chore in chores]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopping.set()
        for thread in threads:
            thread.join()
        _back_up_at_stop(data)


def become_server(host: str, port: int, workers: int, setup_path: str | None) -> NoReturn:
    """Replace this process, keeping its id. The cluster is left running for the new program."""
    search_path = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, search_path))
    os.environ[environment.LISTENING_ON] = host
    os.environ[environment.SETUP_PATH] = setup_path or ""
    os.environ["TREASURE_TREK_DATA"] = str(DataFolder.chosen().path)
    sys.stdout.flush()
    command = [sys.executable, "-Pum", __name__, host, str(port), str(workers)]
    os.execve(sys.executable, command, LESS_MEMORY | dict(os.environ))


def serve(host: str, port: int, workers: int) -> None:
    data = DataFolder.chosen()
    words = greeting(data, host, port, os.environ.pop(environment.SETUP_PATH))
    _allow_many_connections()
    server = _granian(host, port, workers)
    with data.lock("serving", fcntl.LOCK_SH), running_database(data) as cluster, upkeep(cluster):
        Thread(target=_say_when_listening, args=(host, port, words), daemon=True).start()
        server.serve(target_loader=_load_in_worker)


def _allow_many_connections() -> None:
    """Each open page takes two files, and the usual limit is 1,024 for a process."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 3 * REQUESTS_PER_WORKER
    if 0 < soft < wanted:
        with suppress(ValueError, OSError):  # macOS has a lower ceiling than it reports.
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (hard if 0 < hard < wanted else wanted, hard)
            )


def _granian(host: str, port: int, workers: int) -> MPServer:
    server = MPServer(
        "treasure_trek.asgi",
        address=host,
        port=port,
        interface=Interfaces.ASGINL,
        workers=workers,
        websockets=False,
        http1_settings=HTTP1Settings(header_read_timeout=IDLE_SECONDS * 1000),
        backpressure=REQUESTS_PER_WORKER,
        respawn_failed_workers=True,
        respawn_interval=0,
        workers_kill_timeout=KILL_TIMEOUT_SECONDS,
        log_level=LogLevels.error,
    )
    # Granian would take a closed terminal as a request to reload; nohup must still be obeyed.
    ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    on_hangup = signal.SIG_IGN if ignored else server.signal_handler_interrupt
    server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hangup))
    return server


def _load_in_worker(module: str) -> Any:
    # Ctrl-C is for the parent alone: it takes a worker that leaves first for one that crashed.
    os.setpgid(0, 0)
    Thread(target=_follow_parent, daemon=True).start()
    # A thread of Granian's that wakes while Python is tearing itself down aborts with a panic.
    atexit.register(os._exit, 0)
    return import_module(module).application


def _follow_parent() -> None:
    """A worker that outlived a killed parent would keep the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _say_when_listening(host: str, port: int, words: str) -> None:
    own_address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    while True:
        try:
            socket.create_connection((own_address, port)).close()
        except OSError:
            time.sleep(0.05)
        else:
            print(words)
            return


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with exiting_in_one_line():
        serve(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
