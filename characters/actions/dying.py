"""Coming back from 0 HP."""

from dataclasses import dataclass

from campaigns.models import EntryKind
from campaigns.write import Outcome, Write
from characters.actions.base import CharacterAction
from characters.health.dying import plight_of, stabilize
from characters.health.vitals import maximum_hp, standing
from characters.models import Character
from rules.engine.clock import format_left
from rules.engine.refusal import Refusal


@dataclass(frozen=True)
class Stabilize(CharacterAction):
    """The Referee judges what counts as treatment, and whether it came in time."""

    kind = EntryKind.HP
    referee_only = True

    def apply(self, write: Write, character: Character) -> Outcome:
        stabilize(write, character)
        return Outcome(f"{character} is stabilized, and needs 4 hours of rest.")


@dataclass(frozen=True)
class Recover(CharacterAction):
    """The die is named `hit`."""

    kind = EntryKind.HP

    def apply(self, write: Write, character: Character) -> Outcome:
        if not character.is_critical:
            raise Refusal(f"{character} is not Critical, and has no Hit Die to roll.")
        plight = plight_of(write, character)
        if not plight.stable:
            raise Refusal(f"{character} must be stabilized first, and then rest for 4 hours.")
        if not plight.recovery_due:
            raise Refusal(f"{character} must rest for another {format_left(plight.seconds_left)}.")
        roll = write.dice.one("hit", character.as_rule().kind_rules.hit_die, "Hit Die")
        write.add(character, hp=min(roll, maximum_hp(character)))
        return Outcome(f"{character} rolled {roll} and recovered: {standing(character)}.")
