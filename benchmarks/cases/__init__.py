"""Every module here has a list, `CASES`, and is named for its subject."""

from importlib import import_module
from pkgutil import iter_modules

from benchmarks.case import Case


def cases_by_subject() -> dict[str, list[Case]]:
    names = [module.name for module in iter_modules(__path__)]
    return {name: import_module(f"{__name__}.{name}").CASES for name in names}
