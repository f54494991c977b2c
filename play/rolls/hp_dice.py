from characters.health.vitals import MOST_HP_AT_ONCE
from rules.engine.dice import DiceExpression, parse_dice
from rules.engine.refusal import Refusal, blaming


def checked_dice(text: str, field: str) -> DiceExpression:
    with blaming(field):
        return parse_dice(text)


def checked_hp_dice(text: str, field: str) -> DiceExpression:
    """Damage or healing, as a number or as dice."""
    dice = checked_dice(text, field)
    if not 1 <= dice.highest <= MOST_HP_AT_ONCE:
        raise Refusal(f"Give a number or dice that come to 1–{MOST_HP_AT_ONCE} HP.", field)
    return dice
