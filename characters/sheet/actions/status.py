"""A character's name and standing, and who plays them."""

from campaigns.models import EntryKind, Membership
from campaigns.names import checked_line, checked_name
from campaigns.write import Outcome, Write
from characters.actions import CharacterAction, OwnersAction
from characters.creation.drafts import chosen_player, stored_draft_of
from characters.health.vitals import standing
from characters.models import Character, Status
from rules.engine.refusal import Refusal


class Rename(OwnersAction):
    name: str

    def apply(self, write: Write, character: Character) -> Outcome:
        before, name = character.name, checked_name(self.name)
        if name == before:
            raise Refusal("That is the name already. Type a different one.", "name")
        write.set(character, name=name)
        return Outcome(f"{before} is now called {name}.")


class Retire(OwnersAction):
    def apply(self, write: Write, character: Character) -> Outcome:
        if not character.in_play:
            raise Refusal(f"{character} is already {character.status}.")
        verb = "was dismissed" if character.employer_id else "has retired"
        verb = "was withdrawn" if character.status == Status.PENDING else verb
        _leave_play(write, character, Status.RETIRED)
        return Outcome(f"{character} {verb}.")


class MarkDead(OwnersAction):
    def apply(self, write: Write, character: Character) -> Outcome:
        if character.status == Status.DEAD:
            raise Refusal(f"{character} is already dead.")
        _leave_play(write, character, Status.DEAD)
        write.add(character, hp=-character.hp)
        return Outcome(f"{character} has died.")


class BringBack(CharacterAction):
    """From retirement as they left, or from death with 1 HP."""

    kind = EntryKind.CHARACTER
    referee_only = True

    def apply(self, write: Write, character: Character) -> Outcome:
        if character.in_play:
            raise Refusal(f"{character} is already in play.")
        if character.status == Status.DEAD and not character.hp:
            write.add(character, hp=1)
        write.set(character, status=Status.ACTIVE, turned_down="")
        return Outcome(f"{character} is back with the party: {standing(character)}.")


def _leave_play(write: Write, character: Character, status: Status) -> None:
    if character.status == Status.PENDING:
        # Dropping a character before it is accepted is starting over by another road.
        write.add(stored_draft_of(write, character.player_id), restarts=character.restarts + 1)
    write.set(character, status=status)


# Who runs a character is the Referee's to say.


class Lend(CharacterAction):
    """For the open session only."""

    kind = EntryKind.CHARACTER
    referee_only = True
    member_id: int

    def apply(self, write: Write, character: Character) -> Outcome:
        number = write.party.open_session_number
        if number is None:
            raise Refusal("A character is lent for one session. Open the session first.")
        if not character.in_play:
            raise Refusal(f"{character} is {character.status}, and cannot be lent.")
        borrower = _someone_else(write, character, self.member_id)
        write.set(character, borrower_id=borrower.id, lent_for_session=number)
        return Outcome(f"{character} is lent to {borrower} for session {number}.")


class EndLoan(CharacterAction):
    kind = EntryKind.CHARACTER
    referee_only = True

    def apply(self, write: Write, character: Character) -> Outcome:
        if character.borrower_id is None:
            raise Refusal(f"{character} is not lent to anyone.")
        write.set(character, borrower_id=None, lent_for_session=None)
        return Outcome(f"{character} is back with {write.get(Membership, character.player_id)}.")


class HandOver(CharacterAction):
    kind = EntryKind.CHARACTER
    referee_only = True
    member_id: int

    def apply(self, write: Write, character: Character) -> Outcome:
        before = write.get(Membership, character.player_id)
        player = _someone_else(write, character, self.member_id)
        write.set(
            character, player_id=player.id, borrower_id=None, lent_for_session=None, paper_player=""
        )
        return Outcome(f"{character} has passed from {before} to {player}.")


class SetPaperPlayer(CharacterAction):
    """With no name, the character is no longer played on paper."""

    kind = EntryKind.CHARACTER
    referee_only = True
    paper_player: str = ""

    def apply(self, write: Write, character: Character) -> Outcome:
        name = checked_line(self.paper_player, "paper_player")
        if name == character.paper_player:
            same = f"{name} plays {character} on paper already."
            raise Refusal(same if name else "Type the player's name.", "paper_player")
        write.set(character, paper_player=name)
        if name:
            return Outcome(f"{name} plays {character} on paper.")
        return Outcome(f"{character} is no longer played on paper.")


def _someone_else(write: Write, character: Character, member_id: int) -> Membership:
    member = chosen_player(write, member_id, "member_id")
    if member.id == character.player_id:
        raise Refusal(f"{member} already plays {character}. Choose someone else.", "member_id")
    return member
