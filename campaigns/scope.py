"""Reading one campaign as one member. Every read of a campaign's rows goes through a scope."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Any, TypeVar

from django.db import connection
from django.db.models import QuerySet
from django.http import Http404

from accounts.sessions import LOGIN_COLUMNS, LOGIN_WIDTH, LOGINS, SessionStore
from campaigns.cache.reads import note, unrecorded
from campaigns.cache.store import read_rows
from campaigns.cache.versions import keys_read
from campaigns.models import Campaign, CampaignRow, Membership, Party, Recorded
from database import sql
from database.sql import run_prepared
from rules.engine.house_rules import HouseRules
from rules.engine.refusal import Refusal

R = TypeVar("R", bound=CampaignRow)
_BY_ID = attrgetter("id")
Filter = Mapping[str, Any]

# Recorded when a panel reads `scope.member`, so that it is cached for each member separately.
WHO_IS_LOOKING = "campaigns_membership.own"


class Missing(Refusal):
    """No such row in this campaign: 404 on a page, and a message after an action."""


class Forbidden(Refusal):
    """Not this member's to see or do."""


class CampaignScope:
    """Reads a campaign's rows for one request. Each row is loaded once, as one object."""

    # Whether this is a Referee looking as the member.
    is_preview = False

    def __init__(
        self, campaign: Campaign, member: Membership, parties: Sequence[Party] = ()
    ) -> None:
        self.campaign = campaign
        self._member = member
        self.member_id = member.pk
        # Where `campaigns.cache.html` will put the panels of the page being drawn.
        self.gaps: list[Any] = []
        self._held: dict[type, dict[int, Any]] = defaultdict(dict)
        self._loaded: dict[type, list[Filter]] = defaultdict(list)
        # What `rows` has given, and the keys that it read. A write empties it.
        self._answers: dict[Hashable, tuple[list[Any], list[str]]] = {}
        if member.pk is not None:
            self._held[Membership][member.pk] = member
        if parties:
            self.hold(parties)
            self._loaded[Party].append({"merged_into_id": None})

    @property
    def member(self) -> Membership:
        note([WHO_IS_LOOKING, "campaigns_membership"])
        return self._member

    @member.setter
    def member(self, member: Membership) -> None:
        self._member = member

    @property
    def is_referee(self) -> bool:
        return self._member.is_referee

    @property
    def is_member(self) -> bool:
        member = self.member
        return member.pk is not None and member.active and self.campaign.deleted_at is None

    @property
    def parties(self) -> list[Party]:
        """Oldest first, without those that have merged into another."""
        return self.rows(Party, merged_into_id=None)

    @cached_property
    def party_id(self) -> int:
        """A request or an action sets it: see `campaigns.parties.choice`."""
        return self.parties[0].id

    @property
    def party(self) -> Party:
        """The one that this page or action is about."""
        return self.get(Party, self.party_id)

    def party_now(self, party_id: int) -> Party:
        """That party, or the one that it has merged into. For one that is gone, the scope's own."""
        party = self.find(Party, party_id) or self.party
        return self.party_now(party.merged_into_id) if party.merged_into_id else party

    @property
    def house_rules(self) -> HouseRules:
        return self.campaign.house_rules

    def require_referee(self) -> None:
        if not self.is_referee:
            raise Forbidden("Only the Referee can do that.")

    def find(self, model: type[R], pk: int | None) -> R | None:
        if pk is None:
            return None
        note(_keys(model, ("id", pk)))
        if pk not in self._held[model]:
            self.rows(model, id=pk)
        return self._held[model].get(pk)

    def get(self, model: type[R], pk: int) -> R:
        row = self.find(model, pk)
        if row is None:
            raise Missing(f"That {model._meta.verbose_name} is no longer there.")
        return row

    def rows(self, model: type[R], **equal: Any) -> list[R]:
        """This campaign's rows with these values, oldest first: `rows(Item, owner_id=7)`.

        A tuple matches any of its items. Nothing is queried that an earlier call has covered.
        """
        question = (model, *equal.items())
        if question not in self._answers:
            self._answers[question] = self._matching(model, equal), _keys(*question)
        rows, reads = self._answers[question]
        note(reads)
        return [*rows]

    def _matching(self, model: type[R], equal: Filter) -> list[R]:
        loaded = self._loaded[model]
        if equal not in loaded:
            if not self._has_all(model, equal):
                self.hold(read_rows(self.campaign, model, equal, cached=self._may_cache(model)))
            loaded.append(equal)
        found: Iterable[R] = self._held[model].values()
        for attname, wanted in equal.items():
            options = wanted if isinstance(wanted, tuple) else (wanted,)
            found = [row for row in found if row.__dict__[attname] in options] if found else ()
        return sorted(found, key=_BY_ID)

    def _has_all(self, model: type[R], equal: Filter) -> bool:
        if "id" in equal and self._held[model].keys() >= set(_options(equal["id"])):
            return True
        loaded = self._loaded[model]
        return () in equal.values() or {} in loaded or any(_covers(was, equal) for was in loaded)

    def preload(self, model: type[R], **equal: Any) -> None:
        """Load these rows in one query, for a panel that will depend on only some of them."""
        if equal not in self._loaded[model]:
            with unrecorded():
                self.rows(model, **equal)

    def last(self, model: type[R], by: str, **equal: Any) -> R | None:
        """Of the rows with these values, the one with the highest value in the field `by`."""
        note(keys_read(model, equal))
        found = read_rows(self.campaign, model, equal, cached=self._may_cache(model), last_by=by)
        return next(iter(self.hold(found)), None)

    def query(self, model: type[R]) -> QuerySet[R]:
        """For what `rows` cannot ask. Pass the rows found to `hold`."""
        return model._default_manager.filter(campaign_id=self.campaign.id)

    def hold(self, rows: Iterable[R]) -> list[R]:
        """The scope's own objects for rows that a query of the caller's has found."""
        held, here = self._held, self.campaign.id
        return [held[type(row)].setdefault(row.id, row) for row in rows if row.campaign_id == here]

    def holds(self, row: Recorded) -> bool:
        """False for a copy, such as one that a preview has changed."""
        return self._held[type(row)].get(row.id) is row

    def _may_cache(self, model: type[CampaignRow]) -> bool:
        """Only what has been committed is ever cached."""
        return not connection.in_atomic_block


