"""For each of the party's actions, how to make up a plausible one."""

from campaigns.settings.actions import SetSwitch
from characters.models import Character, Effect, Item, Lock, PreparedSpell, Setback
from play.casting.actions.spells import Cast, StopConcentrating
from play.casting.actions.traits import BeholdTheMiracle, Decipher, Freespell, LiftLock, TurnUndead
from play.combat.actions import attacks, encounters, foes, turns
from play.combat.actions.attacks import Defend, DefendAgainst, DefendForAll
from play.combat.actions.foes import CallOffAttacks, ChangeAttack, MonstersAttack
from play.combat.actions.morale import RollMorale, RollReaction
from play.combat.actions.stat_blocks import AddStatBlocks
from play.combat.actions.turns import (
    CloseDeclarations,
    JoinFight,
    LeaveFight,
    NextRound,
    PassTurn,
    Reorder,
    SetFightOptions,
)
from play.models import (
    Answer,
    Claim,
    Combatant,
    Foe,
    FoeEffect,
    GameSession,
    IncomingAttack,
    MonsterGroup,
    Roll,
)
from play.rolls.actions import calls, rolls
from play.rolls.actions.rolls import Anticipate, Appraise
from play.rolls.rerolls import Reroll
from play.screen.actions import (
    AffectParty,
    ChangePartyGold,
    DamageParty,
    EquipParty,
    HealParty,
    WriteRefereeNotes,
)
from play.sessions.actions import awards, sessions
from play.sessions.actions.awards import AmendSession
from play.sessions.actions.finds import (
    AcceptAll,
    AcceptFind,
    CorrectFind,
    LogKill,
    LogTreasure,
    RejectFind,
)
from play.sessions.actions.sessions import ShareByAmounts, ShareEvenly, WriteSessionNote
from play.sessions.amendments import Amendment, Kills
from play.time.actions import MoveClock, Rest, SetAwayFromTown, SetMountsLeftBehind
from play.time.downtime import PassDowntime, Stay
from rules.engine import traits
from rules.engine.house_rules import SWITCHES
from rules.engine.trials import TRIALS
from rules.spans import DAY, HOUR, MINUTE
from tests.factories import stat_blocks as printed
from tests.properties.character_moves import CONDITIONS, effect, find


def _amend(pick):
    session = pick.row(GameSession, lambda each: each.is_settled)
    finds = [c for c in pick.scope.rows(Claim, session_id=session.id) if c.is_accepted and c.value]
    amendment = pick.of(
        Amendment(values={claim.id: pick.gold(3000) for claim in finds[:1]}),
        Amendment(present={pick.id(Character): pick.flip()}),
        Amendment(adjustments={pick.id(Character): pick.number(-3000, 3000)}),
        Amendment(more_treasure={"Idol": pick.gold(3000)}),
        Amendment(more_kills={"Troll": Kills(2, 10)}),
        Amendment(withdrawn=session.stage == "approved"),
    )
    return session.number, amendment


def _open_find(pick):
    session = pick.row(GameSession, lambda each: not each.is_settled)
    return pick.row(Claim, lambda claim: claim.session_id == session.id)


def _correct(pick):
    claim = _open_find(pick)
    return claim.id, claim.name, pick.gold(), pick.of(None, pick.character()), pick.flip(), 2, 5


def _call(pick):
    stakes = {"damage": pick.of("", "2d6"), "condition": pick.of("", *CONDITIONS)}
    flags = {name: pick.flip(0.3) for name in ("secret", "physical", "half_on_success")}
    return {"trial": pick.of(*TRIALS), "character_ids": pick.characters(), **stakes, **flags}


def _foe(pick):
    return pick.in_fight(Foe, lambda foe: foe.standing).id


def _attack(pick):
    owner_id, item_id = pick.item(lambda item: item.damage and item.place == "hands")
    thrown = pick.scope.get(Item, item_id).throwable and pick.flip()
    aim = {"foe_id": _foe(pick)} if pick.flip(0.9) else {"base_odds": 50}
    weapon = {"item_id": item_id, "thrown": thrown} if pick.flip(0.9) else {}
    return {"character_id": owner_id, "switches": {"backstab": pick.flip()}, **weapon, **aim}


