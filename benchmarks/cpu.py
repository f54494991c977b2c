"""The CPU time of other processes, from Linux's clock for each."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress

import psutil

SETTLING_SECONDS = 0.0004


def cpu_ms(work: Callable[[], object], pids: Iterable[int]) -> float:
    """What these processes spend on `work`, and on tidying up after their last reply."""
    before = _settled(list(pids))
    work()
    after = _settled(list(before))
    return sum(after[pid] - before[pid] for pid in after) / 1e6


def _settled(pids: list[int]) -> dict[int, int]:
    deadline = time.monotonic() + 0.02
    latest = _read(pids)
    while time.monotonic() < deadline:
        time.sleep(SETTLING_SECONDS)
        earlier, latest = latest, _read(pids)
        if earlier == latest:
            break
    return latest


def _read(pids: list[int]) -> dict[int, int]:
    readings = {}
    for pid in pids:
        with suppress(OSError):  # That connection has been closed.
            # What `clock_getcpuclockid` gives, which Python does not offer.
            readings[pid] = time.clock_gettime_ns(~pid << 3 | 2)
    return readings


def family(pid: int) -> set[int]:
    return {pid, *(child.pid for child in psutil.Process(pid).children(recursive=True))}