@lru_cache(maxsize=4096)
def _keys(model: type[CampaignRow], *equal: tuple[str, Any]) -> list[str]:
    return keys_read(model, dict(equal))


def _options(wanted: Any) -> tuple[Any, ...]:
    return wanted if isinstance(wanted, tuple) else (wanted,)


def _covers(earlier: Filter, asked: Filter) -> bool:
    return all(
        attname in asked and set(_options(asked[attname])) <= set(_options(wanted))
        for attname, wanted in earlier.items()
    )


_MEMBERS, _CAMPAIGNS, _PARTIES = sql.table(Membership), sql.table(Campaign), sql.table(Party)
# A statement that selects these and joins these gives a row for each party.
SCOPE_COLUMNS = f"{_CAMPAIGNS.columns}, {_MEMBERS.columns}, {_PARTIES.columns}"
WITH_PARTIES = f"""JOIN {_PARTIES.name}
    ON {_PARTIES.name}.campaign_id = {_CAMPAIGNS.name}.id AND merged_into_id IS NULL"""
_MEMBERS_OWN = f"""JOIN {_CAMPAIGNS.name} ON {_CAMPAIGNS.name}.id = campaign_id {WITH_PARTIES}
    WHERE {_CAMPAIGNS.name}.id = %s AND active AND deleted_at IS NULL"""
_SCOPE = f"SELECT {SCOPE_COLUMNS} FROM {_MEMBERS.name} {_MEMBERS_OWN} AND user_id = %s"
_WITH_LOGIN = f"""SELECT {LOGIN_COLUMNS}, {SCOPE_COLUMNS} FROM {LOGINS}
    JOIN {_MEMBERS.name} ON {_MEMBERS.name}.user_id = person.id {_MEMBERS_OWN} AND session_key"""
_ONE_LOGIN, _LOGINS = f"{_WITH_LOGIN} = %s", f"{_WITH_LOGIN} = ANY(%s)"


def scope_rows(
    found: Sequence[Sequence[Any]], campaign: Campaign | None = None
) -> tuple[Campaign, Membership, list[Party]]:
    """From `SCOPE_COLUMNS`. An outer join may leave the membership without an id."""
    member = len(_CAMPAIGNS.fields)
    party = member + len(_MEMBERS.fields)
    parties = [_PARTIES.build(row[party:]) for row in found]
    campaign = campaign or _CAMPAIGNS.build(found[0][:member])
    return campaign, _MEMBERS.build(found[0][member:party]), parties


def scope_for(user_id: int | None, campaign_id: int) -> CampaignScope:
    """A user's scope, in one query. To anyone outside it, a campaign does not exist."""
    if found := run_prepared(_SCOPE, [campaign_id, user_id]):
        return CampaignScope(*scope_rows(found))
    raise Http404


def scopes_for(
    sessions: Sequence[SessionStore], campaign_id: int
) -> Iterator[tuple[SessionStore, tuple[Any, ...], CampaignScope]]:
    """Each member's session, with its stored row and its scope, all in one query.

    Django has yet to check that the row is a valid login.
    """
    keys = [session.stored_key for session in sessions]
    statement, wanted = (_LOGINS, keys) if keys[1:] else (_ONE_LOGIN, keys[0])
    found = run_prepared(statement, [campaign_id, wanted])
    campaign = None
    for session, key in zip(sessions, keys, strict=True):
        if own := [row for row in found if row[LOGIN_WIDTH - 1] == key]:
            campaign, member, parties = scope_rows([row[LOGIN_WIDTH:] for row in own], campaign)
            yield session, own[0][:LOGIN_WIDTH], CampaignScope(campaign, member, parties)
