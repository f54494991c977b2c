"""Once-a-day traits. A use names its game day, so moving the clock renews them with no write."""

from campaigns.seat import Seat
from campaigns.write import Write
from characters.models import Character, DailyUse
from rules.engine.daily import day_of
from rules.engine.refusal import Refusal
from rules.engine.traits import Trait


def used_today(seat: Seat, character: Character) -> set[str]:
    if not any(trait.daily for trait in character.as_rule().traits):
        return set()
    today = day_of(seat.campaign.clock)
    return {use.trait for use in seat.rows(DailyUse, character_id=character.id, day=today)}


def is_ready(seat: Seat, character: Character, trait: Trait) -> bool:
    return character.as_rule().has(trait) and trait.key not in used_today(seat, character)


def require_trait(character: Character, trait: Trait) -> None:
    if character.as_rule().has(trait):
        return
    if character.character_class in trait.sources:
        raise Refusal(
            f"{trait.name} comes at level {trait.level}, and {character} is level "
            f"{character.level}."
        )
    holder = trait.sources[0].capitalize()
    since = f" of level {trait.level} or more" if trait.level else ""
    raise Refusal(f"Only a {holder}{since} has {trait.name}.")


def require_ready(seat: Seat, character: Character, trait: Trait) -> None:
    require_trait(character, trait)
    if trait.key in used_today(seat, character):
        raise Refusal(f"{character} has used {trait.name} today. It comes back at 06:00.")


def spend(write: Write, character: Character, trait: Trait) -> None:
    require_ready(write, character, trait)
    note_use(write, character, trait.key)


def note_use(write: Write, character: Character, key: str) -> None:
    write.create(DailyUse(character_id=character.id, trait=key, day=day_of(write.campaign.clock)))
