from benchmarks.case import FIGHT_ACTION, action, page, party_action
from benchmarks.cases.sheet import SHEET

CALL = party_action("call_roll", "referee_screen")
DICE = page("dice", by="player")
MISS = action("roll_check", SHEET, of="Corwin", trial="guile_check", **{"die-d20": 20})

CASES = [
    CALL,
    DICE,
    page("sheet", "sheet-roll-waiting", by="player", given=CALL),
    action("answer_call", SHEET, given=CALL, hot=True, budget=FIGHT_ACTION),
    party_action("roll_the_rest", "referee_screen", given=CALL),
    party_action("cancel_call", "referee_screen", given=CALL),
    action("roll_check", SHEET, trial="guile_check"),
    action("reroll", SHEET, of="Corwin", given=MISS, afresh=True),
    action("appraise", SHEET),
    action("roll_dice", DICE, dice="2d6+1"),
]
