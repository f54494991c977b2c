"""This process's open streams, the LISTEN connection that wakes them, and the events they send."""

import asyncio
import json
import re
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic

import psycopg
from a2wsgi.asgi_typing import ASGIApp, HTTPScope, ReceiveEvent, SendEvent
from django.db import connection

from accounts.sessions import LOGIN_CHANNEL
from campaigns.cache.store import make_room
from campaigns.live.updates import Update, Viewer, updates_for
from campaigns.write.perform import CHANNEL

# When thousands of streams open at once, pages must still find a free thread.
_turns = asyncio.Semaphore(2)
_REASONS = {401: "logged-out", 404: "gone"}
MOST_STREAMS_A_USER = 20
HEARTBEAT_SECONDS = 15
# Access is checked with each update, and this often, since an expiring login sends no notification.
TRUSTED_SECONDS = 300


class Denied(Exception):
    """The stream must end. The reason is for the page; without one, it should try again."""

    def __init__(self, reason: str | None = None) -> None:
        self.reason = reason


async def ask_django(django: ASGIApp, scope: HTTPScope, shown: str) -> Update:
    """Sends the stream's request, with its cookies, to the Django view at the same address."""
    status, body = 500, bytearray()

    async def receive() -> ReceiveEvent:
        return {"type": "http.request", "body": b"", "more_body": False}

    async def send(event: SendEvent) -> None:
        nonlocal status
        if event["type"] == "http.response.start":
            status = event["status"]
        elif event["type"] == "http.response.body":
            body.extend(event.get("body", b""))

    ours = {
        b"accept-encoding": b"",
        b"hx-request": b"true",
        b"live": b"1",
        b"shown": shown.encode(),
    }
    headers = [*(header for header in scope["headers"] if header[0] not in ours), *ours.items()]
    async with _turns:
        await django({**scope, "headers": headers}, receive, send)
    if status != 200:
        raise Denied(_REASONS.get(status))
    return Update(**json.loads(body))


class Batches:
    """The streams that one action wakes are drawn together, in one visit to a Django thread."""

    def __init__(self, in_thread: Callable[..., Awaitable[dict[Viewer, Update]]]) -> None:
        self._in_thread = in_thread
        self._waiting: dict[int, tuple[dict[Viewer, str], asyncio.Task[dict[Viewer, Update]]]] = {}

    async def ask(self, campaign_id: int, viewer: Viewer, shown: str) -> Update | None:
        if campaign_id not in self._waiting:
            self._waiting[campaign_id] = {}, asyncio.create_task(self._draw(campaign_id))
        asking, drawing = self._waiting[campaign_id]
        asking[viewer] = shown
        return (await asyncio.shield(drawing)).get(viewer)

    async def _draw(self, campaign_id: int) -> dict[Viewer, Update]:
        async with _turns:
            asking, _ = self._waiting.pop(campaign_id)
            return await self._in_thread(updates_for, campaign_id, asking)


@dataclass(eq=False)
class Stream:
    campaign_id: int
    user_id: int | None = None
    # The view sets it.
    viewer: Viewer | None = None
    # What its page was drawn from, or None while it is being drawn.
    reads: frozenset[str] | None = None
    stale: bool = True
    heard_public_change: bool = False
    ending: Denied | None = None
    woken: asyncio.Event = field(default_factory=asyncio.Event)

    def wake(self, *, public: bool = False) -> None:
        self.stale = True
        self.heard_public_change |= public
        self.woken.set()

    def begin_drawing(self) -> None:
        self.reads, self.stale, self.heard_public_change = None, False, False

    def end(self, reason: str | None = None) -> None:
        self.ending = Denied(reason)
        self.woken.set()


