from collections.abc import Iterator, Sequence
from functools import cache

from django.urls import URLPattern, URLResolver, get_resolver


@cache
def routes() -> dict[str, list[str]]:
    """Every route's name, with the names of its parameters."""
    return dict(_walk(get_resolver().url_patterns, "", []))


def _walk(
    patterns: Sequence[URLPattern | URLResolver], prefix: str, above: list[str]
) -> Iterator[tuple[str, list[str]]]:
    for each in patterns:
        parameters = [*above, *each.pattern.regex.groupindex]
        if isinstance(each, URLResolver):
            inner = f"{prefix}{each.namespace}:" if each.namespace else prefix
            yield from _walk(each.url_patterns, inner, parameters)
        else:
            yield f"{prefix}{each.name or each.pattern}", parameters
