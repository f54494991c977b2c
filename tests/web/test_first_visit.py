from tests.factories.accounts import UserFactory
from tests.fixtures.browser import settled

# What the budget of 120 kB and 8 requests leaves once a sheet's own HTML is counted.
MOST_BYTES = 105_000
MOST_FILES = 6


def test_the_static_files_of_a_first_visit_are_few_small_and_kept(production_server, phone):
    page = phone(UserFactory(), base_url=production_server.url)
    replies = []
    page.on("response", lambda reply: replies.append(reply))
    page.goto("/accounts/", wait_until="networkidle")
    settled(page)
    files = [reply for reply in replies if reply.request.resource_type != "document"]
    assert 3 <= len(files) <= MOST_FILES
    assert all(reply.url.startswith(f"{production_server.url}/static/") for reply in files)
    assert all("immutable" in reply.headers["cache-control"] for reply in files)
    assert sum(int(reply.headers["content-length"]) for reply in files) <= MOST_BYTES
