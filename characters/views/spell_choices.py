"""One form of one spell as the value of a form's option: `site-hush`, or `reversed:12`."""

from collections import defaultdict
from collections.abc import Iterable

from campaigns.seat import Seat
from campaigns.tables import spells_for
from characters.models import KnownSpell
from rules.engine.money import parse_whole
from rules.engine.spells import Spell

_REVERSED = "reversed:"
Options = list[tuple[str, str]]


def choice_value(key: object, reverse: bool) -> str:
    return f"{_REVERSED * reverse}{key}"


def table_choice(value: str) -> tuple[str, bool]:
    return value.removeprefix(_REVERSED), value.startswith(_REVERSED)


def book_choice(value: str) -> tuple[int, bool]:
    key, reverse = table_choice(value)
    return parse_whole(key), reverse


def table_options(seat: Seat) -> list[tuple[str, Options]]:
    """The campaign's spells, grouped by list and level."""
    groups: dict[str, Options] = defaultdict(list)
    for row in spells_for(seat, limit=None):
        groups[f"{row.spell_list.capitalize()} {row.level}"] += _options(row.ref, row.forms())
    return list(groups.items())


def book_options(book: Iterable[KnownSpell]) -> dict[int, Options]:
    """The learnt spells, by level."""
    levels: dict[int, Options] = defaultdict(list)
    for spell in book:
        if spell.learnt:
            levels[spell.level] += _options(spell.id, spell.forms())
    return dict(levels)


def _options(key: object, forms: list[Spell]) -> Options:
    return [
        (choice_value(key, form.reversed), form.name + " (reversed)" * form.reversed)
        for form in forms
    ]
