"""How large a fight can be, and checks of the numbers that are typed for one."""

from rules.engine.checks import check_base_odds
from rules.engine.dice import DiceExpression, parse_dice
from rules.engine.refusal import Refusal

MOST_PREPARED = 50
MOST_GROUPS = 20
MOST_MONSTERS = 300
MOST_IN_A_GROUP = 100
MOST_HP_DICE = 1_000
MOST_FOE_HP = 99_999
MOST_WAITING = 200


def checked_odds(odds: int, field: str = "base_odds") -> int:
    try:
        check_base_odds(odds)
    except Refusal as refusal:
        raise Refusal(refusal.message, field) from None
    return odds


def checked_dice(text: str, field: str = "damage") -> DiceExpression:
    try:
        return parse_dice(text)
    except Refusal as refusal:
        raise Refusal(refusal.message, field) from None
