"""The five places where a campaign may read the rulebook the other way."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class HouseRules:
    fate_score_for_gold: bool = False
    hp_without_die: bool = False
    divide_exp: bool = False
    bank_exp: bool = False
    repair_one_step: bool = False


DEFAULT_HOUSE_RULES = HouseRules()


@dataclass(frozen=True, slots=True)
class Switch:
    """How one field of `HouseRules` is put to a Referee."""

    key: str
    title: str
    default: str
    other: str


SWITCHES = (
    Switch(
        "fate_score_for_gold",
        "Fate in starting gold",
        "Starting gold uses the Fate bonus, and is never multiplied by less than 1.",
        "Starting gold uses the whole Fate score.",
    ),
    Switch(
        "hp_without_die",
        "HP from a level",
        "A level brings a roll of the Kind's Hit Die, the Brawn bonus and the class's bonus.",
        "A level brings only the Brawn bonus and the class's bonus, with no roll.",
    ),
    Switch(
        "divide_exp",
        "EXP for treasure",
        "Each character at the session earns the treasure's whole value.",
        "The characters at the session split the EXP between them.",
    ),
    Switch(
        "bank_exp",
        "EXP beyond one level",
        "A session gives one level at most. EXP that would reach a second is lost.",
        "EXP that would reach a second level is banked, and paid out at later sessions.",
    ),
    Switch(
        "repair_one_step",
        "The blacksmith's fee",
        "A single fee brings an item back to the quality it was made with.",
        "Each fee raises an item by one quality.",
    ),
)
