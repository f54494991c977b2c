from collections.abc import Iterator
from contextlib import contextmanager


class HostingError(Exception):
    """Something that whoever runs the program can put right, said in one line."""


@contextmanager
def exiting_in_one_line() -> Iterator[None]:
    try:
        yield
    except HostingError as error:
        raise SystemExit(" ".join(str(error).split())) from None
    except KeyboardInterrupt:
        raise SystemExit(130) from None
