from functools import partial

from benchmarks.case import FIGHT_ACTION, action, page, party_action
from benchmarks.cases.sheet import SHEET
from benchmarks.lookups import item, monsters, newest
from play.models import Combatant, Encounter, Foe, IncomingAttack, MonsterGroup

ENCOUNTERS = page("encounters")
PREPARE = party_action(
    "add_monsters", ENCOUNTERS, ref="site-goblin", count=monsters, encounter_id=""
)
START = party_action("start_fight", ENCOUNTERS, given=PREPARE, encounter_id=newest(Encounter))
DECLARING = page("fight", "fight-declaring", given=START)
RESOLVE = party_action("close_declarations", DECLARING)
FIGHT = page("fight", given=RESOLVE)
FIGHTING = page("sheet", "sheet-in-a-fight", by="player", given=RESOLVE)
ASSAULT = party_action("monsters_attack", FIGHT)
GROUP = page("monsters", given=RESOLVE, group_id=newest(MonsterGroup))
FOE = page("fight", "fight-monster", given=RESOLVE, foe=newest(Foe))
CURSE = action("add_foe_condition", FOE, label="Blinded")
PLACE = page("fight", "fight-place", given=RESOLVE, place=newest(Combatant, group=None))
LEAVE = action("leave_fight", PLACE)
shooting = partial(action, of="Marisol")
DRAW = shooting("move_item", page("gear", item=item("Pistol"), of="Marisol"), to="hands")
SHOOT = shooting("attack", SHEET, given=DRAW, way=item("Pistol"), difficulty=40, **{"die-wear": 2})
hot_action = partial(action, hot=True, budget=FIGHT_ACTION)
THROW = action(
    "attack", FIGHTING, "attack-thrown",
    way=lambda stage: f"{item('Battle Axe')(stage)}-thrown", foe_id=newest(Foe),
)  # fmt: skip
DROP = action("move_item", page("gear", item=item("Battle Axe")), to="ground")
PASTE = page("paste_monsters")
STAT_BLOCKS = "\n".join(
    f"{name}: AC 6 [13], HD 2*, #AT 3, D 1-3/1-3/1-4 + paralysis, MV 90' (30'), ML 9"
    for name in ("Imp", "Hag", "Eel", "Crab", "Moth")
)
PREVIEW = party_action("preview_monsters", PASTE, text=STAT_BLOCKS)

CASES = [
    *(PASTE, PREVIEW),
    party_action("add_pasted", PASTE, given=PREVIEW, to="fight"),
    party_action("add_pasted", PASTE, "add-pasted-to-bestiary", given=PREVIEW, to="bestiary"),
    action("roll_morale", page("fight", given=RESOLVE, place=newest(Combatant, character=None))),
    action("roll_reaction", FIGHT),
    *(ENCOUNTERS, PREPARE, START, DECLARING, RESOLVE, FIGHT, FIGHTING, ASSAULT),
    *(GROUP, FOE, PLACE, CURSE, LEAVE, THROW),
    page("fight", "fight-player", by="player", given=RESOLVE),
    page("referee_screen", "referee-screen-in-a-fight", given=RESOLVE),
    action("rename_encounter", ENCOUNTERS, name="On the stair"),
    action("order_encounters", ENCOUNTERS, given=PREPARE),
    party_action("discard_encounter", ENCOUNTERS),
    action("edit_monsters", GROUP, guile=12),
    party_action("remove_monsters", ENCOUNTERS),
    action("declare", SHEET, given=START, text="I hold the door"),
    action("declare_for", page("fight", given=START, place=newest(Combatant)), text="They rush in"),
    hot_action("attack", FIGHTING, foe_id=newest(Foe), **{"die-d20": 2}),
    action("attack", SHEET, "attack-unopposed", difficulty=40),
    hot_action("defend", FIGHTING, given=ASSAULT, **{"die-d20": 20}),
    action("defend_against", SHEET, hit_dice=2),
    party_action("defend_for_all", FIGHT, given=ASSAULT),
    action(
        "change_attack", page("fight", given=ASSAULT, attack=newest(IncomingAttack)), damage_dice=3
    ),
    party_action("call_off", FIGHT, given=ASSAULT),
    action("adapt", FIGHTING),
    action("move", FIGHTING, "move-as-the-action"),
    action("end_turn", FIGHTING),
    shooting("reload", SHEET, given=SHOOT),
    action("pick_up", SHEET, given=DROP),
    action("hurt_foe", FOE, damage=1),
    action("set_foe_hp", FOE, hp=9),
    action("set_morale", FOE, state="fled"),
    action("remove_foe_effect", FOE, given=CURSE),
    action("join_fight", FIGHT, given=LEAVE),
    action("pass_turn", FIGHT),
    action("reorder", PLACE),
    action("fight_options", FIGHT),
    party_action("next_round", FIGHT),
    party_action("end_fight", FIGHT),
]
