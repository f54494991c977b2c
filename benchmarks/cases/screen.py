from benchmarks.case import action, page, party_action
from benchmarks.cases.sheet import DIE, SHEET

SCREEN = page("referee_screen")
AWAY = party_action("set_away", SCREEN)
LIGHT = action("light_item", SHEET, of="Ysolde")
FALL = action("change_hp", SHEET, amount=500, how="harm")
STABILIZE = action("stabilize", SCREEN, given=FALL)
PASS_ON = action("pass_on_gear", SCREEN, given=DIE)
BRING_BACK = (PASS_ON, action("bring_back", "story"))

CASES = [
    SCREEN,
    AWAY,
    LIGHT,
    STABILIZE,
    PASS_ON,
    page("referee_entrance", status=302),
    party_action("damage_party", SCREEN, who="all", amount=4),
    party_action("heal_party", SCREEN, who="all", amount=2),
    party_action("change_party_gold", SCREEN, who="all", amount=10),
    party_action("equip_party", SCREEN, who="all", name="Torch"),
    party_action("affect_party", SCREEN, who="all", label="Chilled", seconds="1 hour"),
    party_action("move_clock", SCREEN, given=LIGHT),
    party_action("rest", SCREEN),
    party_action("set_mounts_left", SCREEN),
    action("save_referee_notes", SCREEN, text="The Sexton is Hilde's brother. " * 30),
    action("put_out_item", SHEET, of="Ysolde", given=LIGHT),
    action("recover", SHEET, given=(STABILIZE, action("move_clock", SCREEN, seconds="1 day"))),
    action("bury_with_gear", SCREEN, given=DIE),
    action("return_gear", "sheet", given=BRING_BACK),
    action("let_gear_stay", "sheet", given=BRING_BACK),
]
