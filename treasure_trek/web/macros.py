"""A macro given the same plain values draws the same HTML, so that is drawn once."""

from collections.abc import Callable, Hashable
from typing import Any

from jinja2.runtime import Macro

from rules.engine.explained import Explained

MOST_KEPT = 3_000
LONGEST_KEPT = 3_000

_kept: dict[Hashable, str] = {}


class _NotPlain(Exception):
    """Such as a form or a row, which can change while staying equal to itself."""


def remembering(macro: Macro) -> Callable[..., str]:
    def draw(*args: Any, **kwargs: Any) -> str:
        try:
            key = (macro, _frozen(args), _frozen(kwargs) if kwargs else None)
        except _NotPlain:
            return macro(*args, **kwargs)
        html = _kept.get(key)
        if html is None:
            html = macro(*args, **kwargs)
            _keep(key, html)
        return html

    return macro if macro.caller else draw


def _keep(key: Hashable, html: str) -> None:
    if len(_kept) >= MOST_KEPT:
        _kept.clear()
    if len(html) <= LONGEST_KEPT:
        _kept[key] = html


def _frozen(value: Any) -> Hashable:
    """With each value's type: text equals the markup that it spells, and 1 equals True."""
    if type(value) is dict:
        return (dict, *value, _frozen(tuple(value.values())))
    if type(value) not in (tuple, list):
        raise _NotPlain
    plain = [each if isinstance(each, _PLAIN) else _frozen(each) for each in value]
    return (*plain, *map(type, value))


_PLAIN = (str, int, type(None), Explained)
