"""Panels are the parts of a page. Other features add panels to slots, and tabs to tab bars."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter, itemgetter
from typing import Any

from markupsafe import Markup

from campaigns.cache.html import leave_gap, set_apart
from campaigns.scope import CampaignScope
from web.pages import render_template

Context = Mapping[str, Any]
PanelContext = Callable[..., Context | None]


@dataclass(frozen=True, eq=False)
class Panel:
    """A template, and a function that gives its context, or None to show nothing.

    Call it with a scope and its subjects for its HTML. A `cached` panel is one element with an id,
    and its subjects are rows or plain values. It is redrawn, and sent to browsers, by itself.
    """

    template: str
    context: PanelContext
    cached: bool = False
    # Loads what several of them need at once. It is given the first subject of each.
    preload: Callable[[CampaignScope, Sequence[Any]], None] | None = None

    def __call__(self, scope: CampaignScope, *subjects: Any) -> Markup:
        return leave_gap(scope, self, subjects) if self.cached else self.draw(scope, *subjects)

    def draw(self, scope: CampaignScope, *subjects: Any) -> Markup:
        context = self.context(scope, *subjects)
        return Markup() if context is None else piece(scope, self.template, context)


def panel(template: str, **options: Any) -> Callable[[PanelContext], Panel]:
    return partial(Panel, template, **options)


@dataclass(frozen=True)
class Tab:
    order: int
    label: str
    url_name: str
    icon: str
    # Takes the scope, and for a character's tab the character too.
    shown: Callable[..., bool] = lambda *subjects: True


SLOTS: dict[str, list[tuple[int, Panel]]] = defaultdict(list)
TABS: dict[str, list[Tab]] = defaultdict(list)


def add_panels(panels: Mapping[str, Mapping[int, Panel]]) -> None:
    """Takes each slot's panels by their order, which places them among those of other apps."""
    for slot, by_order in panels.items():
        SLOTS[slot] = sorted([*SLOTS[slot], *by_order.items()], key=itemgetter(0))


def add_tabs(tabs: Mapping[str, Sequence[Tab]]) -> None:
    for strip, added in tabs.items():
        TABS[strip] = sorted([*TABS[strip], *added], key=attrgetter("order"))


def for_referees(scope: CampaignScope, *subjects: object) -> bool:
    return scope.is_referee


def piece(scope: CampaignScope, template: str, context: Context) -> Markup:
    return Markup(render_template(template, {**campaign_context(scope), **context}))


def campaign_context(scope: CampaignScope) -> Context:
    """What every template inside a campaign gets."""
    return {
        "scope": scope,
        "campaign": scope.campaign,
        "referee": scope.is_referee,
        "slot": partial(fill, scope),
        "cached_slot": partial(cached_slot, scope),
        "apart": partial(set_apart, scope),
    }


def fill(scope: CampaignScope, slot: str, *subjects: object) -> Markup:
    return Markup("".join([panel(scope, *subjects) for _, panel in SLOTS[slot]]))


@panel("campaigns/slot.html", cached=True)
def cached_slot(scope: CampaignScope, slot: str) -> Context:
    return {"name": slot, "html": fill(scope, slot)}
