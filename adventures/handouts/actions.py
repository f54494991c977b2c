"""Making a handout, showing it, and putting it away."""

from collections.abc import Collection

from adventures.handouts.queries import players, showings_to_me
from adventures.models import Handout, Showing
from campaigns.models import EntryKind, Membership
from campaigns.names import checked_line
from campaigns.notes import LONGEST
from campaigns.ordering import ChangeOrder
from campaigns.pictures.reading import Encoded
from campaigns.pictures.store import keep
from campaigns.write import Action, MemberAction, Outcome, Write
from rules.engine.refusal import Refusal
from rules.engine.wording import listed

MOST_HANDOUTS = 1_000


class AddHandout(Action):
    """With no `member_ids`, it is kept for later."""

    kind = EntryKind.NOTES
    title: str = ""
    text: str = ""
    picture: Encoded | None = None
    member_ids: tuple[int, ...] = ()

    def run(self, write: Write) -> Outcome:
        if write.query(Handout).count() >= MOST_HANDOUTS:
            raise Refusal(f"A campaign holds {MOST_HANDOUTS:,} handouts. Remove one first.")
        handout = Handout(**_words(self.title, self.text, pictured=bool(self.picture)))
        if picture := self.picture:
            keep(write, picture)
            handout.picture = picture.digest
            handout.width, handout.height = picture.width, picture.height
        write.create(handout)
        if self.member_ids:
            return _show(write, handout, self.member_ids)
        return Outcome(f"Kept “{handout}” to show later.", secret=True)


class ShowHandout(Action):
    kind = EntryKind.NOTES
    handout_id: int
    member_ids: tuple[int, ...]

    def run(self, write: Write) -> Outcome:
        if not self.member_ids:
            raise Refusal("Choose who is to see it.", "member_ids")
        return _show(write, write.get(Handout, self.handout_id), self.member_ids)


class RewordHandout(Action):
    kind = EntryKind.NOTES
    handout_id: int
    title: str
    text: str

    def run(self, write: Write) -> Outcome:
        handout = write.get(Handout, self.handout_id)
        write.set(handout, **_words(self.title, self.text, pictured=bool(handout.picture)))
        return Outcome(f"Saved “{handout}”.", secret=True)


class OrderHandouts(ChangeOrder):
    def listed(self, write: Write) -> tuple[str, list[Handout]]:
        return "handouts", write.rows(Handout)


class RemoveHandout(Action):
    kind = EntryKind.NOTES
    handout_id: int

    def run(self, write: Write) -> Outcome:
        handout = write.get(Handout, self.handout_id)
        write.remove(handout)
        return Outcome(f"Removed “{handout}” from everyone's handouts.", secret=True)


class PutAway(MemberAction):
    """Takes it from the head of this member's pages, along with any shown to them before it."""

    kind = EntryKind.NOTES
    undoable = False
    showing_id: int

    def run(self, write: Write) -> Outcome:
        seen = [each for each in showings_to_me(write) if each.id <= self.showing_id]
        if all(each.put_away for each in seen) or seen[-1].id != self.showing_id:
            raise Refusal("That has already been put away.")
        write.set_all(seen, put_away=True)
        latest = write.get(Handout, seen[-1].handout_id)
        return Outcome(f"{write.member} has seen “{latest}”.", secret=True)


def _words(title: str, text: str, *, pictured: bool) -> dict[str, str]:
    if not (text.strip() or pictured):
        raise Refusal("Choose a picture, or type a passage.", "text")
    if len(text) > LONGEST:
        raise Refusal(f"A passage can hold {LONGEST:,} characters; this has {len(text):,}.", "text")
    untitled = "A picture" if pictured else "A passage"
    return {"title": checked_line(title, "title") or untitled, "text": text}


def _show(write: Write, handout: Handout, member_ids: Collection[int]) -> Outcome:
    everyone = players(write)
    chosen: list[Membership] = [each for each in everyone if each.id in member_ids]
    if len(chosen) != len(set(member_ids)):
        raise Refusal("Choose among the campaign's players.", "member_ids")
    # Shown again, it becomes their latest.
    for earlier in write.rows(Showing, handout_id=handout.id, member_id=tuple(member_ids)):
        write.remove(earlier)
    write.create_many([Showing(handout_id=handout.id, member_id=each.id) for each in chosen])
    if chosen == everyone:
        return Outcome(f"The Referee showed the players “{handout}”.")
    return Outcome(f"Showed “{handout}” to {listed([each.name for each in chosen])}.", secret=True)
