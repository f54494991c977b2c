"""An action, its outcome, and the key that makes it safe to send twice."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import ClassVar, dataclass_transform
from uuid import UUID

from campaigns.models import Entry, EntryKind
from campaigns.write.write import Write
from rules.engine.refusal import Refusal


@dataclass(frozen=True)
class Outcome:
    """What the log says about an action."""

    text: str
    details: Sequence[str] = ()
    # Shown to Referees only, beside the text: a monster's HP, a find's hidden value.
    referee_text: str = ""
    # The whole entry is for Referees only.
    secret: bool = False
    # A player typed the number in, and no rule worked it out.
    by_hand: bool = False
    # The session that it belongs to, where that may not be the open one.
    session_number: int | None = None
    # Where it turned out to be another kind of thing than the action usually is.
    kind: EntryKind | None = None


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Action(ABC):
    """One change to a campaign. Every subclass is made a frozen dataclass, of ids and values.

    It is the Referee's alone unless `authorise` says otherwise.
    """

    kind: ClassVar[EntryKind]
    undoable: ClassVar[bool] = True
    # For joining a campaign or bringing back a deleted one, which no active member can do.
    members_only: ClassVar[bool] = True
    # Off for a frequent action that changes no row that is `READ_AFRESH`.
    reads_afresh: ClassVar[bool] = True

    def __init_subclass__(cls, *, kw_only: bool = False) -> None:
        super().__init_subclass__()
        dataclass(frozen=True, kw_only=kw_only)(cls)

    def party_for(self, write: Write) -> int:
        """The id of the party that it happens to. Unless it says otherwise, the request's."""
        return write.party_id

    def authorise(self, write: Write) -> None:
        write.require_referee()

    @abstractmethod
    def run(self, write: Write) -> Outcome: ...


class MemberAction(Action):
    """An action that anyone at the table may take."""

    def authorise(self, write: Write) -> None:
        pass


class KeyReused(Refusal):
    """An idempotency key came back with a different request."""


@dataclass(frozen=True)
class IdempotencyKey:
    user_id: int
    key: str
    payload: str = ""

    def digests(self) -> tuple[UUID, UUID]:
        return _digest(f"{self.user_id}:{self.key}"), _digest(self.payload)

    def first_result(self, campaign_id: int) -> Entry | None:
        key, payload = self.digests()
        if entry := Entry.objects.filter(key=key, campaign_id=campaign_id).first():
            if entry.payload != payload:
                raise KeyReused("That idempotency key was already used for a different request.")
            return entry
        return None


def _digest(text: str) -> UUID:
    return UUID(bytes=sha256(text.encode(errors="replace")).digest()[:16])
