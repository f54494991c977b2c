"""The server-sent events of one stream.

moved   {topic: revision}: first all since the page's revision, and then each change
beat    nothing has happened, and the stream is alive
rewound the page is ahead of the campaign, which has been restored from a backup
closed  "gone", "logged-out" or "crowded": connecting again would not help
"""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from time import monotonic

from campaigns.live.audience import Stream
from campaigns.live.permit import Denied, Permit, audible

HEARTBEAT_SECONDS = 15
# A login can run out with nobody to announce it.
TRUSTED_SECONDS = 300


async def events(
    stream: Stream, since: int, ask: Callable[[], Awaitable[Permit]]
) -> AsyncIterator[bytes]:
    try:
        permit = await _renewed(stream, ask)
        if since > permit.revision:
            since = permit.revision
            yield _event("rewound", since)
        async for event in _news(stream, since, permit, ask):
            yield event
    except Denied as denied:
        if denied.reason:
            yield _event("closed", denied.reason)


async def _news(
    stream: Stream, since: int, permit: Permit, ask: Callable[[], Awaitable[Permit]]
) -> AsyncIterator[bytes]:
    asked_at, sent_at = monotonic(), None
    while True:
        stream.woken.clear()
        if stream.ending:
            raise stream.ending
        if stream.in_doubt or monotonic() - asked_at > TRUSTED_SECONDS:
            permit, asked_at = await _renewed(stream, ask), monotonic()
            continue
        heard = audible(stream.moved, referee=permit.referee)
        moved = {topic: at for topic, at in heard.items() if at > since}
        stream.moved.clear()
        # Secret news must not bring a beat forward, or its timing would give it away.
        if moved or sent_at is None or monotonic() - sent_at >= HEARTBEAT_SECONDS:
            yield _event("moved" if moved or sent_at is None else "beat", moved)
            since, sent_at = max([since, *moved.values()]), monotonic()
        with suppress(TimeoutError):
            async with asyncio.timeout(sent_at + HEARTBEAT_SECONDS - monotonic()):
                await stream.woken.wait()


async def _renewed(stream: Stream, ask: Callable[[], Awaitable[Permit]]) -> Permit:
    stream.in_doubt = False
    permit = await ask()
    for topic, revision in permit.stamps.items():
        stream.moved[topic] = max(revision, stream.moved.get(topic, 0))
    return permit


def _event(name: str, data: object) -> bytes:
    return f"event: {name}\ndata: {json.dumps(data)}\n\n".encode()
