"""The event stream itself, read from the real server."""

import json
from contextlib import ExitStack

import httpx
import pytest
from django.db import connection

from campaigns.actions.invites import RenewInvite
from campaigns.actions.members import GoBy, RemoveMember, SetRole
from campaigns.models import Role
from characters.actions.vitals import ChangeGold
from tests.factories.campaigns import MembershipFactory
from tests.fixtures.server import wait_until
from tests.fixtures.table import Person

LISTENERS = "FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'"


def read(lines):
    for line in lines:
        if line.startswith("event: "):
            yield line.removeprefix("event: "), json.loads(next(lines).removeprefix("data: "))


@pytest.fixture
def listen(table, production_server):
    """`listen(person)` gives an iterator of (event, data) that ends with the stream."""
    with ExitStack() as streams:
        http = streams.enter_context(httpx.Client(timeout=30, trust_env=False))

        def open_stream(person, since=0):
            cookie = f"sessionid={person.client.cookies['sessionid'].value}" if person else "a=b"
            address = f"{production_server.url}{table.anna.url('live')}?since={since}"
            reply = streams.enter_context(http.stream("GET", address, headers={"Cookie": cookie}))
            return read(reply.iter_lines())

        yield open_stream


def sql(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return cursor.fetchall()


def test_a_stream_catches_up_and_then_tells_each_member_what_they_may_hear(table, listen):
    brannoc, zoe = f"character:{table.brannoc.id}", f"character:{table.zoe.id}"
    table.anna.do(ChangeGold(table.brannoc.id, 1))
    table.ben.do(ChangeGold(table.zoe.id, 1))
    table.referee.do(RenewInvite())
    rhea, anna, ben = listen(table.referee, 1), listen(table.anna, 1), listen(table.ben, 3)
    assert next(rhea) == ("moved", {zoe: 2, "log": 2, "referee": 3})
    assert next(anna) == ("moved", {zoe: 2, "log": 2})
    assert next(ben) == ("moved", {})

    table.referee.do(RenewInvite())
    assert next(rhea) == ("moved", {"referee": 4})
    table.anna.do(ChangeGold(table.brannoc.id, 1))
    assert next(rhea) == next(anna) == next(ben) == ("moved", {brannoc: 5, "log": 5})

    table.referee.do(SetRole(table.anna.member.id, Role.REFEREE))
    assert next(anna) == next(rhea) == next(ben) == ("moved", {"members": 6, "log": 6})
    table.anna.do(SetRole(table.referee.member.id, Role.PLAYER))
    assert next(anna) == next(rhea) == next(ben) == ("moved", {"members": 7, "log": 7})
    table.anna.do(RenewInvite())
    assert next(anna) == ("moved", {"referee": 8})
    table.anna.do(RemoveMember(table.ben.member.id, renew_invite=False))
    assert next(rhea) == ("moved", {"members": 9, "log": 9})
    assert list(ben) == [("closed", "gone")]

    assert list(listen(table.ben)) == [("closed", "gone")]
    assert list(listen(Person(MembershipFactory()))) == [("closed", "gone")]
    assert list(listen(None)) == [("closed", "logged-out")]
    assert next(listen(table.anna, 500)) == ("rewound", 9)


def test_streams_end_with_their_login_their_listener_and_the_server(
    table, listen, production_server
):
    anna, ben = listen(table.anna), listen(table.ben)
    assert next(anna) == next(ben) == ("moved", {})
    table.anna.client.post("/accounts/logout/")
    assert list(anna) == [("closed", "logged-out")]

    sql(f"SELECT pg_terminate_backend(pid) {LISTENERS}")
    assert list(ben) == []
    wait_until(lambda: sql(f"SELECT count(*) {LISTENERS}") == [(0,)])
    table.ben.do(GoBy("Benedict"))
    crowd = []
    for _ in range(41):  # One of the two workers must have over 20.
        crowd.append(listen(table.ben))
        assert next(crowd[-1]) == ("moved", {"members": 1, "log": 1})
    assert sql(f"SELECT count(*) {LISTENERS}")[0][0] in (1, 2)

    assert production_server.stop() == 0
    # A reply that was cut off, rather than ended, would raise here.
    endings = [list(stream) for stream in crowd]
    assert [("closed", "crowded")] in endings
    assert endings[-20:] == [[]] * 20
    assert "Traceback" not in production_server.output
