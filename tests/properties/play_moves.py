"""For each of the party's actions, how to make up a plausible one."""

from campaigns.actions.settings import SetSwitch
from characters.models import Character, Effect, Item, Lock, PreparedSpell, Setback
from play.actions import (
    amendments,
    anticipation,
    appraisal,
    attacks,
    awards,
    calls,
    casting,
    claims,
    clerics,
    defence,
    encounters,
    foes,
    monster_attacks,
    party,
    purse,
    referee_notes,
    rolls,
    rounds,
    scholars,
    session_notes,
    sessions,
    time,
    travel,
    turns,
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
from play.rolls.rerolls import Reroll
from play.sessions.amendments import Amendment, Kills
from rules.engine import traits
from rules.engine.house_rules import SWITCHES
from rules.engine.trials import TRIALS
from rules.spans import DAY, HOUR, MINUTE
from tests.properties.character_moves import CONDITIONS, effect, find


def _amend(pick):
    session = pick.row(GameSession, lambda each: each.is_settled)
    finds = [c for c in pick.seat.rows(Claim, session_id=session.id) if c.is_accepted and c.value]
    amendment = pick.of(
        Amendment(values={claim.id: pick.gold(3000) for claim in finds[:1]}),
        Amendment(present={pick.id(Character): pick.flip()}),
        Amendment(adjustments={pick.id(Character): pick.number(-3000, 3000)}),
        Amendment(more_treasure={"Idol": pick.gold(3000)}),
        Amendment(more_kills={"Troll": Kills(2, 10)}),
        Amendment(withdrawn=session.stage == "approved"),
    )
    return session.number, amendment


def _open_claim(pick):
    session = pick.row(GameSession, lambda each: not each.is_settled)
    return pick.row(Claim, lambda claim: claim.session_id == session.id)


def _correct(pick):
    claim = _open_claim(pick)
    return claim.id, claim.name, pick.gold(), pick.of(None, pick.character()), pick.flip(), 2, 5


def _call(pick):
    stakes = {"damage": pick.of("", "2d6"), "condition": pick.of("", *CONDITIONS)}
    flags = {name: pick.flip(0.3) for name in ("secret", "physical", "half_on_success")}
    return {"trial": pick.of(*TRIALS), "character_ids": pick.characters(), **stakes, **flags}


def _foe(pick):
    return pick.in_fight(Foe, lambda foe: foe.standing).id


def _attack(pick):
    owner_id, item_id = pick.item(lambda item: item.damage and item.place == "hands")
    thrown = pick.seat.get(Item, item_id).throwable and pick.flip()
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
        return (pick.of(*[row for row in pick.seat.rows(model) if fits(row)][-1:]).character_id,)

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
    session_notes.WriteSessionNote: lambda pick: (pick.row(GameSession).number, pick.draft()),
    referee_notes.WriteRefereeNotes: lambda pick: (pick.draft(),),
    claims.LogTreasure: lambda pick: (
        pick.gold(3000),
        "Hoard",
        pick.flip(),
        pick.of(None, pick.character()),
        pick.flip(0.3),
    ),
    claims.LogKill: lambda pick: ("Goblin", pick.number(1, 5), pick.of(None, 5)),
    claims.AcceptClaim: lambda pick: (_open_claim(pick).id,),
    claims.AcceptAll: _nothing,
    claims.CorrectClaim: _correct,
    claims.RejectClaim: lambda pick: (_open_claim(pick).id, pick.flip(0.2)),
    awards.ApproveSession: lambda pick: (None, tuple(c.id for c in pick.seat.rows(Claim))),
    amendments.AmendSession: _amend,
    purse.ShareEvenly: lambda pick: (pick.of(None, pick.gold()),),
    purse.ShareByAmounts: lambda pick: (tuple((pk, pick.gold(20)) for pk in pick.characters()),),
    # The Referee's screen
    party.DamageParty: lambda pick: (pick.characters(), "1d6", pick.flip()),
    party.HealParty: lambda pick: (pick.characters(), "4d6"),
    party.ChangePartyGold: lambda pick: (pick.characters(), pick.gold() - 50),
    party.EquipParty: lambda pick: (pick.characters(), find(pick)),
    party.AffectParty: lambda pick: (pick.characters(), *effect(pick)),
    travel.SetAwayFromTown: lambda pick: (pick.flip(0.3),),
    travel.SetMountsLeftBehind: lambda pick: (pick.flip(0.3),),
    time.MoveClock: lambda pick: (pick.of(MINUTE, 10 * MINUTE, 55 * MINUTE, 4 * HOUR, 30 * DAY),),
    time.Rest: lambda pick: (pick.of(HOUR, 8 * HOUR, 3 * DAY), "1d6", pick.flip(), pick.flip()),
    # Rolls and traits
    rolls.RollCheck: lambda pick: (pick.character(), pick.of(*TRIALS)),
    rolls.RollDice: lambda pick: ("2d6+1",),
    calls.CallRoll: _call,
    calls.AnswerCall: lambda pick: pick.owned(Answer, lambda answer: answer.is_waiting),
    calls.RollTheRest: _waiting_call,
    calls.CancelCall: _waiting_call,
    Reroll: _latest(Roll, lambda roll: roll.replay),
    anticipation.Anticipate: _latest(Setback, lambda setback: True),
    appraisal.Appraise: lambda pick: (
        pick.having(traits.APPRAISAL),
        pick.id(Item, lambda item: item.value_hidden),
    ),
    clerics.TurnUndead: lambda pick: (pick.having(traits.TURN_UNDEAD), None, 2, 80),
    clerics.BeholdTheMiracle: lambda pick: (pick.having(traits.BEHOLD_THE_MIRACLE),),
    scholars.Decipher: lambda pick: (pick.having(traits.LINGUIST), pick.of("Runes", "A map")),
    scholars.Freespell: lambda pick: (pick.having(traits.FREESPELL), pick.of("Gate", "Bridge")),
    scholars.LiftLock: lambda pick: pick.owned(Lock),
    casting.Cast: _cast,
    casting.StopConcentrating: lambda pick: pick.owned(Effect, lambda e: e.concentration)[:1],
    # Fights
    encounters.AddMonsters: lambda pick: (
        pick.ref("monsters"),
        pick.number(1, 3),
        None,
        pick.encounter("prepared", "running") if pick.flip() else None,
    ),
    encounters.RenameEncounter: lambda pick: (pick.encounter("prepared"), "Lair"),
    encounters.DiscardEncounter: lambda pick: (pick.encounter("prepared"),),
    encounters.StartFight: lambda pick: (
        pick.encounter("prepared"),
        pick.of("none", "party", "monsters"),
    ),
    encounters.EndFight: _nothing,
    foes.EditMonsters: lambda pick: (pick.id(MonsterGroup), {"guile": pick.number(3, 18)}),
    foes.RemoveMonsters: lambda pick: (pick.id(MonsterGroup),),
    foes.SetFoeHP: lambda pick: (_foe(pick), pick.number(0, 12)),
    foes.HurtFoe: lambda pick: (_foe(pick), pick.number(1, 4)),
    foes.SetMorale: lambda pick: (pick.of("fled", "standing"), pick.in_fight(Foe).id),
    foes.AddFoeCondition: lambda pick: (_foe(pick), "Asleep", pick.span(), True),
    foes.RemoveFoeEffect: lambda pick: (pick.id(FoeEffect),),
    monster_attacks.MonstersAttack: lambda pick: (pick.in_fight(MonsterGroup).id,),
    monster_attacks.ChangeAttack: lambda pick: (_waiting(pick).id, 30, "2d8"),
    monster_attacks.CallOffAttacks: lambda pick: (_waiting(pick).id,),
    attacks.Attack: _attack,
    attacks.Reload: lambda pick: pick.item(lambda item: item.unloaded),
    defence.Defend: lambda pick: ((attack := _waiting(pick)).character_id, attack.id),
    defence.DefendForAll: _nothing,
    defence.DefendAgainst: lambda pick: (pick.character(), "1d8", pick.number(0, 9)),
    rounds.CloseDeclarations: _nothing,
    rounds.NextRound: _nothing,
    rounds.PassTurn: lambda pick: (pick.in_fight(Combatant).id,),
    rounds.SetFightOptions: lambda pick: (pick.flip(0.3),),
    rounds.Reorder: lambda pick: (pick.in_fight(Combatant).id, pick.flip()),
    rounds.JoinFight: lambda pick: (pick.character(),),
    rounds.LeaveFight: _fighter,
    turns.Declare: lambda pick: (*_fighter(pick), "Charge"),
    turns.DeclareForMonsters: lambda pick: (pick.in_fight(Combatant).id, "Howl"),
    turns.Adapt: _fighter,
    turns.Move: _fighter,
    turns.EndTurn: _fighter,
}
