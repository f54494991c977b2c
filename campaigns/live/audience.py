"""The streams that this process has open, and the news that each has yet to send."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from campaigns.live.permit import Denied
from campaigns.topics import MEMBERS

MOST_STREAMS_A_USER = 20


@dataclass(eq=False)
class Stream:
    """However much happens, a slow reader costs one number for each topic."""

    campaign_id: int
    user_id: int | None = None
    moved: dict[str, int] = field(default_factory=dict)
    in_doubt: bool = True  # Django must be asked before anything more is sent.
    ending: Denied | None = None
    woken: asyncio.Event = field(default_factory=asyncio.Event)

    def doubt(self) -> None:
        self.in_doubt = True
        self.woken.set()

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
        """Past the limit the oldest gives way, since it is the likeliest to be dead."""
        stream.user_id = user_id
        self._by_user[user_id].append(stream)
        for old in self._by_user[user_id][:-MOST_STREAMS_A_USER]:
            old.end("crowded")

    def remove(self, stream: Stream) -> None:
        _drop(self._by_campaign, stream.campaign_id, stream)
        if stream.user_id is not None:
            _drop(self._by_user, stream.user_id, stream)

    def announce(self, campaign: int, revision: int, topics: Iterable[str]) -> None:
        moved = dict.fromkeys(topics, revision)
        for stream in self._by_campaign.get(campaign, ()):
            stream.moved.update(moved)
            stream.in_doubt |= MEMBERS in moved
            stream.woken.set()

    def doubt_user(self, user_id: int) -> None:
        for stream in self._by_user.get(user_id, ()):
            stream.doubt()

    def dismiss(self) -> None:
        """Each page connects again by itself, and catches up."""
        for streams in self._by_campaign.values():
            for stream in streams:
                stream.end()


def _drop(index: dict[int, list[Stream]], key: int, stream: Stream) -> None:
    index[key].remove(stream)
    if not index[key]:
        del index[key]
