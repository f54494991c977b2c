"""The one way in which the rules say no."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """Says why something cannot be done and what would work; `field` names the input at fault."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """A refusal from inside is shown beside this input."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.message, field) from None
