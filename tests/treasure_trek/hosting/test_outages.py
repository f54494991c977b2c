"""The real server, on a Postgres that the test takes away."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.fixtures.server import Installation, wait_until

pytestmark = pytest.mark.slow


@pytest.fixture
def postgres(give_tables):
    with Installation() as elsewhere:
        give_tables(elsewhere).cluster.start()
        yield elsewhere.cluster


def page(server, **headers):
    # A login to look up makes the page need the database.
    headers["Cookie"] = f"sessionid={'a' * 32}"
    return httpx.get(f"{server.url}/admin/", headers=headers, timeout=30)


def test_an_outage_is_explained_and_ends_by_itself(postgres, installation):
    installation.environment["DATABASE_URL"] = postgres.url
    server = installation.serve("--workers", "1")
    assert server.health().text == "ok\n"

    postgres.stop()
    postgres.start()
    assert server.health().status_code == 200

    postgres.stop()
    with ThreadPoolExecutor() as threads:
        asked = [threads.submit(server.health), threads.submit(page, server)]
        asked.append(threads.submit(page, server, **{"HX-Request": "true"}))
    health, whole, fragment = (reply.result() for reply in asked)
    for reply in (health, whole, fragment):
        assert reply.status_code == 503
        assert "The database is not answering" in reply.text
    assert "<html" in whole.text
    assert "<" not in fragment.text
    postgres.start()
    wait_until(lambda: server.health().status_code == 200, seconds=20)

    installation.sql("ALTER SYSTEM SET default_transaction_read_only = on")
    installation.sql("SELECT pg_reload_conf()")
    wait_until(lambda: "refusing to save changes" in server.health().text)
    installation.sql("ALTER SYSTEM RESET default_transaction_read_only")
    installation.sql("SELECT pg_reload_conf()")
    wait_until(lambda: server.health().status_code == 200, seconds=20)

    assert "The database is not answering" in server.output
    assert "Traceback" not in server.output
