"""What a caller sends, and the common actions, each the one that a page performs."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Literal

from ninja import Router
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema

from campaigns.names import REASON_LIMIT
from campaigns.write.rolling import THE_REST
from characters.actions import CharacterAction
from characters.health.actions import ChangeGold, Heal, TakeDamage
from characters.health.vitals import MOST_HP_AT_ONCE
from characters.models import Character
from play.rolls.actions.rolls import RollCheck, RollDice
from play.sessions.actions.finds import LogTreasure
from rules.engine.money import parse_money
from rules.engine.refusal import Refusal
from rules.engine.trials import TRIALS
from treasure_trek.api.access import (
    Caller,
    Id,
    Key,
    PartyId,
    act,
    character_scope,
    party_scope,
)
from treasure_trek.api.characters import CharacterSummary, summary_of
from treasure_trek.api.log import LogEntry, entry_of

Text = Annotated[str, Field(max_length=REASON_LIMIT, pattern=r"^[^\x00]*$")]
Points = Annotated[int, Field(ge=1, le=MOST_HP_AT_ONCE)]
TrialKey = Annotated[Text, WithJsonSchema({"type": "string", "enum": list(TRIALS)})]
router = Router()

# What a caller sends. The actions enforce the rules; these only read the values.


def _gold(value: object) -> Decimal:
    try:
        return parse_money(str(value), signed=True)
    except Refusal as refusal:
        raise ValueError(refusal.message) from None


Gold = Annotated[
    Decimal, BeforeValidator(_gold), WithJsonSchema({"type": "string", "format": "decimal"})
]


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
    party: PartyId = None
    dice: Text = Field(description="Such as 2d6+1.")
    reason: Text = ""
    secret: bool = Field(False, description="For Referees only.")
    faces: list[int] = Field([], max_length=100, description="Real dice, if typed dice are on.")


class Treasure(Input):
    party: PartyId = None
    kind: Literal["coins", "valuable"] = "coins"
    value: Gold | None = Field(None, description="In GP. A player may leave it out of a valuable.")
    name: Text = Field("", description="A valuable needs one.")
    finder: int | None = Field(
        None, ge=1, lt=2**63, description="The character who keeps the coins; else the purse."
    )
    value_hidden: bool = Field(False, description="For a valuable, and for Referees only.")


class Result(BaseModel):
    entry: LogEntry


class CharacterResult(Result):
    character: CharacterSummary


@router.post("/characters/{character_id}/gold", response=CharacterResult, summary="Change gold")
def change_gold(
    request: Caller, character_id: Id, asked: GoldChange, key: Key = None
) -> CharacterResult:
    return _act_for(request, ChangeGold(character_id, asked.amount, asked.reason), asked, key)


@router.post("/characters/{character_id}/damage", response=CharacterResult, summary="Take damage")
def take_damage(
    request: Caller, character_id: Id, asked: Damage, key: Key = None
) -> CharacterResult:
    return _act_for(request, TakeDamage(character_id, asked.amount, asked.physical), asked, key)


@router.post("/characters/{character_id}/heal", response=CharacterResult, summary="Heal")
def heal(request: Caller, character_id: Id, asked: Healing, key: Key = None) -> CharacterResult:
    return _act_for(request, Heal(character_id, asked.amount), asked, key)


@router.post("/characters/{character_id}/checks", response=CharacterResult, summary="Roll a check")
def roll_check(request: Caller, character_id: Id, asked: Check, key: Key = None) -> CharacterResult:
    """A check, save or skill, with the character's own Mods."""
    action = RollCheck(character_id, asked.trial, asked.base_odds, reason=asked.reason)
    return _act_for(request, action, asked, key, {"d20": str(asked.d20 or "")})


@router.post("/campaigns/{campaign_id}/rolls", response=Result, summary="Roll dice")
def roll_dice(request: Caller, campaign_id: Id, asked: DiceRoll, key: Key = None) -> Result:
    action = RollDice(asked.dice, asked.reason, asked.secret)
    typed = {"dice": " ".join(map(str, asked.faces)), THE_REST: "roll"}
    done = act(request, party_scope(request, campaign_id, asked.party), action, asked, key, typed)
    return Result(entry=entry_of(done))


@router.post("/campaigns/{campaign_id}/treasure", response=Result, summary="Add treasure")
def log_treasure(request: Caller, campaign_id: Id, asked: Treasure, key: Key = None) -> Result:
    """Needs an open session. A player's find waits for the Referee to accept it."""
    coins = asked.kind == "coins"
    action = LogTreasure(asked.value, asked.name, coins, asked.finder, asked.value_hidden)
    return Result(
        entry=entry_of(
            act(request, party_scope(request, campaign_id, asked.party), action, asked, key)
        )
    )


def _act_for(
    request: Caller,
    action: CharacterAction,
    asked: BaseModel,
    key: str | None,
    typed: Mapping[str, str] | None = None,
) -> CharacterResult:
    done = act(request, character_scope(request, action.character_id), action, asked, key, typed)
    summary = summary_of(done.scope, done.scope.get(Character, action.character_id))
    return CharacterResult(entry=entry_of(done), character=CharacterSummary(**summary))
