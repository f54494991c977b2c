"""Backups and outages, with a campaign that has been played in."""

from decimal import Decimal

import pytest

from tests.fixtures.demo import campaign_pages
from tests.fixtures.server import Installation, wait_until

pytestmark = pytest.mark.long


def pages_of(server, demo):
    pages = {}
    for person in (demo["referee"], demo["players"][0]):
        with server.logged_in(person) as client:
            pages[person["username"]] = campaign_pages(client, demo["party"])
    return pages


def test_a_backup_made_while_serving_restores_to_the_same_pages(installation, demo, tmp_path):
    server = installation.serve("--workers", "1")
    before = pages_of(server, demo)
    assert min(map(len, before.values())) > 40
    installation.run("backup", tmp_path / "trek.zip")
    server.stop()
    with Installation() as empty:
        empty.run("restore", tmp_path / "trek.zip")
        assert pages_of(empty.serve("--workers", "1", port=server.port), demo) == before


def test_an_action_refused_by_the_database_says_so_and_happens_once_on_retry(installation, demo):
    server, player = installation.serve("--workers", "1"), demo["players"][0]
    gold = f"SELECT gold FROM characters_character WHERE id = {player['character']}"
    [(start,)] = installation.sql(gold)
    with server.logged_in(player) as client:
        guard = {"csrfmiddlewaretoken": client.cookies["csrftoken"], "key": "one tap"}

        def gain():
            return client.post(f"{player['sheet']}gold/", data=guard | {"amount": 7, "how": "gain"})

        installation.sql("ALTER SYSTEM SET default_transaction_read_only = on")
        installation.sql("SELECT pg_reload_conf()")
        wait_until(lambda: server.health().status_code == 503)
        refused = gain()
        assert refused.status_code == 503
        assert "refusing to save changes" in refused.text
        assert client.get(player["sheet"]).status_code == 200
        assert installation.sql(gold) == [(start,)]

        installation.sql("ALTER SYSTEM RESET default_transaction_read_only")
        installation.sql("SELECT pg_reload_conf()")
        wait_until(lambda: server.health().status_code == 200)
        assert [gain().status_code, gain().status_code] == [302, 302]
    assert installation.sql(gold) == [(start + Decimal(7),)]
