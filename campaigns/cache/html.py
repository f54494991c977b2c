"""Drawing a page and its panels through the HTML cache."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple, Protocol, cast

from django.db import connection
from markupsafe import Markup

from campaigns.cache.reads import note, recording, unrecorded
from campaigns.cache.store import Cached, html_cache
from campaigns.cache.versions import keys_read
from campaigns.models import Campaign, CampaignRow
from campaigns.scope import WHO_IS_LOOKING, CampaignScope
from web.fragments import Fragment, Outline

_GAP = re.compile(r"<!--panel (\d+)-->")


class Drawable(Protocol):
    @property
    def preload(self) -> Callable[[CampaignScope, Sequence[Any]], None] | None: ...

    def draw(self, scope: CampaignScope, *subjects: Any) -> str: ...


class RowId(NamedTuple):
    model: type[CampaignRow]
    id: int


class Gap(NamedTuple):
    """A panel and its subjects, holding no row, so that it can be drawn for a later request."""

    panel: Drawable
    subjects: tuple[Hashable, ...]

    def draw(self, scope: CampaignScope) -> str:
        rows = [scope.get(*each) if isinstance(each, RowId) else each for each in self.subjects]
        return self.panel.draw(scope, *rows)


def leave_gap(scope: CampaignScope, panel: Drawable, subjects: Sequence[Hashable]) -> Markup:
    """A placeholder for a cached panel. It is an HTML comment, so users' text cannot fake one."""
    ids = [RowId(type(s), s.id) if isinstance(s, CampaignRow) else s for s in subjects]
    scope.gaps.append(Gap(panel, tuple(ids)))
    return Markup(f"<!--panel {len(scope.gaps) - 1}-->")


def draw_page(scope: CampaignScope, key: Hashable | None, draw: Callable[[], str]) -> Fragment:
    """With no key, the page's own HTML is drawn afresh, though its panels may be cached."""
    return _Drawing(scope).page(key, draw)


class _Drawing:
    def __init__(self, scope: CampaignScope) -> None:
        self._scope, self._campaign = scope, scope.campaign
        # What a transaction has read may yet be rolled back.
        self._may_cache = not connection.in_atomic_block
        # Everyone with one party and role shares a panel, unless it has asked who is looking.
        self._role = (scope.party_id, scope.is_referee, scope.is_preview)
        self._person = (*self._role, scope.member_id)

    def page(self, key: Hashable | None, draw: Callable[[], str]) -> Fragment:
        if key is None:
            return self._filled(self._drawn(None, draw))
        whole = self._cached((key, "with its panels"))
        if whole is None:
            with recording() as reads:
                page = self._filled(self._cached(key) or self._drawn(key, draw))
            whole = Cached(page, reads, sum(map(len, page.parts)))
            self._store((key, "with its panels"), whole)
        note(whole.reads)
        return cast(Fragment, whole.value)

    def _filled(self, entry: Cached) -> Fragment:
        note(entry.reads)
        if isinstance(entry.value, Fragment):
            return entry.value
        outline, gaps = entry.value
        found = list(map(self._cached, gaps))
        if None in found:
            stale = dict.fromkeys(gap for gap, was in zip(gaps, found, strict=True) if not was)
            self._preload(stale)
            drawn = {gap: self._drawn(gap, partial(gap.draw, self._scope)) for gap in stale}
            found = [was or drawn[gap] for gap, was in zip(gaps, found, strict=True)]
        return Fragment(outline, list(map(self._filled, filter(None, found))))

    def _preload(self, stale: Iterable[Gap]) -> None:
        subjects = defaultdict(list)
        for gap in stale:
            if gap.panel.preload:
                subjects[gap.panel.preload].append(gap.subjects[0])
        for preload, firsts in subjects.items():
            ids = [each for each in firsts if isinstance(each, RowId)]
            if ids[1:]:
                rows = unrecorded(self._scope.rows, ids[0].model, id=tuple(e.id for e in ids))
                unrecorded(preload, self._scope, rows)

    def _drawn(self, key: Hashable | None, draw: Callable[[], str]) -> Cached:
        with recording() as reads:
            reads.update(keys_read(Campaign, {"id": self._campaign.id}))
            html = draw()
        pieces = _GAP.split(html)
        outline, gaps = Outline.of(pieces[::2]), [self._scope.gaps[int(n)] for n in pieces[1::2]]
        entry = Cached((outline, gaps) if gaps else Fragment(outline), reads, len(html))
        if key:
            self._store(key, entry)
        return entry

    def _cached(self, key: Hashable) -> Cached | None:
        if not self._may_cache:
            return None
        get, campaign = html_cache.get, self._campaign
        return get(campaign, (key, self._role)) or get(campaign, (key, self._person))

    def _store(self, key: Hashable, entry: Cached) -> None:
        if self._may_cache:
            audience = self._person if WHO_IS_LOOKING in entry.reads else self._role
            html_cache.set(self._campaign, (key, audience), entry)