def _cast(pick):
    if pick.flip(0.25):
        caster_id, item_id = pick.item(lambda item: item.spell)
        source = {"item_id": item_id}
    else:
        slot = pick.row(PreparedSpell, lambda row: row.ready)
        caster_id, source = slot.character_id, {"spell_id": slot.spell_id, "reverse": slot.reversed}
        if slot.spell_id is None:
            source = {"ref": pick.ref("divine"), "reverse": pick.flip(0.2)}
    aim = pick.of(
        lambda: {"foe_ids": (_foe(pick),)},
        lambda: {"character_ids": (pick.id(Character),)},
        lambda: {"character_ids": (caster_id,)},
        lambda: {"other": "the door"},
    )
    return {"character_id": caster_id, **source, **aim()}


def _waiting(pick):
    return pick.in_fight(IncomingAttack, lambda attack: attack.waiting)


def _fighter(pick):
    return (pick.in_fight(Combatant, lambda each: each.character_id).character_id,)


def _waiting_call(pick):
    return (pick.row(Answer, lambda answer: answer.is_waiting).call_id,)


def _latest(model, fits):
    def choose(pick):
        return (pick.of(*[row for row in pick.scope.rows(model) if fits(row)][-1:]).character_id,)

    return choose


def _nothing(pick):
    return ()


