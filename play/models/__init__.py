from play.models.claim import Claim, ClaimKind, Verdict
from play.models.receipt import Receipt
from play.models.session import Attendance, GameSession, SessionNote, Stage

__all__ = [
    "Attendance",
    "Claim",
    "ClaimKind",
    "GameSession",
    "Receipt",
    "SessionNote",
    "Stage",
    "Verdict",
]
