"""The one address that is served without a Django thread: a campaign's event stream."""

import asyncio
import re
import signal
from collections.abc import Awaitable, Callable
from functools import partial
from types import FrameType
from typing import Any, cast

from a2wsgi.asgi_typing import ASGIApp, HTTPScope, Receive, Scope, Send

from campaigns.live.streams import Audience, Batches, Denied, Listener, Stream, ask_django, events
from campaigns.live.updates import Update

_PATH = re.compile(r"/campaigns/([0-9]{1,18})/live/")
_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),
]


class WithEventStreams:
    """An ASGI app that serves the streams, and leaves every other request to Django."""

    def __init__(self, django: ASGIApp, in_thread: Callable[..., Awaitable[Any]]) -> None:
        self._django = django
        self._batches = Batches(in_thread)
        self._audience = Audience()
        self._listener = Listener(self._audience)
        self._watching_signals = False
        self._stopping = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["method"] == "GET":  # noqa: SIM102
            if match := _PATH.fullmatch(scope["path"]):
                return await self._serve(Stream(int(match[1])), scope, receive, send)
        return await self._django(scope, receive, send)

    async def _serve(self, stream: Stream, scope: HTTPScope, receive: Receive, send: Send) -> None:
        self._stop_with_the_server()
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        # Subscribe before rendering, so that no change made in between is missed.
        self._audience.add(stream)
        watching = asyncio.create_task(_end_on_disconnect(stream, receive))
        try:
            async for event in events(stream, partial(self._ask, stream, scope)):
                await send({"type": "http.response.body", "body": event, "more_body": True})
            await send({"type": "http.response.body", "body": b"", "more_body": False})
        finally:
            watching.cancel()
            self._audience.remove(stream)

    async def _ask(self, stream: Stream, scope: HTTPScope, shown: str) -> Update:
        if self._stopping or not await self._listener.ready():
            raise Denied
        if stream.viewer and (
            update := await self._batches.ask(stream.campaign_id, stream.viewer, shown)
        ):
            return update
        update = await ask_django(self._django, cast(HTTPScope, {**scope, "stream": stream}), shown)
        if stream.user_id is None:
            self._audience.identify(stream, update.user_id)
        return update

    def _stop_with_the_server(self) -> None:
        """Granian waits for open replies before it stops, and tells the app nothing."""
        if self._watching_signals:
            return
        self._watching_signals = True
        loop = asyncio.get_running_loop()

        def stop(number: int, frame: FrameType | None) -> None:
            self._stopping = True
            loop.call_soon_threadsafe(self._listener.stop)

        # Granian's own handlers still run: asyncio wakes them through a file descriptor.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, stop)


async def _end_on_disconnect(stream: Stream, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    stream.end()
