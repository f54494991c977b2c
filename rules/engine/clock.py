"""Reading the game clock, which counts seconds from the midnight before the first day."""

from rules.spans import DAY, HOUR, MINUTE, format_span


def time_of_day(clock: int) -> str:
    return f"{clock % DAY // HOUR:02}:{clock % HOUR // MINUTE:02}"


def format_clock(clock: int) -> str:
    """`Day 1, 08:00`."""
    return f"Day {clock // DAY + 1:,}, {time_of_day(clock)}"


def format_left(seconds: int) -> str:
    """Time remaining, as `9 minutes`: whole minutes rounded up, and rounds within the last one."""
    return format_span(seconds if seconds < MINUTE else -(-seconds // MINUTE) * MINUTE)


def format_countdown(seconds: int) -> str:
    """`9:50`."""
    return f"{seconds // MINUTE}:{seconds % MINUTE:02}"
