from dataclasses import dataclass

from campaigns.models import EntryKind
from campaigns.seat import Missing
from campaigns.write import Outcome, Write
from characters.actions.base import CharacterAction
from characters.health.effects import add_effect
from characters.models import Character, Effect
from rules.spans import format_span


@dataclass(frozen=True)
class AddEffect(CharacterAction):
    kind = EntryKind.CHARACTER
    referee_only = True
    label: str
    applies_to: str = ""
    amount: int = 0
    seconds: int | None = None

    def apply(self, write: Write, character: Character) -> Outcome:
        mod = (self.label, self.applies_to, self.amount)
        effect = add_effect(write, character, *mod, self.seconds, setback=self.amount <= 0)
        span = f", for {format_span(self.seconds)}" if self.seconds else ""
        return Outcome(f"On {character}: {effect.summary}{span}.")


@dataclass(frozen=True)
class RemoveEffect(CharacterAction):
    kind = EntryKind.CHARACTER
    referee_only = True
    effect_id: int

    def apply(self, write: Write, character: Character) -> Outcome:
        effect = write.find(Effect, self.effect_id)
        if effect is None or effect.character_id != character.id:
            raise Missing(f"That is no longer on {character}.")
        write.remove(effect)
        return Outcome(f"No longer on {character}: {effect.summary}.")
