from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """A measurement that is not in floors."""

    name: str
    value: float
    unit: str
    budget: float | None = None
