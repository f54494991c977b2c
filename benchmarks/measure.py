"""A case's cost in floors: the CPU time of the app and Postgres, turn about with the floor's."""

from contextlib import closing
from dataclasses import dataclass
from statistics import median

from django.db import connection

from benchmarks.case import Case
from benchmarks.cpu import cpu_ms, family
from benchmarks.floor import Floor
from benchmarks.stage import page_behind, succeed
from benchmarks.takes import Takes
from benchmarks.wire import Connection
from tests.fixtures.server import Installation, Server

WARM_UPS = 2
# Requests in a row, for the floor and for a page that needs nothing to happen in between.
RUN = 4
# Work that is this long is steady enough to time just once.
LONG_MS = 150


@dataclass(frozen=True)
class Cost:
    ms: float
    floor_ms: float
    ratio: float


class Meter:
    def __init__(self, installation: Installation, server: Server, floor: Floor) -> None:
        self._installation, self._server, self._floor = installation, server, floor
        self._app = {process.pid for process in server.app_processes()}
        with closing(Connection(floor.port)) as send:
            for _ in range(200):
                send(floor.request)
        self._floor_app = family(floor.pid)

    def cost(self, case: Case, takes: Takes, rounds: int) -> Cost:
        """The medians of some rounds, so that a vacuum or a collection does not decide it."""
        run = RUN if case.unchanged else 1
        pairs = []
        with closing(Connection(self._server.port)) as send:
            for done in range(WARM_UPS + rounds):
                # The worker that answers may open its connection only while warming up.
                if done <= WARM_UPS:
                    postgres = self.postgres()
                request = takes.next()
                if page := page_behind(request):
                    send(page)
                ms = cpu_ms(
                    lambda: [succeed(case, request, send) for _ in range(run)],  # noqa: B023
                    self._app | postgres,
                )
                pairs.append((ms / run, self.floor_ms(postgres)))
                if len(pairs) > 1 and ms > LONG_MS:
                    break
        kept = pairs[WARM_UPS:] or pairs[-1:]
        return Cost(
            *map(median, zip(*((ms, floor, ms / floor) for ms, floor in kept), strict=True))
        )

    def floor_ms(self, postgres: set[int]) -> float:
        with closing(Connection(self._floor.port)) as send:

            def ask(times: int) -> None:
                for _ in range(times):
                    assert send(self._floor.request).body == b"ok"

            ask(1)
            return cpu_ms(lambda: ask(RUN), self._floor_app | postgres) / RUN

    def postgres(self) -> set[int]:
        """Every process of it, but for the one that serves the benchmark's own arrangements."""
        own = connection.connection.info.backend_pid
        return family(self._installation.cluster.postmaster().pid) - {own}
