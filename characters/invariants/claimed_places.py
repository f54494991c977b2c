from campaigns.models import Membership
from campaigns.write import Write, invariant
from characters.models import Character


@invariant
def characters_follow_a_claim(write: Write) -> None:
    """Someone who made a character before claiming their old place keeps it."""
    for left in write.changed(Membership, "user_id"):
        if left.user_id is None and not left.imported and write.member.imported:
            for character in write.rows(Character, player_id=left.id):
                write.set(character, player_id=write.member.id)
