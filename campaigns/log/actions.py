"""Undo, and the window after which a player's own action is the Referee's to undo.

Without it, a player could use a torch or a spell, and then undo its cost.
"""

from campaigns.log.queries import Line
from campaigns.models import Entry, EntryKind
from campaigns.scope import CampaignScope, Forbidden, Missing
from campaigns.write import Action, Outcome, Write
from campaigns.write.hooks import log_of
from campaigns.write.reversal import chain_end, reverse
from rules.engine.refusal import Refusal

REVEALED = "Something new came into sight."
BUMPED = "Something unseen was in the way."
# What a later roll or turn may depend on. Not gear, which players sort while others play.
_MOVES = frozenset(
    {EntryKind.COMBAT, EntryKind.MAGIC, EntryKind.MOVE, EntryKind.ROLL, EntryKind.TRAIT}
)
# The other kinds are bookkeeping, which a player can put right by hand at any time.
_DEEDS = _MOVES | {EntryKind.GEAR, EntryKind.UNDO}


def undo_window_closed(scope: CampaignScope, entry: Entry | Line) -> bool:
    """By its party's clock alone, without asking the log."""
    is_deed = not scope.is_referee and entry.kind in _DEEDS
    return is_deed and entry.clock != scope.party_now(entry.party_id).clock


def require_undo_window(scope: CampaignScope, entry: Entry) -> None:
    if undo_window_closed(scope, entry):
        raise Refusal("Game time has passed since, so that is the Referee's to undo.")
    if not scope.is_referee and entry.kind in _MOVES and _play_has_gone_on(entry):
        raise Refusal("Play has gone on since, so that is the Referee's to undo.")


def _play_has_gone_on(entry: Entry) -> bool:
    """Secret entries do not count, or a refusal would give them away."""
    later = Entry.objects.filter(
        party_id=entry.party_id, revision__gt=entry.revision, kind__in=_MOVES, secret=False
    )
    return (later.exclude(dice=[]) | later.filter(kind=EntryKind.COMBAT, by_referee=True)).exists()


def why_not_undo(scope: CampaignScope, entry: Entry | Line) -> str | None:
    """Why this member may not undo an entry, whatever has happened since."""
    if not entry.undoable:
        return "That cannot be undone."
    if scope.is_referee:
        return None
    if entry.member_id != scope.member.id or entry.by_referee or entry.secret:
        return "Only the Referee can undo that."
    if REVEALED in entry.details or BUMPED in entry.details:
        return "That move revealed something, so it is the Referee's to undo."
    if entry.dice:
        return "Dice were rolled, so that is the Referee's to undo."
    return None


class Undo(Action):
    kind = EntryKind.UNDO
    entry_id: int

    def authorise(self, write: Write) -> None:
        entry = _entry(write, self.entry_id)
        # Here, and not in `party_for`, which would have to read the entry again.
        write.party_id = write.party_now(entry.party_id).id
        if reason := why_not_undo(write, entry) or why_not_undo(write, chain_end(entry)):
            raise Forbidden(reason)

    def run(self, write: Write) -> Outcome:
        entry = _entry(write, self.entry_id)
        is_undo = entry.kind == EntryKind.UNDO
        subject = _entry(write, entry.origin_id) if is_undo and entry.origin_id else entry
        require_undo_window(write, subject)
        try:
            last = reverse(write, entry)
        except Refusal as refusal:
            raise Refusal(f"That cannot be undone now. {refusal.message}") from None
        verb = "Restored" if subject is not entry and last.depth % 2 else "Undid"
        return Outcome(
            f"{verb}: {subject.text}",
            referee_text=subject.referee_text,
            secret=subject.secret,
            session_number=subject.session_number if subject.kind == EntryKind.EXP else None,
        )


def _entry(write: Write, entry_id: int) -> Entry:
    if entry := log_of(write).filter(id=entry_id).first():
        return entry
    raise Missing("There is no such entry in this campaign's log.")
