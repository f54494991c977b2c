"""What a stream may hear. Only Django decides that, through the same checks as any page."""

import asyncio
import json
from collections.abc import Mapping
from dataclasses import dataclass

from a2wsgi.asgi_typing import ASGIApp, HTTPScope, ReceiveEvent, SendEvent

from campaigns import topics
from campaigns.seat import Seat

# When thousands of streams open at once, pages must still find a free thread.
_turns = asyncio.Semaphore(2)
_REASONS = {302: "logged-out", 404: "gone"}


@dataclass(frozen=True)
class Permit:
    user_id: int
    referee: bool
    revision: int
    stamps: dict[str, int]


class Denied(Exception):
    """The stream must end. The reason is for the page; without one, it should try again."""

    def __init__(self, reason: str | None = None) -> None:
        self.reason = reason


def audible(stamps: Mapping[str, int], *, referee: bool) -> dict[str, int]:
    return {t: at for t, at in stamps.items() if referee or not t.startswith(topics.REFEREE)}


def permit_for(user_id: int, seat: Seat) -> Permit:
    campaign, referee = seat.campaign, seat.is_referee
    return Permit(user_id, referee, campaign.revision, audible(campaign.stamps, referee=referee))


async def ask_django(django: ASGIApp, scope: HTTPScope) -> Permit:
    """Puts the stream's own request, cookies and all, to the view at the same address."""
    status, body = 500, bytearray()

    async def receive() -> ReceiveEvent:
        return {"type": "http.request", "body": b"", "more_body": False}

    async def send(event: SendEvent) -> None:
        nonlocal status
        if event["type"] == "http.response.start":
            status = event["status"]
        elif event["type"] == "http.response.body":
            body.extend(event.get("body", b""))

    plain = scope.copy()
    plain["headers"] = [header for header in scope["headers"] if header[0] != b"accept-encoding"]
    async with _turns:
        await django(plain, receive, send)
    if status != 200:
        raise Denied(_REASONS.get(status))
    return Permit(**json.loads(body))
