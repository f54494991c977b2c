"""Reading game sessions, who is at them, and their treasure and kills."""

import re
from collections.abc import Iterable, Sequence
from copy import copy
from decimal import Decimal

from campaigns.cache.reads import unrecorded
from campaigns.models import Party
from campaigns.scope import CampaignScope, Missing
from characters.models import Character, Status
from characters.queries import party
from database.names import searchable
from play.models import Attendance, Claim, ClaimKind, GameSession, Verdict
from rules.engine.experience import Haul
from rules.engine.money import NO_GOLD, format_money
from rules.engine.refusal import Refusal
from rules.models.rows import name_key

# A plural's ending, and the singular's.
_ENDINGS = (
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ves", "f"),
    ("ves", "fe"),
    ("men", "man"),
    ("ice", "ouse"),
    ("eese", "oose"),
    ("i", "us"),
    ("ae", "a"),
    ("en", ""),
)
_LONGEST_ENDING = 4


def open_session(scope: CampaignScope) -> GameSession | None:
    """The session in play, or ended and waiting for approval."""
    number = scope.party.open_session_number
    return None if number is None else session_numbered(scope, number)


def require_open_session(scope: CampaignScope) -> GameSession:
    if session := open_session(scope):
        return session
    who = "Open" if scope.is_referee else "Ask the Referee to open"
    raise Refusal(f"No session is open. {who} one on the Session page.")


def session_numbered(scope: CampaignScope, number: int) -> GameSession:
    with unrecorded():  # Once it is found, no other session matters.
        found = scope.rows(GameSession, number=number)
    for session in found or scope.rows(GameSession, number=number):
        return scope.get(GameSession, session.id)
    raise Missing(f"There is no session {number}.")


def latest_sessions(
    scope: CampaignScope, limit: int, before: int | None = None
) -> list[GameSession]:
    """Newest first."""
    found = scope.query(GameSession).order_by("-number")
    return scope.hold((found if before is None else found.filter(number__lt=before))[:limit])


def session_before(scope: CampaignScope, number: int) -> GameSession | None:
    """The party's own last one, before this number."""
    earlier = scope.query(GameSession).filter(party_id=scope.party_id, number__lt=number)
    return next(iter(scope.hold(earlier.order_by("-number")[:1])), None)


def parties_in(scope: CampaignScope, number: int | None) -> list[Party]:
    """Those that have this session open: several, after a split away from town."""
    return [party for party in scope.parties if party.open_session_number == number]


def attendance(scope: CampaignScope) -> dict[int, Attendance]:
    """The Referee's marks for the open session, by character id."""
    number = scope.party.open_session_number
    marks = scope.rows(Attendance, session_number=number) if number else []
    return {mark.character_id: mark for mark in marks}


def is_present(scope: CampaignScope, character: Character) -> bool:
    return _attends(character, _mark_of(scope, character))


def _mark_of(scope: CampaignScope, character: Character) -> Attendance | None:
    if not (number := scope.party.open_session_number):
        return None
    scope.preload(Attendance, session_number=number)
    return next(
        iter(scope.rows(Attendance, character_id=character.id, session_number=number)), None
    )


def _attends(character: Character, mark: Attendance | None) -> bool:
    if mark is None or mark.present is None or character.status == Status.PENDING:
        return character.status == Status.ACTIVE
    return mark.present


def present(scope: CampaignScope) -> list[Character]:
    """The active party less the absent: all of it, when no session is open."""
    return [character for character in party(scope) if is_present(scope, character)]


def finds_of(scope: CampaignScope, session: GameSession) -> list[Claim]:
    """Hidden values and all: a page takes `shown_finds`."""
    return scope.rows(Claim, session_id=session.id)


def shown_finds(scope: CampaignScope, session: GameSession) -> list[Claim]:
    """Copies for a page: a fight's like kills as one, and no value that this member may not see."""
    shown = []
    for group in grouped(finds_of(scope, session)):
        claim = copy(group[0])
        claim.count = sum(each.count for each in group)
        if claim.value_hidden and not scope.is_referee:
            claim.value = claim.logged_value = None
        shown.append(claim)
    return shown


