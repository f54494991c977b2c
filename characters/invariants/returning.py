from campaigns.write import Write, invariant
from characters.models import Character, Status


@invariant
def undone_death_restarts_the_countdown(write: Write) -> None:
    if Status.DEAD in write.earlier_values(Character, "status"):
        for character in write.changed(Character, "status"):
            if character.is_critical:
                write.set(character, critical_since=write.campaign.clock)
