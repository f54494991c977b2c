import re
from decimal import Decimal

import pytest

from campaigns.views import reuse
from characters.actions.vitals import ChangeGold, TakeDamage
from tests.fixtures.table import lay_table

PER_REPLY = re.compile(r'name="(csrfmiddlewaretoken|key)" value="([^"]+)"')


@pytest.fixture
def table(transactional_db):
    return lay_table()


def pages(table, person):
    found = [person.get("sheet", table.brannoc.id), person.get("party")]
    return [PER_REPLY.sub("", reply.text) for reply in found]


def test_reused_and_fresh_html_agree_for_every_viewer_after_every_change(table):
    people = (table.referee, table.anna, table.ben)
    changes = (ChangeGold(table.zoe.id, Decimal(5)), TakeDamage(table.brannoc.id, 7))
    for change in changes:
        earlier = [pages(table, person) for person in people]
        table.referee.do(change)
        [pages(table, person) for person in people]
        reused = [pages(table, person) for person in people]
        fresh = [reuse.forget() or pages(table, person) for person in people]
        assert reused == fresh != earlier


def test_a_reused_page_costs_two_queries_and_has_its_own_key(table, django_assert_num_queries):
    first = table.anna.get("sheet", table.brannoc.id).text
    with django_assert_num_queries(2):
        second = table.anna.get("sheet", table.brannoc.id).text
    assert dict(PER_REPLY.findall(first))["key"] != dict(PER_REPLY.findall(second))["key"]
