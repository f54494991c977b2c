"""Runs Django on a few threads beside the event loop, with whole bodies going in and out.

Otherwise a slow phone would hold one of the threads, and a form cut short by a lost connection
would be acted on as if it were complete. It also means one hand-over between threads for each
request, where streaming would take several.
"""

from asyncio import LifoQueue, get_running_loop
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any, TypeVar, cast

from a2wsgi.asgi_typing import HTTPScope, Receive, Scope, Send
from a2wsgi.wsgi import build_environ
from a2wsgi.wsgi_typing import Environ

MEGABYTE = 1024 * 1024
LARGEST_FORM = 16 * MEGABYTE
LARGEST_REQUEST = 64 * MEGABYTE
TOO_LARGE = f"That is too large to send: the limit is {LARGEST_REQUEST // MEGABYTE} MB."

T = TypeVar("T")
Headers = list[tuple[bytes, bytes]]


class Bridge:
    """An ASGI app made from Django's WSGI handler."""

    def __init__(self, django: Any, threads: int) -> None:
        self._django = django
        # The last thread to finish takes the next request: its connection is the warmest.
        self._idle: LifoQueue[ThreadPoolExecutor] = LifoQueue()
        for _ in range(threads):
            self._idle.put_nowait(ThreadPoolExecutor(1))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope = cast(HTTPScope, scope)
        if scope["method"] in ("GET", "HEAD"):
            return await self._reply(scope, BytesIO(), send)
        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        if declared > LARGEST_REQUEST:
            return await _refuse(send, 413, TOO_LARGE)
        with SpooledTemporaryFile(MEGABYTE) as body:
            finished = await _read_into(body, receive)
            if body.tell() > LARGEST_REQUEST:
                return await _refuse(send, 413, TOO_LARGE)
            if not finished or body.tell() < declared:
                return await _refuse(send, 400, "The request was cut short. Nothing changed.")
            return await self._reply(scope, body, send)

    async def in_thread(self, work: Callable[..., T], *args: Any) -> T:
        thread = await self._idle.get()
        try:
            return await get_running_loop().run_in_executor(thread, Context().run, work, *args)
        finally:
            self._idle.put_nowait(thread)

    async def _reply(self, scope: HTTPScope, body: IO[bytes], send: Send) -> None:
        with SpooledTemporaryFile(MEGABYTE) as reply:
            status, headers = await self.in_thread(self._answer, scope, body, reply)
            await send({"type": "http.response.start", "status": status, "headers": headers})
            await _send_from(reply, send)

    def _answer(self, scope: HTTPScope, body: IO[bytes], reply: IO[bytes]) -> tuple[int, Headers]:
        environ = _environ(scope, body)
        body.seek(0)
        start: list[tuple[str, Iterable[tuple[str, str]]]] = []
        response = self._django(
            environ, lambda *status_and_headers: start.append(status_and_headers)
        )
        try:
            for chunk in response:
                reply.write(chunk)
        finally:
            response.close()
        [(status, headers)] = start
        return int(status[:3]), [(k.encode(), v.strip().encode("latin1")) for k, v in headers]


def _environ(scope: HTTPScope, body: IO[bytes]) -> Environ:
    # In WSGI, a client's X_Forwarded_For would be joined to the proxy's X-Forwarded-For.
    headers = [header for header in scope["headers"] if b"_" not in header[0]]
    environ = build_environ({**scope, "headers": headers, "query_string": b""}, cast(Any, body))
    # a2wsgi takes only ASCII here, and curl sends what was typed.
    environ["QUERY_STRING"] = scope["query_string"].decode("latin1")
    # Django reads no further than this says, and a chunked request has no such header.
    environ["CONTENT_LENGTH"] = str(body.tell())
    return environ


async def _read_into(body: IO[bytes], receive: Receive) -> bool:
    while body.tell() <= LARGEST_REQUEST:
        event = await receive()
        if event["type"] != "http.request":
            break
        body.write(event.get("body", b""))
        if not event.get("more_body"):
            return True
    return False


async def _send_from(reply: IO[bytes], send: Send) -> None:
    size, more = reply.tell(), True
    reply.seek(0)
    while more:
        chunk = reply.read(MEGABYTE)
        more = reply.tell() < size
        await send({"type": "http.response.body", "body": chunk, "more_body": more})


async def _refuse(send: Send, status: int, message: str) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": message.encode()})
