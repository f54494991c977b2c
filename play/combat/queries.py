"""Reading the running fight and its monsters."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from campaigns.ordering import in_order
from campaigns.scope import CampaignScope
from characters.models import Character
from play.models import (
    Encounter,
    FightStage,
    Foe,
    FoeEffect,
    FoeState,
    IncomingAttack,
    MonsterGroup,
)
from play.models.combat import UNSEEN
from rules.engine import monsters
from rules.engine.mods import Mod
from rules.engine.refusal import Refusal


def running_fight(scope: CampaignScope) -> Encounter | None:
    return next(
        iter(scope.rows(Encounter, party_id=scope.party_id, stage=FightStage.RUNNING)), None
    )


def prepared_encounters(scope: CampaignScope) -> list[Encounter]:
    return in_order(scope.rows(Encounter, stage=FightStage.PREPARED))


def require_fight(scope: CampaignScope) -> Encounter:
    if fight := running_fight(scope):
        return fight
    raise Refusal("No fight is running now, so nothing was changed.")


def groups_of(scope: CampaignScope, encounter: Encounter) -> dict[int, MonsterGroup]:
    return {group.id: group for group in scope.rows(MonsterGroup, encounter_id=encounter.id)}


def foes_of(scope: CampaignScope, encounter: Encounter) -> list[Foe]:
    return scope.rows(Foe, encounter_id=encounter.id)


def foes_by_group(scope: CampaignScope, encounter: Encounter) -> dict[int, list[Foe]]:
    grouped = defaultdict(list)
    for foe in foes_of(scope, encounter):
        grouped[foe.group_id].append(foe)
    return grouped


def standing_foes(scope: CampaignScope) -> list[Foe]:
    """The monsters still fighting that this member knows of: none, when there is no fight."""
    fight = running_fight(scope)
    return [foe for foe in _known_foes(scope, fight) if foe.standing] if fight else []


def _known_foes(scope: CampaignScope, fight: Encounter) -> list[Foe]:
    return [foe for foe in foes_of(scope, fight) if scope.is_referee or not foe.unseen]


def public_name(group: MonsterGroup, foes: Iterable[Foe]) -> str:
    """For what players read. It counts only those that the party notices."""
    unseen = [foe.unseen for foe in foes]
    if unseen and all(unseen):
        return UNSEEN
    return f"{group.name} ×{count}" if (count := unseen.count(False)) > 1 else group.name


def survivors(scope: CampaignScope, group: MonsterGroup) -> list[Foe]:
    """Those that neither died nor fled, during the fight or after it."""
    foes = scope.rows(Foe, encounter_id=group.encounter_id)
    gone = (FoeState.DEAD, FoeState.FLED)
    return [foe for foe in foes if foe.group_id == group.id and foe.state not in gone]


def morale_tests(scope: CampaignScope, fight: Encounter) -> int:
    foes = foes_of(scope, fight)
    dead, out = sum(f.state == FoeState.DEAD for f in foes), sum(not f.standing for f in foes)
    return monsters.morale_tests(dead, out, len(foes))


def group_of(scope: CampaignScope, foe: Foe) -> MonsterGroup:
    """The monster's statistics, which are not for players to see."""
    scope.rows(MonsterGroup, encounter_id=foe.encounter_id)
    return scope.get(MonsterGroup, foe.group_id)


def standing_foe(scope: CampaignScope, foe_id: int) -> Foe:
    """A monster to aim at. A prepared or unseen one gets the answer of one that does not exist."""
    for foe in _known_foes(scope, require_fight(scope)):
        if foe.id == foe_id and foe.standing:
            return foe
        if foe.id == foe_id:
            gone = "is already dead" if foe.state == FoeState.DEAD else f"has {foe.state}"
            raise Refusal(f"{foe} {gone}, so nothing was rolled or spent. Pick another target.")
    raise Refusal("That monster is not in this fight. Pick another target.")


def foe_effects(scope: CampaignScope, encounter: Encounter) -> dict[int, list[FoeEffect]]:
    """Those still in force, by the monster's id."""
    effects = defaultdict(list)
    for effect in scope.rows(FoeEffect, encounter_id=encounter.id):
        if effect.ends_at is None or effect.ends_at > scope.party.clock:
            effects[effect.foe_id].append(effect)
    return effects


def effects_on(scope: CampaignScope, foe: Foe) -> list[FoeEffect]:
    return foe_effects(scope, scope.get(Encounter, foe.encounter_id))[foe.id]


def foe_mods(effects: list[FoeEffect]) -> list[Mod]:
    return [effect.as_rule() for effect in effects if effect.applies_to]


def able_foes(scope: CampaignScope, encounter: Encounter, group_id: int) -> list[Foe]:
    """The monsters of a group that can attack."""
    effects = foe_effects(scope, encounter)
    return [
        foe
        for foe in foes_by_group(scope, encounter)[group_id]
        if foe.standing and not any(effect.disabling for effect in effects[foe.id])
    ]


def waiting_attacks(scope: CampaignScope, encounter: Encounter) -> list[IncomingAttack]:
    return scope.rows(IncomingAttack, encounter_id=encounter.id, waiting=True)


def attacks_on(scope: CampaignScope, character: Character) -> list[IncomingAttack]:
    if (fight := running_fight(scope)) is None:
        return []
    scope.preload(IncomingAttack, encounter_id=fight.id, waiting=True)
    return scope.rows(
        IncomingAttack, character_id=character.id, encounter_id=fight.id, waiting=True
    )


def require_waiting(scope: CampaignScope) -> list[IncomingAttack]:
    if attacks := waiting_attacks(scope, require_fight(scope)):
        return attacks
    raise Refusal("Every attack has been answered already.")


def waiting_attack(scope: CampaignScope, attack_id: int) -> IncomingAttack:
    attack, fight = scope.find(IncomingAttack, attack_id), running_fight(scope)
    if attack is None or not attack.waiting:
        raise Refusal("That attack has already been answered or called off. Nothing was rolled.")
    if fight is None or fight.id != attack.encounter_id:
        raise Refusal("That fight is over, so the attack needs no answer.")
    return attack


@dataclass(frozen=True)
class Undead:
    foe: Foe
    group: MonsterGroup

    @property
    def hit_dice(self) -> Decimal:
        return self.group.hit_dice


def standing_undead(scope: CampaignScope) -> list[Undead]:
    """Weakest first."""
    everyone = (Undead(foe, group_of(scope, foe)) for foe in standing_foes(scope))
    return sorted((each for each in everyone if each.group.undead), key=lambda each: each.hit_dice)
