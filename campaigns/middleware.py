from collections.abc import Mapping
from typing import Any, cast

from django.utils.deprecation import MiddlewareMixin

from accounts.sessions import SessionStore
from campaigns.pages import Request
from campaigns.scope import scopes_for


class ScopeMiddleware(MiddlewareMixin):
    """Inside a campaign, reads the session, its user and their scope in one query."""

    def process_view(
        self, request: Request, view: Any, args: Any, route: Mapping[str, Any]
    ) -> None:
        session = cast(SessionStore, request.session)
        if "campaign_id" in route and session.session_key:
            for _, row, scope in scopes_for([session], route["campaign_id"]):
                session.row, request.scope = row, scope
