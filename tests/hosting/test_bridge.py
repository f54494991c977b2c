import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from treasure_trek.hosting.bridge import Bridge

MEGABYTE = b"x" * 2**20


def echo(environ, start_response):
    start_response("200 OK", [])
    yield environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"]))


def post(chunks, *, declared=None, disconnect=False):
    events = [{"type": "http.request", "body": chunk, "more_body": True} for chunk in chunks]
    events.append({"type": "http.disconnect" if disconnect else "http.request"})
    headers = [(b"content-length", b"%d" % declared)] if declared else []
    scope = {"type": "http", "method": "POST", "path": "/", "query_string": b""}
    sent = []

    async def receive():
        return events.pop(0)

    async def send(event):
        sent.append(event)

    app = Bridge(echo, 1)
    call = app(scope | {"http_version": "1.1", "headers": headers}, receive, send)
    # On a thread, because the browser tests keep an event loop running on this one.
    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, call).result()
    return sent[0]["status"], b"".join(event["body"] for event in sent[1:])


@pytest.mark.parametrize("declared", [None, 2**21 + 3])
def test_a_body_arrives_whole_with_or_without_a_stated_length(declared):
    assert post([MEGABYTE, MEGABYTE, b"end"], declared=declared) == (200, MEGABYTE * 2 + b"end")


@pytest.mark.parametrize("how", [{"declared": 9}, {"disconnect": True}])
def test_a_form_cut_short_is_not_acted_on(how):
    assert post([b"amount=1"], **how)[0] == 400


def test_a_request_past_64_megabytes_is_refused():
    refusal = (413, b"That is too large to send: the limit is 64 MB.")
    assert post([], declared=64 * 2**20 + 1) == refusal
    assert post([MEGABYTE] * 65) == refusal
