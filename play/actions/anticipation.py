from collections.abc import Mapping
from dataclasses import dataclass, field

from campaigns.models import EntryKind
from campaigns.write import Outcome, Write
from characters import daily
from characters.health.setbacks import avert
from characters.health.vitals import maximum_hp
from characters.models import Character, Setback
from characters.sheets import sheet_of
from play.rolls.d20 import checked_odds, throw
from play.rolls.recent import latest_setback
from play.rolls.rerolls import Rerollable, Rolled
from rules.engine.refusal import Refusal
from rules.engine.trait_odds import anticipation_odds
from rules.engine.traits import ANTICIPATION


@dataclass(frozen=True)
class Anticipate(Rerollable):
    """With `setback_id`, it is refused unless that is still the latest harm."""

    kind = EntryKind.TRAIT
    shown_on_sheet = True
    setback_id: int | None = None
    base_odds: int | None = None
    switches: Mapping[str, bool] = field(default_factory=dict)

    def apply(self, write: Write, character: Character) -> Outcome:
        daily.spend(write, character, ANTICIPATION)
        setback = latest_setback(write, character)
        if setback is None or self.setback_id not in (None, setback.id) or not character.in_play:
            raise Refusal("Anticipation takes back only harm that has just been suffered.")
        sheet = sheet_of(write, character)
        odds = anticipation_odds(sheet, checked_odds(self.base_odds), self.switches)
        thrown = throw(write, character, odds)
        if thrown.success:
            _avert(write, setback)
            most = maximum_hp(character)
            text = (
                f"{character} saw it coming: {thrown}. Taken back: {setback.harm}, "
                f"leaving {min(character.hp, most)} of {most} HP."
            )
        else:
            text = f"{character} failed to anticipate it: {thrown}."
        return Rolled(text, [str(odds)], success=thrown.success)


def _avert(write: Write, setback: Setback) -> None:
    try:
        avert(write, setback)
    except Refusal as refusal:
        raise Refusal(f"It is too late to anticipate that. {refusal.message}") from None
