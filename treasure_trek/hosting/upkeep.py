"""Looking after the private Postgres while the app is served."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Event, Thread

from treasure_trek.hosting import backups
from treasure_trek.hosting.cluster import Cluster
from treasure_trek.hosting.errors import HostingError


@dataclass(frozen=True)
class Chore:
    do: Callable[[Cluster], None]
    every_seconds: float
    retry_seconds: float

    def repeat(self, cluster: Cluster, stopping: Event) -> None:
        while not stopping.wait(self.every_seconds):
            try:
                self.do(cluster)
            except (HostingError, OSError) as error:
                print(error)
                stopping.wait(self.retry_seconds)


def _revive(cluster: Cluster) -> None:
    if cluster.has_stopped():
        print("Postgres has stopped. Starting it again.")
        cluster.start()


def _back_up(cluster: Cluster) -> None:
    if backups.daily_is_due(cluster.data):
        print(f"The daily backup is in {backups.write_automatic(cluster.data, 'daily')}")


CHORES = (Chore(_revive, 0.5, 10), Chore(_back_up, 5, 600))


@contextmanager
def upkeep(cluster: Cluster | None) -> Iterator[None]:
    stopping = Event()
    threads = [Thread(target=chore.repeat, args=(cluster, stopping)) for chore in CHORES if cluster]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopping.set()
        for thread in threads:
            thread.join()
