"""What a member may take away. A model that is not listed here reaches no player."""

from typing import Any

from django.db.models import Case, F, Model, Q, QuerySet, Value, When

from campaigns.models import Entry, HomebrewEquipment, HomebrewSpell, Membership
from campaigns.seat import Seat
from characters.models import (
    Artifice,
    Character,
    DailyUse,
    Effect,
    Item,
    KnownSpell,
    Lock,
    PreparedSpell,
)
from play.models import Attendance, Claim, GameSession, Receipt, SessionNote

_ALL = Q()
OPEN_ROWS: dict[type[Model], Q] = {
    **dict.fromkeys((Membership, Character, Item, Effect, DailyUse, Lock), _ALL),
    **dict.fromkeys((KnownSpell, PreparedSpell, Artifice), _ALL),
    **dict.fromkeys((GameSession, Attendance, Claim, Receipt, SessionNote), _ALL),
    **dict.fromkeys((HomebrewEquipment, HomebrewSpell), Q(retired=False)),
    Entry: Q(secret=False),
}
_VEILED: dict[type[Model], dict[str, Any]] = {
    Item: {"price": Case(When(value_hidden=False, then=F("price")))},
    Claim: {"value": Case(When(value_hidden=False, then=F("value")))},
    Entry: {
        "referee_text": Value(""),
        "changes": Value([], Entry._meta.get_field("changes")),
        "undoable": Value(False),
    },
}


def holds_secrets(seat: Seat, model: type[Model]) -> bool:
    return not seat.is_referee and (OPEN_ROWS.get(model) is not _ALL or model in _VEILED)


def readable(seat: Seat, model: type[Model], names: list[str], **equal: Any) -> QuerySet[Any, Any]:
    """The campaign's rows as tuples of these fields, without this member's secrets."""
    rows = model._default_manager.filter(campaign_id=seat.campaign.id, **equal)
    if not holds_secrets(seat, model):
        return rows.values_list(*names)
    rows = rows.filter(OPEN_ROWS[model]) if model in OPEN_ROWS else rows.none()
    return rows.values_list(*(_VEILED.get(model, {}).get(name, name) for name in names))
