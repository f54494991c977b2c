"""Drawing a page and its panels through the HTML cache."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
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


@dataclass(frozen=True, eq=False)
class _Part:
    """Fills a gap like a panel, but was drawn with whatever is around it."""

    drawn: Cached


def leave_gap(scope: CampaignScope, panel: Drawable, subjects: Sequence[Hashable]) -> Markup:
    """A placeholder for a cached panel. It is an HTML comment, so users' text cannot fake one."""
    ids = [RowId(type(s), s.id) if isinstance(s, CampaignRow) else s for s in subjects]
    return _placeholder(scope, Gap(panel, tuple(ids)))


def set_apart(scope: CampaignScope, caller: Callable[[], str]) -> Markup:
    """A template's `{% call apart() %}`. Its body, one element with an id, is sent by itself."""
    return _placeholder(scope, _Part(_entry(scope, caller().strip(), set())))


def _placeholder(scope: CampaignScope, filling: Gap | _Part) -> Markup:
    scope.gaps.append(filling)
    return Markup(f"<!--panel {len(scope.gaps) - 1}-->")


def draw_page(scope: CampaignScope, key: Hashable | None, draw: Callable[[], str]) -> Fragment:
    """With no key, the page's own HTML is drawn afresh, though its panels may be cached."""
    return _Drawing(scope).page(key, draw)


class _Filled(NamedTuple):
    """A page or a panel with all of the panels inside it, and everything that they read."""

    fragment: Fragment
    reads: set[str]
    panels: Mapping[Gap, "_Filled"]


def _entry(scope: CampaignScope, html: str, reads: set[str]) -> Cached:
    pieces = _GAP.split(html)
    outline, gaps = Outline.of(pieces[::2]), [scope.gaps[int(n)] for n in pieces[1::2]]
    value = (outline, gaps) if gaps else _Filled(Fragment(outline), reads, {})
    size = len(html) + sum(gap.drawn.size for gap in gaps if isinstance(gap, _Part))
    return Cached(value, reads, size)


class _Drawing:
    def __init__(self, scope: CampaignScope) -> None:
        self._scope, self._campaign = scope, scope.campaign
        # What a transaction has read may yet be rolled back.
        self._may_cache = not connection.in_atomic_block
        # Everyone with one party and role shares a panel, unless it has asked who is looking.
        self._role = (scope.party_id, scope.is_referee, scope.is_preview)
        self._own_keys = keys_read(Campaign, {"id": scope.campaign.id})
        self._person = (*self._role, scope.member_id)

    def page(self, key: Hashable | None, draw: Callable[[], str]) -> Fragment:
        page = self._whole(key, draw) if key else self._filled(self._drawn(None, draw), {}, set())
        note(page.reads)
        return page.fragment

    def _whole(self, key: Hashable, draw: Callable[[], str]) -> _Filled:
        whole = (key, "with its panels")
        if current := self._cached(whole):
            return cast(_Filled, current.value)
        peek = partial(html_cache.peek, self._campaign)
        last = peek((whole, self._person)) or peek((whole, self._role))
        changes = last.changes(self._campaign) if last and self._may_cache else None
        before = last.value.panels if last and changes is not None else {}
        with recording():  # Spares each panel from starting to watch the queries.
            own = self._cached(key) or self._drawn(key, draw)
            page = self._filled(own, before, changes or set())
        self._store(whole, Cached(page, page.reads, sum(map(len, page.fragment.parts))))
        return page

    def _filled(self, entry: Cached, before: Mapping[Gap, _Filled], changes: set[str]) -> _Filled:
        """Its panels are taken from `before`, but for those that have read any of the `changes`."""
        if isinstance(entry.value, _Filled):
            return entry.value
        outline, gaps = entry.value
        panels = {gap: before[gap] for gap in gaps if gap in before}
        found = {
            gap: gap.drawn if isinstance(gap, _Part) else self._cached(gap)
            for gap in gaps
            if gap not in panels or not changes.isdisjoint(panels[gap].reads)
        }
        self._preload([gap for gap, cached in found.items() if not cached])
        for gap, cached in found.items():
            drawn = cached or self._drawn(gap, partial(gap.draw, self._scope))
            panels[gap] = self._filled(drawn, panels[gap].panels if gap in panels else {}, changes)
        reads = set(entry.reads).union(*[panel.reads for panel in panels.values()])
        return _Filled(Fragment(outline, [panels[gap].fragment for gap in gaps]), reads, panels)

    def _preload(self, stale: Iterable[Gap]) -> None:
        subjects = defaultdict(list)
        for gap in stale:
            if gap.panel.preload:
                subjects[gap.panel.preload].append(gap.subjects[0])
        for preload, firsts in subjects.items():
            ids = [each for each in firsts if isinstance(each, RowId)]
            if ids[1:]:
                with unrecorded():
                    rows = self._scope.rows(ids[0].model, id=tuple(each.id for each in ids))
                    preload(self._scope, rows)

    def _drawn(self, key: Hashable | None, draw: Callable[[], str]) -> Cached:
        with recording() as reads:
            reads.update(self._own_keys)
            html = draw()
        entry = _entry(self._scope, html, reads)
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