MOVES = {
    SetSwitch: lambda pick: (pick.of(*SWITCHES).key, pick.flip()),
    # Sessions and awards
    sessions.OpenSession: _nothing,
    sessions.EndSession: _nothing,
    sessions.ResumeSession: _nothing,
    sessions.NameSession: lambda pick: (pick.row(GameSession).number, pick.of("Mud", "Gold")),
    sessions.SetAttendance: lambda pick: (pick.id(Character), pick.flip(0.7)),
    sessions.AdjustAward: lambda pick: (pick.character(), pick.number(-900, 900)),
    WriteSessionNote: lambda pick: (pick.row(GameSession).number, pick.draft()),
    WriteRefereeNotes: lambda pick: (pick.draft(),),
    LogTreasure: lambda pick: (
        pick.gold(3000),
        "Hoard",
        pick.flip(),
        pick.of(None, pick.character()),
        pick.flip(0.3),
    ),
    LogKill: lambda pick: ("Goblin", pick.number(1, 5), pick.of(None, 5)),
    AcceptFind: lambda pick: (_open_find(pick).id,),
    AcceptAll: _nothing,
    CorrectFind: _correct,
    RejectFind: lambda pick: (_open_find(pick).id, pick.flip(0.2)),
    awards.ApproveSession: lambda pick: (None, tuple(c.id for c in pick.scope.rows(Claim))),
    AmendSession: _amend,
    ShareEvenly: lambda pick: (pick.of(None, pick.gold()),),
    ShareByAmounts: lambda pick: (tuple((pk, pick.gold(20)) for pk in pick.characters()),),
    # The Referee's screen
    DamageParty: lambda pick: (pick.characters(), "1d6", pick.flip()),
    HealParty: lambda pick: (pick.characters(), "4d6"),
    ChangePartyGold: lambda pick: (pick.characters(), pick.gold() - 50),
    EquipParty: lambda pick: (pick.characters(), find(pick)),
    AffectParty: lambda pick: (pick.characters(), *effect(pick)),
    SetAwayFromTown: lambda pick: (pick.flip(0.3),),
    SetMountsLeftBehind: lambda pick: (pick.flip(0.3),),
    MoveClock: lambda pick: (pick.of(MINUTE, 10 * MINUTE, 55 * MINUTE, 4 * HOUR, 30 * DAY),),
    Rest: lambda pick: (pick.of(HOUR, 8 * HOUR, 3 * DAY, None), "1d6", pick.flip(), pick.flip()),
    PassDowntime: lambda pick: (
        Stay(pick.of(1, 7, 30), pick.gold(2), pick.number(0, 2), pick.flip()),
    ),
    # Rolls and traits
    rolls.RollCheck: lambda pick: (pick.character(), pick.of(*TRIALS)),
    rolls.RollDice: lambda pick: ("2d6+1",),
    calls.CallRoll: _call,
    calls.AnswerCall: lambda pick: pick.owned(Answer, lambda answer: answer.is_waiting),
    calls.RollTheRest: _waiting_call,
    calls.CancelCall: _waiting_call,
    Reroll: _latest(Roll, lambda roll: roll.replay),
    Anticipate: _latest(Setback, lambda setback: True),
    Appraise: lambda pick: (
        pick.having(traits.APPRAISAL),
        pick.id(Item, lambda item: item.value_hidden),
    ),
    TurnUndead: lambda pick: (pick.having(traits.TURN_UNDEAD), None, 2, 80),
    BeholdTheMiracle: lambda pick: (pick.having(traits.BEHOLD_THE_MIRACLE),),
    Decipher: lambda pick: (pick.having(traits.LINGUIST), pick.of("Runes", "A map")),
    Freespell: lambda pick: (pick.having(traits.FREESPELL), pick.of("Gate", "Bridge")),
    LiftLock: lambda pick: pick.owned(Lock),
    Cast: _cast,
    StopConcentrating: lambda pick: pick.owned(Effect, lambda e: e.concentration)[:1],
    # Fights
    encounters.AddMonsters: lambda pick: (
        pick.ref("monsters"),
        pick.number(1, 3),
        None,
        pick.encounter("prepared", "running") if pick.flip() else None,
    ),
    encounters.OrderEncounters: lambda pick: (pick.encounter("prepared"),),
    encounters.RenameEncounter: lambda pick: (pick.encounter("prepared"), "Lair"),
    encounters.DiscardEncounter: lambda pick: (pick.encounter("prepared"),),
    encounters.StartFight: lambda pick: (
        pick.encounter("prepared"),
        pick.of("none", "party", "monsters"),
    ),
    AddStatBlocks: lambda pick: (pick.of(printed.RATS, printed.GHOUL, printed.TALLOW),),
    RollMorale: lambda pick: (pick.in_fight(Combatant).id,),
    RollReaction: _nothing,
    encounters.EndFight: _nothing,
    foes.EditMonsters: lambda pick: (pick.id(MonsterGroup), {"guile": pick.number(3, 18)}),
    foes.RemoveMonsters: lambda pick: (pick.id(MonsterGroup),),
    foes.SetFoeHP: lambda pick: (_foe(pick), pick.number(0, 12)),
    foes.HurtFoe: lambda pick: (_foe(pick), pick.number(1, 4)),
    foes.SetMorale: lambda pick: (pick.of("fled", "standing"), pick.in_fight(Foe).id),
    foes.AddFoeCondition: lambda pick: (_foe(pick), "Asleep", pick.span(), True),
    foes.RemoveFoeEffect: lambda pick: (pick.id(FoeEffect),),
    MonstersAttack: lambda pick: (pick.in_fight(MonsterGroup).id,),
    ChangeAttack: lambda pick: (_waiting(pick).id, 30, "2d8"),
    CallOffAttacks: lambda pick: (_waiting(pick).id,),
    attacks.Attack: _attack,
    attacks.Reload: lambda pick: pick.item(lambda item: item.unloaded),
    Defend: lambda pick: ((attack := _waiting(pick)).character_id, attack.id),
    DefendForAll: _nothing,
    DefendAgainst: lambda pick: (pick.character(), "1d8", pick.number(0, 9)),
    CloseDeclarations: _nothing,
    NextRound: _nothing,
    PassTurn: lambda pick: (pick.in_fight(Combatant).id,),
    SetFightOptions: lambda pick: (pick.flip(0.3),),
    Reorder: lambda pick: (pick.in_fight(Combatant).id, pick.flip()),
    JoinFight: lambda pick: (pick.character(),),
    LeaveFight: _fighter,
    turns.Declare: lambda pick: (*_fighter(pick), "Charge"),
    turns.DeclareForMonsters: lambda pick: (pick.in_fight(Combatant).id, "Howl"),
    turns.Adapt: _fighter,
    turns.Move: _fighter,
    turns.EndTurn: _fighter,
}
