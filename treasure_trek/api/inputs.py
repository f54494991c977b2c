"""What a caller sends. The actions enforce the rules; these only read the values."""

from decimal import Decimal
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema

from campaigns.names import REASON_LIMIT
from characters.health.vitals import MOST_HP_AT_ONCE
from rules.engine.money import parse_money
from rules.engine.refusal import Refusal
from rules.engine.trials import TRIALS


def _gold(value: object) -> Decimal:
    try:
        return parse_money(str(value), signed=True)
    except Refusal as refusal:
        raise ValueError(refusal.message) from None


Gold = Annotated[
    Decimal, BeforeValidator(_gold), WithJsonSchema({"type": "string", "format": "decimal"})
]
Text = Annotated[str, Field(max_length=REASON_LIMIT, pattern=r"^[^\x00]*$")]
Points = Annotated[int, Field(ge=1, le=MOST_HP_AT_ONCE)]
TrialKey = Annotated[Text, WithJsonSchema({"type": "string", "enum": list(TRIALS)})]


class Input(BaseModel):
    # A misspelt "secret" must not become an open roll.
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)


class GoldChange(Input):
    amount: Gold = Field(description="In GP. Below 0 to spend.")
    reason: Text = ""


class Damage(Input):
    amount: Points
    physical: bool = Field(True, description="Armor reduces physical damage, and is worn by it.")


class Healing(Input):
    amount: Points


class Check(Input):
    trial: TrialKey
    base_odds: int | None = Field(None, ge=0, le=100, description="Left out, the usual odds.")
    reason: Text = ""
    d20: int | None = Field(None, ge=1, le=20, description="A real die, if typed dice are on.")


class DiceRoll(Input):
    dice: Text = Field(description="Such as 2d6+1.")
    reason: Text = ""
    secret: bool = Field(False, description="For Referees only.")
    faces: list[int] = Field([], max_length=100, description="Real dice, if typed dice are on.")


class Treasure(Input):
    kind: Literal["coins", "valuable"] = "coins"
    value: Gold | None = Field(None, description="In GP. A player may leave it out of a valuable.")
    name: Text = Field("", description="A valuable needs one.")
    finder: int | None = Field(
        None, ge=1, lt=2**63, description="The character who keeps the coins; else the purse."
    )
    value_hidden: bool = Field(False, description="For a valuable, and for Referees only.")
