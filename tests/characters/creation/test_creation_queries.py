import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.creation.actions import RollStep
from rules.engine.creation import Step
from tests.factories.characters import CharacterFactory


def queries(person, *route):
    person.client  # noqa: B018 (logs in before the count starts)
    with CaptureQueriesContext(connection) as made:
        assert person.get(*route).status_code == 200
    return len(made)


@pytest.mark.parametrize("others", [0, 60])
def test_pages_make_the_same_few_queries_at_any_size(table, stock, others):
    CharacterFactory.create_batch(others, player=table.ben.member, status="pending")
    table.set(table.brannoc, exp=750)
    for step in Step:
        table.anna.do(RollStep(step))
    assert [
        queries(table.anna, "new_character"),
        queries(table.anna, "paper_character"),
        queries(table.anna, "level_up", table.brannoc.id),
        queries(table.referee, "set_values", table.brannoc.id),
    ] == [9, 7, 11, 5]
