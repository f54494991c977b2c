"""The days that "once a day" counts in."""

from rules.spans import DAY, HOUR

DAWN = 6 * HOUR


def day_of(clock: int) -> int:
    """Goes up by one at each 06:00. The small hours of the first day are day 0."""
    return (clock - DAWN) // DAY + 1
