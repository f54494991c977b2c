"""The results as Markdown tables, which read well enough in a terminal too."""

from collections.abc import Sequence
from statistics import median

from benchmarks.figures import Figure
from benchmarks.run import Result

OVER = " !"


def tables(results: Sequence[Result], figures: Sequence[Figure]) -> str:
    parts = [_summary(results), _costs(results)] if results else []
    return "\n\n".join([*parts, _figures(figures)] if figures else parts)


def _summary(results: Sequence[Result]) -> str:
    budgeted = [each for each in results if each.budget]
    return (
        f"A floor was {median(each.floor_ms for each in results):.2f} ms. Of {len(budgeted):,} "
        f"costs with a budget, {sum(each.is_over for each in budgeted)} are over it (`!`)."
    )


def _costs(results: Sequence[Result]) -> str:
    sizes = list(dict.fromkeys(each.size for each in results))
    by_name: dict[str, dict[str, Result]] = {}
    for each in results:
        by_name.setdefault(each.name, {})[each.size] = each
    rows = []
    for name, at in by_name.items():
        first = next(iter(at.values()))  # The usual size, if it was run.
        costs = [_cost(at[size]) if size in at else "" for size in sizes]
        rows.append([name, _number(first.queries), _number(first.budget), *costs])
    return _table(["Case", "Queries", "Budget", *sizes], rows)


def _cost(result: Result) -> str:
    if result.budget is None:
        return f"{result.ms:,.0f} ms"
    return f"{result.ratio:.2f}{OVER * result.is_over}"


def _figures(figures: Sequence[Figure]) -> str:
    rows = []
    for each in figures:
        is_over = each.budget is not None and each.value > each.budget
        rows.append(
            [each.name, f"{each.value:,} {each.unit}{OVER * is_over}", _number(each.budget)]
        )
    return _table(["Figure", "Measured", "Budget"], rows)


def _number(value: float | None) -> str:
    return "" if value is None else f"{value:g}"


def _table(headings: list[str], rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    lines = [headings, ["-" * width for width in widths], *rows]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)
