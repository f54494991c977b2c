"""The Jinja2 environment."""

from collections.abc import Mapping
from functools import cache
from types import SimpleNamespace
from typing import Any, cast

from django.template import engines
from django.template.backends.jinja2 import Jinja2
from jinja2 import Environment, StrictUndefined

from rules.figures import FIGURES
from treasure_trek.web.addresses import static, url, with_query
from treasure_trek.web.compiling import QuickEnvironment
from treasure_trek.web.filters import FILTERS
from treasure_trek.web.icons import icon
from treasure_trek.web.macros import remembering


def environment(**options: Any) -> Environment:
    options.update(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, cache_size=-1)
    env = QuickEnvironment(**options)
    env.filters.update(FILTERS)
    ui = SimpleNamespace()
    env.globals.update(ui=ui, url=url, static=static, icon=icon, with_query=with_query)
    env.globals["game"] = FIGURES
    for name in env.list_templates(filter_func=lambda name: name.startswith("ui/")):
        macros = vars(env.get_template(name).module)
        vars(ui).update({n: remembering(macro) for n, macro in macros.items() if n[0] != "_"})
    return env


def render_template(name: str, context: Mapping[str, object]) -> str:
    return _environment().get_template(name).render(context)


@cache
def _environment() -> Environment:
    return cast(Environment, cast(Jinja2, engines["jinja2"]).env)
