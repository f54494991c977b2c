"""The two waits at 0 HP: the countdown to death, and the rest after being stabilized."""

from dataclasses import dataclass

from rules.spans import HOUR, MINUTE

TIME_TO_LIVE = 10 * MINUTE
TIME_TO_RECOVER = 4 * HOUR


@dataclass(frozen=True, slots=True)
class Plight:
    stable: bool
    seconds_left: int

    @property
    def death_due(self) -> bool:
        return not self.stable and not self.seconds_left

    @property
    def recovery_due(self) -> bool:
        return self.stable and not self.seconds_left


def plight(clock: int, critical_since: int, stabilized_at: int | None) -> Plight:
    since, wait = critical_since, TIME_TO_LIVE
    if stabilized_at is not None:
        since, wait = stabilized_at, TIME_TO_RECOVER
    return Plight(stabilized_at is not None, min(max(since + wait - clock, 0), wait))
