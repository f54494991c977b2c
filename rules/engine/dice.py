"""Dice notation, and the faces that people type in from real dice."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rules.engine.refusal import Refusal
from rules.engine.wording import plural, quoted, tidy

MAX_LENGTH = 60
MAX_DICE = 100
MAX_SIDES = 1000
MAX_CONSTANT = 10_000
MAX_FACES_LENGTH = 600

_TERM = r"(?:[0-9]* ?d ?(?:[0-9]+|%)|[0-9]+)"
_EXPRESSION = re.compile(rf"[+-]? ?{_TERM}(?: ?[+-] ?{_TERM})*")
_SIGNED_TERM = re.compile(r"([+-]?)(?:([0-9]*)d([0-9]+|%)|([0-9]+))")
_FACE_SEPARATOR = re.compile(r"[ ,;+]+")
# Real ten-sided and percentile dice show their highest face as noughts.
_NOUGHTS = {("0", 10), ("00", 100)}


@dataclass(frozen=True, slots=True)
class DiceTerm:
    count: int
    sides: int
    sign: int = 1


@dataclass(frozen=True, slots=True)
class DiceExpression:
    terms: tuple[DiceTerm, ...] = ()
    constant: int = 0

    def __str__(self) -> str:
        text = "".join(f"{t.sign * t.count:+}d{t.sides}" for t in self.terms)
        if self.constant or not text:
            text += f"{self.constant:+}"
        return text.removeprefix("+")

    @property
    def sides(self) -> tuple[int, ...]:
        """The sides of each die to roll, in order."""
        return tuple(term.sides for term in self.terms for _ in range(term.count))

    @property
    def lowest(self) -> int:
        return self.total([1 if t.sign > 0 else t.sides for t in self._each_die()])

    @property
    def highest(self) -> int:
        return self.total([t.sides if t.sign > 0 else 1 for t in self._each_die()])

    def total(self, values: Sequence[int]) -> int:
        rolled = zip(self._each_die(), values, strict=True)
        return self.constant + sum(term.sign * value for term, value in rolled)

    def plus(self, amount: int) -> "DiceExpression":
        return DiceExpression(self.terms, self.constant + amount)

    def _each_die(self) -> list[DiceTerm]:
        return [term for term in self.terms for _ in range(term.count)]


@lru_cache(maxsize=512)
def parse_dice(text: str) -> DiceExpression:
    """Reads `2d6+1`, `d20`, `d%`, `1d8 + 1d4 - 2` or a bare number."""
    plain = tidy(text, MAX_LENGTH)
    if not plain:
        raise Refusal("Type some dice, such as 2d6+1, or a number.")
    if not _EXPRESSION.fullmatch(plain):
        raise Refusal(f"{quoted(text)} is not a dice roll. Write it like d20, 2d6+1 or 1d8+1d4.")
    found = _SIGNED_TERM.findall(plain.replace(" ", ""))
    expression = DiceExpression(
        tuple(_term(sign, count, sides) for sign, count, sides, _ in found if sides),
        sum(int(sign + number) for sign, _, _, number in found if number),
    )
    _check_limits(expression)
    return expression


def _term(sign: str, count: str, sides: str) -> DiceTerm:
    term = DiceTerm(int(count or 1), 100 if sides == "%" else int(sides), int(f"{sign}1"))
    if not 2 <= term.sides <= MAX_SIDES:
        raise Refusal(f"There is no d{term.sides}. A die has from 2 to {MAX_SIDES:,} sides.")
    if not term.count:
        raise Refusal(f"0d{term.sides} rolls nothing. Roll at least one die, or type a number.")
    return term


def _check_limits(expression: DiceExpression) -> None:
    if sum(term.count for term in expression.terms) > MAX_DICE:
        raise Refusal(f"That is too many dice. Roll at most {MAX_DICE} at once.")
    if abs(expression.constant) > MAX_CONSTANT:
        raise Refusal(f"That number is too large. Add or take away at most {MAX_CONSTANT:,}.")
    if len(str(expression)) > MAX_LENGTH:
        raise Refusal("That roll has too many parts. Put dice of one kind together, as in 3d6.")


def parse_faces(text: str, sides: Sequence[int]) -> tuple[int, ...]:
    """The faces typed for these dice, in order. There may be fewer faces than dice."""
    words = [word for word in _FACE_SEPARATOR.split(tidy(text, MAX_FACES_LENGTH)) if word]
    if not all(word.isascii() and word.isdigit() for word in words):
        raise Refusal("Type the number on each die, with spaces between, such as 6 5 2.")
    faces = [face for word in words for face in _separate(word, sides)]
    if len(faces) > len(sides):
        wanted = plural(len(sides), "die", "dice")
        raise Refusal(f"This roll takes {wanted}, and you typed {len(faces)}. Leave out the rest.")
    values = tuple(
        die if (face, die) in _NOUGHTS else int(face)
        for face, die in zip(faces, sides, strict=False)
    )
    check_faces(values, sides)
    return values


def _separate(word: str, sides: Sequence[int]) -> list[str]:
    """Splits `6552` into faces, where it can be neither one face nor the roll's total."""
    if len(word) == 1 or len(sides) < 2 or max(sides) > 9:
        return [word]
    if int(word) <= sum(sides):
        raise Refusal(
            f"{word} could be a total or separate dice. Type each die, with spaces between."
        )
    return list(word)


def check_faces(values: Sequence[int], sides: Sequence[int]) -> None:
    for value, die in zip(values, sides, strict=False):
        if not 1 <= value <= die:
            raise Refusal(f"A d{die} cannot show {value}. Type a number from 1 to {die}.")
