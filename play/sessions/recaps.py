"""What happened in an approved session, for its page and for the group's chat."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.models import Membership
from campaigns.seat import Seat
from characters.models import Character, Status
from play.models import Claim, GameSession, SessionNote, Stage
from play.sessions.awards import Reckoning, approved, receipts_of
from play.sessions.claims import described, shown_claims

Note = tuple[Membership, str]


@dataclass(frozen=True)
class Recap:
    campaign_name: str
    session: GameSession
    treasure: Sequence[Claim]
    kills: Sequence[Claim]
    reckoning: Reckoning
    fallen: Sequence[Character]
    notes: Sequence[Note]

    def __str__(self) -> str:
        withdrawn = self.session.stage == Stage.WITHDRAWN
        sections = {
            "Treasure": [*map(described, self.treasure)],
            "Kills": [*map(described, self.kills)],
            f"EXP: {'withdrawn' if withdrawn else self.reckoning.haul}": self.reckoning.shares,
            "Fallen": self.fallen,
        }
        parts = [
            "\n".join([heading, *(f"- {line}" for line in lines)])
            for heading, lines in sections.items()
            if lines
        ]
        notes = [f"{author}'s notes\n{text}" for author, text in self.notes]
        return "\n\n".join([f"{self.campaign_name}, {self.session.heading}", *parts, *notes])


def recap_of(seat: Seat, session: GameSession) -> Recap:
    claims = [claim for claim in shown_claims(seat, session) if claim.is_accepted]
    reckoning = approved(seat, session)
    died = {r.character_id for r in receipts_of(seat, session) if r.status == Status.DEAD}
    return Recap(
        seat.campaign.name,
        session,
        [claim for claim in claims if not claim.is_kill],
        [claim for claim in claims if claim.is_kill and claim.count],
        reckoning,
        [share.character for share in reckoning.shares if share.character.id in died],
        notes_on(seat, session),
    )


def notes_on(seat: Seat, session: GameSession) -> list[Note]:
    """The Referees' first."""
    written = [note for note in seat.rows(SessionNote, session_id=session.id) if note.text]
    members = {member.id: member for member in seat.rows(Membership)} if written else {}
    notes = [(members[note.author_id], note.text) for note in written]
    return sorted(notes, key=lambda note: not note[0].is_referee)
