"""One open page, which does what static/js/live.js does."""

import asyncio
import json
import re
import zlib
from collections.abc import Mapping
from dataclasses import replace
from fnmatch import fnmatchcase
from time import monotonic

from benchmarks.load.http import Line
from benchmarks.stage import form_post
from benchmarks.wire import Request

_GZIP = {"Accept-Encoding": "gzip"}
_SHOWN = re.compile(rb'data-revision="(\d+)" data-live="([^"]*)"')
_ENOUGH_OF_A_PAGE = 600


class Screen:
    def __init__(self, port: int, cookie: str, campaign: str, page: str) -> None:
        self._cookie, self._campaign, self.page = cookie, campaign, page
        self._pages, self._stream = Line(port), Line(port)
        self._turn = asyncio.Lock()
        self._packed = b""
        self._revision = 0
        self.listening = asyncio.Event()
        # When each revision came to be shown.
        self.shown: list[tuple[int, float]] = []
        self.unaffected_by: set[int] = set()
        self._topics: list[str] = []

    @property
    def html(self) -> str:
        return zlib.decompress(self._packed, wbits=31).decode()

    async def follow(self) -> None:
        """Shows the page, and keeps it up to date until cancelled."""
        try:
            await self._catch_up(1)
            address = f"{self._campaign}live/?since={self._revision}"
            async for event in self._stream.parts(
                Request("GET", address, {"Cookie": self._cookie})
            ):
                self.listening.set()
                if event.startswith(b"event: moved"):
                    moved = json.loads(event.partition(b"data: ")[2])
                    if followed := [at for topic, at in moved.items() if self._follows(topic)]:
                        await self._catch_up(max(followed))
                    else:
                        self.unaffected_by.update(moved.values())
            raise ConnectionError("stream closed")
        finally:
            self.listening.set()
            self._pages.close()
            self._stream.close()

    async def submit(self, address: str, values: Mapping[str, object]) -> int:
        """Gives the revision that the reply shows."""
        async with self._turn:
            await self._show(form_post(address, values, self._cookie, self.page))
            return self._revision

    def _follows(self, topic: str) -> bool:
        return any(fnmatchcase(topic, listed) for listed in self._topics)

    async def _catch_up(self, revision: int) -> None:
        async with self._turn:
            if revision > self._revision:
                headers = {"Cookie": self._cookie, "HX-Request": "true"}
                await self._show(Request("GET", self.page, headers))

    async def _show(self, request: Request) -> None:
        self._packed = await self._pages.fetch(replace(request, headers=request.headers | _GZIP))
        start = zlib.decompressobj(wbits=31).decompress(self._packed, _ENOUGH_OF_A_PAGE)
        revision, topics = _SHOWN.search(start).groups()
        self._topics = ["campaign", "members", "attention", *topics.decode().split()]
        self._revision = int(revision)
        self.shown.append((self._revision, monotonic()))
