"""What must hold after every action and every undo. Each app registers its own."""

from collections.abc import Callable

from campaigns.write.write import Write

Invariant = Callable[[Write], None]
_registered: list[Invariant] = []


def invariant(check: Invariant) -> Invariant:
    """Register a function that looks at what a write changed, and mends it or refuses."""
    _registered.append(check)
    return check


def first_invariant(check: Invariant) -> Invariant:
    """Register one that runs ahead of the others, because they rely on what it checks."""
    _registered.insert(0, check)
    return check


def uphold(write: Write) -> None:
    for check in _registered:
        check(write)