class Audience:
    def __init__(self) -> None:
        self._by_campaign: dict[int, list[Stream]] = defaultdict(list)
        self._by_user: dict[int, list[Stream]] = defaultdict(list)

    def add(self, stream: Stream) -> None:
        self._by_campaign[stream.campaign_id].append(stream)

    def identify(self, stream: Stream, user_id: int) -> None:
        """Past the limit, the user's oldest stream is closed, as the likeliest to be dead."""
        stream.user_id = user_id
        self._by_user[user_id].append(stream)
        make_room(1)
        for old in self._by_user[user_id][:-MOST_STREAMS_A_USER]:
            old.end("crowded")

    def remove(self, stream: Stream) -> None:
        _drop(self._by_campaign, stream.campaign_id, stream)
        if stream.user_id is not None:
            _drop(self._by_user, stream.user_id, stream)
            make_room(-1)

    def announce(self, campaign: int | None, changed: Iterable[str], secret: bool) -> None:
        """With no campaign, it is the site's own tables that have changed."""
        for campaign_id in self._by_campaign if campaign is None else [campaign]:
            for stream in self._by_campaign.get(campaign_id, ()):
                if stream.reads is None or not stream.reads.isdisjoint(changed):
                    stream.wake(public=not secret)

    def wake_user(self, user_id: int) -> None:
        for stream in self._by_user.get(user_id, ()):
            stream.wake()

    def dismiss(self) -> None:
        """Each page connects again by itself, and catches up."""
        for streams in self._by_campaign.values():
            for stream in streams:
                stream.end()


def _drop(index: dict[int, list[Stream]], key: int, stream: Stream) -> None:
    index[key].remove(stream)
    if not index[key]:
        del index[key]


class Listener:
    """Connects when a stream needs it. If it is cut off, so are the streams, and the first to
    come back connects it again: no page can believe that it is live when it is not."""

    def __init__(self, audience: Audience) -> None:
        self._audience = audience
        self._task: asyncio.Task[None] | None = None
        self._listening: asyncio.Future[bool]

    async def ready(self) -> bool:
        if self._task is None or self._task.done():
            self._listening = asyncio.get_running_loop().create_future()
            self._task = asyncio.create_task(self._run())
        return await asyncio.shield(self._listening)

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def _run(self) -> None:
        try:
            # Requests report a missing database already.
            with suppress(psycopg.OperationalError):
                await self._listen()
        finally:
            if not self._listening.done():
                self._listening.set_result(False)
            self._audience.dismiss()

    async def _listen(self) -> None:
        params = connection.get_connection_params() | {"cursor_factory": None, "autocommit": True}
        async with await psycopg.AsyncConnection.connect(**params) as database:
            await database.execute(f"LISTEN {CHANNEL}; LISTEN {LOGIN_CHANNEL}")
            self._listening.set_result(True)
            async for news in database.notifies():
                if news.channel == CHANNEL:
                    self._audience.announce(**json.loads(news.payload))
                else:
                    self._audience.wake_user(int(news.payload))


Ask = Callable[[str], Awaitable[Update]]


async def events(stream: Stream, ask: Ask) -> AsyncIterator[bytes]:
    try:
        async for event in _updates(stream, ask):
            yield event
    except Denied as denied:
        if denied.reason:
            yield f"event: closed\ndata: {denied.reason}\n\n".encode()


async def _updates(stream: Stream, ask: Ask) -> AsyncIterator[bytes]:
    shown, asked_at, beat_at = "", 0.0, 0.0
    while True:
        stream.woken.clear()
        if stream.ending:
            raise stream.ending
        if stream.stale or monotonic() - asked_at > TRUSTED_SECONDS:
            # A page may have got ahead through its own request, and must hear if that was undone.
            # A secret action must not trigger a heartbeat, or the timing would give it away.
            beat_at = 0.0 if stream.heard_public_change else beat_at
            stream.begin_drawing()
            update, asked_at = await ask(shown), monotonic()
            stream.reads = frozenset(update.reads)
            if shown and update.html and update.shown != shown:
                yield _event(shown, update.shown, update.html)
                beat_at = monotonic() + HEARTBEAT_SECONDS
            shown = update.shown
        if monotonic() >= beat_at:
            yield _event(shown, shown)
            beat_at = monotonic() + HEARTBEAT_SECONDS
        with suppress(TimeoutError):
            async with asyncio.timeout(beat_at - monotonic()):
                await stream.woken.wait()


def _event(old: str, new: str, html: str = "") -> bytes:
    body = "data: " + re.sub(r"\r\n?|\n", "\ndata: ", html) if html else "event: beat"
    return f"id: {old.partition(' ')[0]}>{new.partition(' ')[0]}\n{body}\n\n".encode()
