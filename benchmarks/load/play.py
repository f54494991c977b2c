"""Playing the tables, and timing each action's way to every screen."""

import asyncio
import re
import resource
import sys
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from itertools import count
from random import Random
from statistics import quantiles
from time import monotonic, process_time

from benchmarks.cpu import cpu_ms, family
from benchmarks.figures import Figure
from benchmarks.footprint import memory
from benchmarks.load.screen import Screen
from benchmarks.load.seating import Seated, seat_tables
from tests.fixtures.server import Server
from treasure_trek.web.addresses import url

SECONDS_BETWEEN_ACTIONS = 10
PATIENCE_SECONDS = 10
_FAILURES = (OSError, EOFError, ValueError, LookupError)

Turn = Callable[[], Awaitable[int]]


def load_figures(
    server: Server, postmaster: int, tables: int, seconds: int, seed: int
) -> list[Figure]:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    evening = _Evening(seat_tables(tables, server.port, seed), Random(seed))
    with asyncio.Runner() as runner:
        runner.run(evening.open_screens())
        pids = family(postmaster) | family(server.process.pid)
        started, own = monotonic(), process_time()
        used = cpu_ms(lambda: runner.run(evening.play(seconds)), pids) / 1000
        own, took = process_time() - own, monotonic() - started
        return [
            Figure("load-screens", sum(len(table.screens) for table in evening.tables), "screens"),
            *evening.figures(),
            Figure("load-server-cpu", round(used / took, 2), "cores"),
            Figure("load-own-cpu", round(own / took, 2), "cores"),
            *memory(server, "load-memory"),
        ]


class _Evening:
    def __init__(self, tables: list[Seated], random: Random) -> None:
        self.tables, self._random = tables, random
        self._following: list[asyncio.Task[None]] = []
        self._errors: Counter[str] = Counter()
        # For each action: its table, its revision, and when it was sent.
        self._actions: list[tuple[Seated, int, float]] = []

    async def open_screens(self) -> None:
        for table in self.tables:
            self._following += [asyncio.create_task(screen.follow()) for screen in table.screens]
            async with asyncio.timeout(6 * PATIENCE_SECONDS):
                await asyncio.gather(*(screen.listening.wait() for screen in table.screens))

    async def play(self, seconds: int) -> None:
        end = monotonic() + seconds
        await asyncio.gather(*(self._play_table(table, end) for table in self.tables))
        deadline = monotonic() + PATIENCE_SECONDS
        while None in self._delays() and monotonic() < deadline:
            await asyncio.sleep(0.5)

    def figures(self) -> list[Figure]:
        self._errors.update(repr(task.exception()) for task in self._following if task.done())
        self._errors.update("never shown" for delay in self._delays() if delay is None)
        for error, times in self._errors.items():
            print(f"{times} × {error}", file=sys.stderr)
        delays = [1000 * delay for delay in self._delays() if delay is not None]
        if len(delays) < 2:
            sys.exit("No action reached its screens. Each table acts once in 10 seconds.")
        percentiles = quantiles(delays, n=100, method="inclusive")
        return [
            Figure("load-actions", len(self._actions), "actions"),
            Figure("load-errors", self._errors.total(), "errors", 0),
            Figure("load-delay-median", round(percentiles[49]), "ms"),
            Figure(
                "load-delay-95th",
                round(percentiles[94]),
                "ms",
                100 if len(self.tables) == 1 else 250,
            ),
            Figure("load-delay-longest", round(max(delays)), "ms"),
        ]

    async def _play_table(self, table: Seated, end: float) -> None:
        """From when an action was due, so that a slow server cannot slow the players down."""
        first = monotonic() + self._random.uniform(0, SECONDS_BETWEEN_ACTIONS)
        for due, turn in zip(count(first, SECONDS_BETWEEN_ACTIONS), _turns(table, self._random)):
            if due >= end:
                return
            await asyncio.sleep(due - monotonic())
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    self._actions.append((table, await turn(), due))
            except _FAILURES as failure:
                self._errors[repr(failure)] += 1

    def _delays(self) -> list[float | None]:
        return [
            next((at - sent for shown, at in screen.shown if shown >= revision), None)
            for table, revision, sent in self._actions
            for screen in table.screens
            if revision not in screen.unaffected_by
        ]


def _turns(table: Seated, random: Random) -> Iterator[Turn]:
    """Rolls that two players answer, and wounds that are healed, in no order."""
    while True:
        chosen = random.sample(sorted(table.players), 2)
        if random.random() < 0.5:
            call = {"trial": "guile_check", "difficulty": 40, "character_ids": chosen}
            yield partial(table.referee.submit, url("call_roll", table.campaign_id), call)
            yield from (partial(_answer, table.players[each]) for each in chosen)
        else:
            screen, address = (
                table.players[chosen[0]],
                url("change_hp", table.campaign_id, chosen[0]),
            )
            yield from (
                partial(screen.submit, address, {"amount": 1, "how": how})
                for how in ("harm", "heal")
            )


async def _answer(screen: Screen) -> int:
    address = re.findall(r'action="([^"]*/calls/\d+/[^"]*)"', screen.html)[0]
    return await screen.submit(address, {})
