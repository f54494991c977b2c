from benchmarks.case import PARTY_ACTION, action, page, party_action
from benchmarks.lookups import character, newest
from benchmarks.stage import Stage
from play.models import Claim, ClaimKind

SESSION = page("session")
PLAYERS_SESSION = page("session", "session-player", by="player")
AMEND = page("amend_session", number=1)
CLAIM = page("claim", claim_id=newest(Claim))
ACCEPT_ALL = action(
    "accept_claims", SESSION, given=action("log_kill", PLAYERS_SESSION, name="Ogre")
)
END = party_action("end_session", SESSION, given=ACCEPT_ALL)
APPROVE = party_action("approve_session", SESSION, given=END)


def halved(stage: Stage) -> dict[str, int]:
    coins = newest(Claim, kind=ClaimKind.COINS, session__number=1)(stage)
    return {f"value-{coins}": 700}


def shares(stage: Stage) -> dict[str, int]:
    return {f"gold-{character(name)(stage)}": 20 for name in ("Hilde", "Pip", "Corwin")}


# This and its confirmation rework every later session.
AMENDING = page(
    "amend_session", "amend-preview", on=AMEND, number=1, more=halved,
    budget=PARTY_ACTION, grows=True,
)  # fmt: skip

CASES = [
    SESSION,
    PLAYERS_SESSION,
    CLAIM,
    ACCEPT_ALL,
    END,
    APPROVE,
    AMENDING,
    party_action("confirm_amendment", AMENDING, "amend-first-session", grows=True),
    AMEND,
    page("session", "session-ended", given=END),
    page("session_recap", by="player", number=2),
    action("log_treasure", PLAYERS_SESSION, value=120),
    action("log_kill", PLAYERS_SESSION, name="Goblin", count=2),
    action("accept_claim", SESSION),
    action("reject_claim", SESSION),
    action("correct_claim", CLAIM, value=30),
    party_action("share_evenly", SESSION),
    party_action("share_by_amounts", SESSION, more=shares),
    action("set_attendance", SESSION),
    action("name_session", SESSION, title="The long stair"),
    action("write_session_note", PLAYERS_SESSION, text="We went *down*. " * 40),
    action("adjust_award", SESSION, given=END, adjustment=100),
    action("resume_session", SESSION, given=END),
    action("open_session", SESSION, given=APPROVE),
]
