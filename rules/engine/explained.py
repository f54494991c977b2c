"""A derived number together with the parts that add up to it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from rules.engine.citations import CITATIONS, Citation
from rules.engine.sizes import format_size
from rules.engine.wording import MINUS, format_signed, format_whole


class Unit(StrEnum):
    NUMBER = "number"  # 7
    BONUS = "bonus"  # +3
    ODDS = "odds"  # 35%
    MOD = "mod"  # +15%
    FEET = "feet"  # 30 ft
    SIZE = "size"  # Size 3, from quarters


_SUFFIXES = {Unit.ODDS: "%", Unit.MOD: "%", Unit.FEET: " ft"}


@dataclass(frozen=True, slots=True)
class Part:
    label: str
    amount: int
    rule: str

    @property
    def citation(self) -> Citation:
        return CITATIONS[self.rule]


@dataclass(frozen=True, slots=True)
class Explained:
    """`total` is always the sum of `parts`: a floor or a ceiling is a part like any other."""

    total: int
    parts: tuple[Part, ...]
    unit: Unit = Unit.NUMBER

    def __str__(self) -> str:
        """`35% = 30 base + 10 Guile − 5 Disability`."""
        if not self.parts:
            return self.shown
        terms = " ".join(
            f"{MINUS if part.amount < 0 else '+'} {self._magnitude(part)} {part.label}"
            for part in self.parts
        )
        return f"{self.shown} = {terms[0].strip('+')}{terms[2:]}"

    @property
    def shown(self) -> str:
        """The total with its unit: `35%`, `+15%`, `30 ft`."""
        if self.unit == Unit.SIZE:
            return f"Size {format_size(self.total)}"
        write = format_signed if self.unit in (Unit.BONUS, Unit.MOD) else format_whole
        return write(self.total) + _SUFFIXES.get(self.unit, "")

    def amount_of(self, part: Part) -> str:
        """One part with its sign and unit, for a list of parts: `+10%`, `−5 ft`."""
        sign = MINUS if part.amount < 0 else "+" if part.amount else ""
        return sign + self._magnitude(part) + _SUFFIXES.get(self.unit, "")

    def _magnitude(self, part: Part) -> str:
        return (format_size if self.unit == Unit.SIZE else format_whole)(abs(part.amount))


def add_up(parts: Iterable[Part], unit: Unit = Unit.NUMBER) -> Explained:
    kept = tuple(parts)
    return Explained(sum([part.amount for part in kept]), kept, unit)


def nonzero(label: str, amount: int, rule: str) -> tuple[Part, ...]:
    """The part, unless it changes nothing."""
    return (Part(label, amount, rule),) if amount else ()


def at_least(number: Explained, floor: int, rule: str) -> Explained:
    if number.total >= floor:
        return number
    lift = Part(f"to reach the minimum of {floor}", floor - number.total, rule)
    return Explained(floor, (*number.parts, lift), number.unit)
