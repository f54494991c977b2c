"""A page or a form whose row has just gone says so to members, and nothing to anyone else."""

import re
from decimal import Decimal

import pytest

from campaigns.log.actions import Undo
from play.sessions.actions.finds import LogTreasure
from play.sessions.actions.sessions import OpenSession
from tests.factories.accounts import UserFactory
from tests.factories.characters import stock_item
from tests.factories.sessions import find_named
from tests.safety.routes import ROUTES
from tests.safety.world import World


@pytest.fixture
def undone(table):
    table.referee.do(OpenSession())
    logged = table.anna.do(LogTreasure(Decimal(50), "Pouch"))
    claim_id = find_named("Pouch").id
    table.anna.do(Undo(logged.id))
    return claim_id


def test_an_undone_finds_page_becomes_the_sessions(table, undone):
    reply = table.referee.get("claim", undone)
    assert reply.status_code == 404
    assert "That find is no longer there." in reply.text
    assert "End session" in reply.text


@pytest.mark.parametrize("route", ["correct_claim", "accept_claim", "reject_claim"])
def test_a_form_for_an_undone_find_says_that_it_has_gone(table, undone, route):
    reply = table.referee.post(route, undone, data={"name": "Pouch", "value": "40"})
    assert (reply.status_code, "That find is no longer there." in reply.text) == (422, True)


def test_a_stranger_learns_nothing_of_it(table, undone, client):
    client.force_login(UserFactory())
    reply = client.get(table.referee.url("claim", undone))
    assert (reply.status_code, "find nothing" in reply.text) == (404, True)


def test_taking_a_row_away_from_its_own_page_is_not_reported_as_a_surprise(table, stock):
    dagger = stock_item(table.brannoc, "Dagger")
    its_page = table.referee.url("edit_item", dagger.id)
    reply = table.referee.post("drop_item", table.brannoc.id, dagger.id, page=its_page)
    assert (reply.status_code, "no longer" in reply.text) == (200, False)


def test_every_page_of_a_missing_row_gives_a_page_of_the_campaign(db, stock):
    world, tried = World(), 0
    for route in ROUTES:
        rows = [n for n in route.names(route.address) if n in world.ids and n != "campaign_id"]
        on_a_page = route.method == "GET" and not route.address.startswith("/api/")
        is_a_picture = route.name.endswith(("_tile", "_picture"))
        if on_a_page and not is_a_picture and rows and "referee" in route.allowed:
            reply = route.request(world, **{rows[-1]: 999_999}).send(world.visitors["referee"])
            tried += 1
            assert reply.status_code == 404, route
            assert 'hx-sse:connect="/campaigns/' in reply.text, route
            assert re.search("no longer there|There is no|any more", reply.text), route
    assert tried >= 20
