"""Requests reach Django only once their bodies have arrived whole.

Otherwise a slow phone would hold one of the few threads, and a form cut short by a lost
connection would be acted on as if it were complete.
"""

from tempfile import SpooledTemporaryFile
from typing import IO

from a2wsgi.asgi_typing import ASGIApp, Receive, ReceiveEvent, Scope, Send

MEGABYTE = 1024 * 1024
LARGEST_FORM = 16 * MEGABYTE
LARGEST_REQUEST = 64 * MEGABYTE
TOO_LARGE = f"That is too large to send: the limit is {LARGEST_REQUEST // MEGABYTE} MB."


def with_whole_body(app: ASGIApp) -> ASGIApp:
    async def buffered(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] in ("GET", "HEAD"):
            return await app(scope, _nothing, send)
        headers = [(name, value) for name, value in scope["headers"] if name != b"content-length"]
        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        if declared > LARGEST_REQUEST:
            return await _refuse(send, 413, TOO_LARGE)
        with SpooledTemporaryFile(MEGABYTE) as body:
            finished = await _read_into(body, receive)
            if body.tell() > LARGEST_REQUEST:
                return await _refuse(send, 413, TOO_LARGE)
            if not finished or body.tell() < declared:
                return await _refuse(send, 400, "The request was cut short. Nothing changed.")
            # Django reads no further than this header says, and a chunked request has none.
            scope["headers"] = [*headers, (b"content-length", b"%d" % body.tell())]
            return await app(scope, _replay(body), send)

    return buffered


async def _read_into(body: IO[bytes], receive: Receive) -> bool:
    while body.tell() <= LARGEST_REQUEST:
        event = await receive()
        if event["type"] != "http.request":
            break
        body.write(event.get("body", b""))
        if not event.get("more_body"):
            return True
    return False


def _replay(body: IO[bytes]) -> Receive:
    size = body.tell()
    body.seek(0)

    async def receive() -> ReceiveEvent:
        chunk = body.read(MEGABYTE)
        return {"type": "http.request", "body": chunk, "more_body": body.tell() < size}

    return receive


async def _nothing() -> ReceiveEvent:
    return {"type": "http.request", "body": b"", "more_body": False}


async def _refuse(send: Send, status: int, message: str) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": message.encode()})
