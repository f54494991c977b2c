from decimal import Decimal
from typing import Annotated, Any

from ninja import Router
from pydantic import BaseModel, Field, PlainSerializer

from campaigns.scope import CampaignScope
from characters.health.vitals import maximum_hp
from characters.levels.queries import waiting_levels
from characters.models import Character, Item, Status
from characters.queries import can_edit, effects_of, items_of, sheet_of
from characters.sheet.daily import used_today
from characters.town.trade import knows_price
from rules.engine.gear import format_size
from rules.engine.sheet import Sheet
from treasure_trek.api.access import Caller, Id, character_scope

Gold = Annotated[Decimal, PlainSerializer(lambda gold: f"{gold:.2f}", str)]
router = Router()


class CharacterSummary(BaseModel):
    id: int
    campaign_id: int
    name: str
    player_id: int = Field(description="One of the campaign's members.")
    paper_player: str = Field(description="Who plays the character on paper. Blank if nobody does.")
    editable: bool = Field(description="Whether this token may act for the character.")
    status: Status
    hireling: bool
    kind: str
    character_class: str
    level: int
    hp: int
    max_hp: int
    critical: bool
    exp: int
    gold: Gold


class Statistic(BaseModel):
    score: int
    bonus: int
    check_mod: int
    save_mod: int


class Attack(BaseModel):
    name: str
    thrown: bool
    to_hit: int
    damage: str


class Gear(BaseModel):
    id: int
    name: str
    count: int
    place: str
    container_id: int | None
    size: str
    price: Gold | None = Field(description="Null if it has none, or it is hidden from you.")


class Effect(BaseModel):
    summary: str
    seconds_left: int | None


class CharacterSheet(CharacterSummary):
    history: str
    alignment: str
    languages: list[str]
    taboos: list[str]
    evasion: int
    armor: int
    speed: int
    statistics: dict[str, Statistic]
    skills: dict[str, int]
    spell_slots: list[int]
    levels_waiting: int
    traits: list[str]
    spent_traits: list[str] = Field(description="The once-a-day traits used since 06:00.")
    attacks: list[Attack]
    effects: list[Effect]
    items: list[Gear]


@router.get("/characters/{character_id}", response=CharacterSheet, summary="Read a character")
def read_character(request: Caller, character_id: Id) -> CharacterSheet:
    """The sheet, with its derived numbers. Mods and Evasion are percentages."""
    scope = character_scope(request, character_id)
    character = scope.get(Character, character_id)
    sheet, spent = sheet_of(scope, character), used_today(scope, character)
    clock = scope.party.clock
    effects = [
        Effect(summary=each.summary, seconds_left=each.ends_at and each.ends_at - clock)
        for each in effects_of(scope, character)
    ]
    return CharacterSheet(
        **summary_of(scope, character),
        **_derived(sheet),
        taboos=list(character.taboos),
        spent_traits=[trait.name for trait in sheet.traits if trait.key in spent],
        levels_waiting=waiting_levels(character),
        effects=effects,
        items=[_gear(scope, item) for item in items_of(scope, character)],
    )


def summary_of(scope: CampaignScope, character: Character) -> dict[str, Any]:
    return vars(character) | {
        "editable": can_edit(scope, character),
        "level": character.level,
        "max_hp": maximum_hp(character),
        "critical": character.is_critical,
        "languages": character.spoken,
    }


def _derived(sheet: Sheet) -> dict[str, Any]:
    return {
        "evasion": sheet.evasion.total,
        "armor": sheet.armor.total,
        "speed": sheet.speed.total,
        "statistics": {
            s.statistic.value: Statistic(
                score=s.score, bonus=s.bonus, check_mod=s.check.total, save_mod=s.save.total
            )
            for s in sheet.statistics
        },
        "skills": {line.skill.value: line.mod.total for line in sheet.skills},
        "spell_slots": sheet.spell_slots,
        "traits": [trait.name for trait in sheet.traits],
        "attacks": [
            Attack(
                name=a.weapon.full_name,
                thrown=a.thrown,
                to_hit=a.to_hit.total,
                damage=str(a.damage),
            )
            for a in sheet.attacks
        ],
    }


def _gear(scope: CampaignScope, item: Item) -> Gear:
    return Gear(
        id=item.id,
        name=item.full_name,
        count=item.count,
        place=item.place,
        container_id=item.container_id,
        size=format_size(item.size),
        price=item.price if knows_price(scope, item) else None,
    )
