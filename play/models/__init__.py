from play.models.call import Answer, Call, Standing
from play.models.claim import Claim, ClaimKind, Verdict
from play.models.encounter import Combatant, Encounter, FightStage, MonsterGroup
from play.models.foe import Foe, FoeEffect, FoeState, IncomingAttack
from play.models.receipt import Receipt
from play.models.referee_notes import RefereeNotes
from play.models.roll import Roll
from play.models.session import Attendance, GameSession, SessionNote, Stage

__all__ = [
    "Answer",
    "Attendance",
    "Call",
    "Claim",
    "ClaimKind",
    "Combatant",
    "Encounter",
    "FightStage",
    "Foe",
    "FoeEffect",
    "FoeState",
    "GameSession",
    "IncomingAttack",
    "MonsterGroup",
    "Receipt",
    "RefereeNotes",
    "Roll",
    "SessionNote",
    "Stage",
    "Standing",
    "Verdict",
]