def grouped(claims: Iterable[Claim]) -> list[list[Claim]]:
    """Each claim by itself, but for like kills from fights."""
    groups: dict[object, list[Claim]] = {}
    for claim in claims:
        key = (claim.name, claim.exp_bonus) if claim.from_fight else claim.id
        groups.setdefault(key, []).append(claim)
    return list(groups.values())


def haul_of(claims: Iterable[Claim], attended: int) -> Haul:
    accepted = [claim for claim in claims if claim.is_accepted]
    treasure = sum((claim.value or NO_GOLD for claim in accepted), NO_GOLD)
    return Haul(treasure, sum(claim.count * (claim.exp_bonus or 0) for claim in accepted), attended)


def shown_haul(scope: CampaignScope, claims: Sequence[Claim]) -> Haul | None:
    """None for a player while any value is hidden, since a total would give it away."""
    hiding = any(claim.value_hidden and claim.is_accepted for claim in claims)
    return None if hiding and not scope.is_referee else haul_of(claims, 1)


def likely_duplicates(claims: Iterable[Claim]) -> dict[int, Claim]:
    """By id, the other claim that each one may repeat. It compares hidden values."""
    standing = [claim for claim in claims if claim.verdict != Verdict.REJECTED]
    first: dict[object, Claim] = {}
    repeats = {}
    for claim in sorted(standing, key=lambda claim: claim.is_waiting):
        for likeness in _likenesses(claim):
            earlier = first.setdefault(likeness, claim)
            if earlier is not claim and not (_was_seen(claim) and _was_seen(earlier)):
                repeats[claim.id] = earlier
    return repeats


def _was_seen(claim: Claim) -> bool:
    """The app itself counted it: a kill in a fight, or a valuable that someone carries."""
    return claim.from_fight or (claim.kind == ClaimKind.VALUABLE and claim.finder_id is not None)


def _likenesses(claim: Claim) -> list[object]:
    name = bare_name(claim.name)
    # Coins that nobody named are all called the same.
    by_name = [(claim.is_kill, name)] if name != bare_name(ClaimKind.COINS) else []
    return [*by_name, *filter(None, (claim.value, claim.logged_value))]


def bare_name(name: str) -> str:
    """Equal for `The Jade Idol` and `jade idols`."""
    return name_key(name).removeprefix("a ").removeprefix("the ").removesuffix("s")


def worth(claim: Claim) -> str:
    """`400 GP` or `+5% each`; empty where nobody has said."""
    if not claim.is_kill:
        return "" if claim.value is None else gold(claim.value)
    each = " each" if claim.count > 1 else ""
    return "" if claim.exp_bonus is None else f"+{claim.exp_bonus}%{each}"


def described(claim: Claim) -> str:
    """`Gem (400 GP)`, as players may read it."""
    amount = "value hidden" if claim.value_hidden else worth(claim)
    return f"{claim} ({amount})" if amount else str(claim)


def gold(amount: Decimal) -> str:
    return f"{format_money(amount)} GP"


# Telling that "Wolves" and "Wolf" name one creature.


def same_creature(one: str, other: str) -> bool:
    ones, others = _words(one), _words(other)
    return len(ones) == len(others) and all(
        a in _singulars(b) or b in _singulars(a) for a, b in zip(ones, others, strict=True)
    )


def stems(name: str) -> str:
    """A search that finds every form of the name."""
    return " ".join(word[:-_LONGEST_ENDING] or word[0] for word in _words(name))


def _words(name: str) -> list[str]:
    return re.findall(r"[^\s-]+", searchable(name))


def _singulars(word: str) -> set[str]:
    return {word} | {word.removesuffix(many) + one for many, one in _ENDINGS if word.endswith(many)}
