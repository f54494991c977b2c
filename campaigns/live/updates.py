"""Drawing what an event stream should send next."""

from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from typing import cast

from django.core.exceptions import PermissionDenied
from django.db import close_old_connections
from django.http import Http404

from accounts.sessions import SessionStore
from campaigns.cache.reads import note, recording
from campaigns.cache.versions import keys_read
from campaigns.models import Campaign, Membership
from campaigns.pages import Request
from campaigns.scope import CampaignScope, scopes_for
from web.pages import PageResponse
from web.replies import get_page


@dataclass(frozen=True)
class Update:
    user_id: int
    # The page's `Shown` header once it has swapped in this HTML.
    shown: str
    html: str
    # The keys of what the page was drawn from: see `campaigns.cache.versions`.
    reads: list[str]


@dataclass(frozen=True, eq=False)
class Viewer:
    """A stream's request, which has passed Django's checks, and the page that it follows."""

    request: Request
    # Empty for no page, and None for one that is not the campaign's.
    address: str | None

    def update(self, scope: CampaignScope, shown: str) -> Update:
        request = copy(self.request)
        request.scope, request.META["HTTP_SHOWN"] = scope, shown
        html, shown = "", "" if self.address == "" else "gone"
        with recording() as reads, suppress(Http404, PermissionDenied):
            note(keys_read(Campaign, {"id": scope.campaign.id}) + keys_read(Membership, {}))
            page = get_page(request, self.address) if self.address else None
            if isinstance(page, PageResponse):
                html, shown = page.text, page.shown
        return Update(request.user.pk, shown, html, list(reads))


def updates_for(campaign_id: int, shown: Mapping[Viewer, str]) -> dict[Viewer, Update]:
    """Checks every login and membership in one query, and draws each viewer's page.

    Whoever is left out must ask through Django again, which refuses them or reports the error.
    """
    updates = {}
    with suppress(Exception):
        close_old_connections()
        viewers = {cast(SessionStore, viewer.request.session): viewer for viewer in shown}
        for session, row, scope in scopes_for([*viewers], campaign_id):
            if row == session.row:
                updates[viewers[session]] = viewers[session].update(scope, shown[viewers[session]])
    return updates
