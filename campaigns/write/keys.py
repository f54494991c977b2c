from dataclasses import dataclass
from hashlib import sha256
from uuid import UUID

from campaigns.models import Entry
from database import sql
from rules.engine.refusal import Refusal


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
        for entry in sql.select_equal(Entry, {"key": key, "campaign_id": campaign_id}):
            if entry.payload != payload:
                raise KeyReused("That idempotency key was already used for a different request.")
            return entry
        return None


def _digest(text: str) -> UUID:
    return UUID(bytes=sha256(text.encode(errors="replace")).digest()[:16])
