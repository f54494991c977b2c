"""The rolls that the Referee has called for, and what has just happened to a character."""

from typing import TypeVar

from campaigns.cache.reads import note, unrecorded
from campaigns.cache.versions import OLD_ENTRIES, referees_log
from campaigns.log.queries import is_among_latest, latest_changes
from campaigns.scope import CampaignScope
from characters.health.vitals import why_unable
from characters.models import Character, Setback
from characters.queries import in_party
from play.models import Answer, Call, Roll, Standing
from rules.engine.sheet import Sheet
from rules.engine.trials import Trial
from rules.spans import MINUTE

FINISHED_SHOWN = 2
FRESH_ENTRIES = 30
FRESH_SECONDS = 10 * MINUTE

R = TypeVar("R", Roll, Setback)


def why_no_try(
    scope: CampaignScope, character: Character, sheet: Sheet, trial: Trial
) -> str | None:
    """The helpless still save and defend, but use no skill."""
    return (why_unable(scope, character) if trial.skill else None) or trial.obstacle(sheet)


def waiting_answers(scope: CampaignScope, character: Character) -> list[Answer]:
    """The open rolls that they have yet to make. Secret ones are left out, whoever asks."""
    scope.preload(Answer, standing=Standing.WAITING, secret=False)
    return scope.rows(Answer, character_id=character.id, standing=Standing.WAITING, secret=False)


def unfinished_call_ids(scope: CampaignScope) -> set[int]:
    scope.require_referee()
    scope.preload(Answer, standing=Standing.WAITING)
    ids = tuple(each.id for each in in_party(scope))
    return {
        each.call_id for each in scope.rows(Answer, character_id=ids, standing=Standing.WAITING)
    }


def watched_calls(scope: CampaignScope) -> dict[Call, list[Answer]]:
    """For the Referee, newest first: each unfinished call, and those that were just finished."""
    unfinished = unfinished_call_ids(scope)
    last = scope.last(Call, "revision", party_id=scope.party_id)
    answered = _just_answered(scope) if last and is_fresh(scope, last.revision) else ()
    finished = {each.call_id for each in scope.rows(Answer, id=answered)} - unfinished
    ids = (*sorted(unfinished), *sorted(finished)[-FINISHED_SHOWN:])
    answers = scope.rows(Answer, call_id=ids)
    calls = reversed(scope.rows(Call, id=ids))
    return {call: [each for each in answers if each.call_id == call.id] for call in calls}


def _just_answered(scope: CampaignScope) -> tuple[int, ...]:
    """The ids of the answers given since the Referee last did anything but enter a roll."""
    answered: list[int] = []
    with unrecorded():
        entries = latest_changes(scope, FRESH_ENTRIES)
    for by_referee, changes in entries:
        given = [
            each["id"]
            for each in changes
            if each["model"] == Answer._meta.label_lower and each["op"] == "set"
            if each["after"].get("standing") in (Standing.PASSED, Standing.FAILED)
        ]
        if by_referee and not given:
            break
        answered += given
    # A player can change this only by answering, and the caller has read the waiting answers.
    note([OLD_ENTRIES, referees_log(scope.party_id)] if answered else [])
    return tuple(answered)


def latest_roll(scope: CampaignScope, character: Character) -> Roll | None:
    return _latest(scope, Roll, character)


def latest_setback(scope: CampaignScope, character: Character) -> Setback | None:
    setback = _latest(scope, Setback, character)
    return None if setback is None or setback.averted else setback


def is_fresh(scope: CampaignScope, revision: int) -> bool:
    """Whether the party has taken fewer than `FRESH_ENTRIES` actions since that revision."""
    return is_among_latest(scope, revision, FRESH_ENTRIES)


def _latest(scope: CampaignScope, model: type[R], character: Character) -> R | None:
    row = scope.last(model, "revision", character_id=character.id)
    if row and is_fresh(scope, row.revision):
        return row if abs(scope.party.clock - row.clock) < FRESH_SECONDS else None
    return None
