"""The Jinja2 environment, with the game's filters."""

from collections.abc import Callable, MutableMapping
from functools import lru_cache
from types import NoneType, SimpleNamespace
from typing import Any

from jinja2 import BaseLoader, Environment, StrictUndefined, TemplateNotFound
from jinja2.runtime import Macro
from markupsafe import Markup

from maps.ink import area
from rules.engine.checks import Odds
from rules.engine.dice import parse_dice
from rules.engine.gear import format_size, size_in_words
from rules.engine.mods import Explained
from rules.engine.money import format_money
from rules.engine.wording import format_dice, format_signed, format_whole, plural
from rules.figures import FIGURES
from web.addresses import static, url, with_query
from web.filters import attrs, day, icon, markdown, moment

# A row or a form can change while staying equal to itself.
_PLAIN = {str, Markup, int, bool, NoneType, Explained, Odds}


class _AsAtStart(BaseLoader):
    """Templates compile when first used, and must fit the running code even after an update."""

    def __init__(self, loader: BaseLoader, env: Environment) -> None:
        self._sources = {name: loader.get_source(env, name)[:2] for name in loader.list_templates()}

    def get_source(self, environment: Environment, template: str) -> tuple[str, str | None, None]:
        if template not in self._sources:
            raise TemplateNotFound(template)
        return *self._sources[template], None

    def list_templates(self) -> list[str]:
        return sorted(self._sources)


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every rendering copies these, and Jinja's own ChainMap is slow to copy."""
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> Environment:
    options.update(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, cache_size=-1)
    env = _Environment(**options)
    env.loader = _AsAtStart(options["loader"], env)
    env.filters.update(FILTERS)
    ui = SimpleNamespace()
    env.globals.update(ui=ui, url=url, static=static, icon=icon, with_query=with_query)
    env.globals["game"] = FIGURES
    for name in env.list_templates(filter_func=lambda name: name.startswith("ui/")):
        macros = vars(env.get_template(name).module)
        vars(ui).update({n: _memoized(macro) for n, macro in macros.items() if n[0] != "_"})
    return env


def _memoized(macro: Macro) -> Callable[..., str]:
    """Most buttons and numbers are drawn from the same few plain values, page after page."""
    cached = lru_cache(maxsize=512, typed=True)(macro)

    def call(*args: Any, **kwargs: Any) -> str:
        plain = _PLAIN.issuperset(map(type, (*args, *kwargs.values())))
        return (cached if plain else macro)(*args, **kwargs)

    return macro if macro.caller else call


def percent(value: int) -> str:
    return f"{format_whole(value)}%"


def signed_percent(value: int) -> str:
    return f"{format_signed(value)}%"


def sides(dice: str) -> tuple[int, ...]:
    return parse_dice(dice).sides


FILTERS: dict[str, Callable[..., object]] = {
    "money": format_money,
    "size": format_size,
    "size_in_words": size_in_words,
    "number": format_whole,
    "signed": format_signed,
    "percent": percent,
    "signed_percent": signed_percent,
    "plural": plural,
    "dice": format_dice,
    "sides": sides,
    "area": area,
    "day": day,
    "moment": moment,
    "markdown": markdown,
    "attrs": attrs,
}
