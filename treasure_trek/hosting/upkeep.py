"""Looking after the private Postgres while the app is served."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from treasure_trek.hosting.cluster import Cluster
from treasure_trek.hosting.errors import HostingError


@contextmanager
def upkeep(cluster: Cluster | None) -> Iterator[None]:
    stopping = Event()
    chores = [(_revive, 0.5)] if cluster else []
    threads = [Thread(target=_repeat, args=(*chore, cluster, stopping)) for chore in chores]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopping.set()
        for thread in threads:
            thread.join()


def _repeat(
    chore: Callable[[Cluster], None], seconds: float, cluster: Cluster, stopping: Event
) -> None:
    while not stopping.wait(seconds):
        try:
            chore(cluster)
        except (HostingError, OSError) as error:
            print(error)
            stopping.wait(10)


def _revive(cluster: Cluster) -> None:
    if not cluster.postmaster():
        print("Postgres has stopped. Starting it again.")
        cluster.start()
