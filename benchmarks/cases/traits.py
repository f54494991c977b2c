from benchmarks.case import Case, action, page
from benchmarks.lookups import item
from benchmarks.stage import Stage
from characters.sheet.actions.details import SetValues
from rules.engine.experience import THRESHOLDS


def at_the_top(stage: Stage) -> None:
    values = {"level": 12, "exp": THRESHOLDS[12], "gold": 50_000}
    stage.table.rule(SetValues(stage.character.id, values, "Years pass"))


def sheet_of(first_name: str, name: str, **options: object) -> Case:
    return page("sheet", f"sheet-{name}", by="player", of=first_name, **options)


CLERIC = sheet_of("Brother", "cleric")
SAINT = sheet_of("Brother", "level-12", given=at_the_top)
SCHOLAR, THIEF = sheet_of("Ysolde", "scholar"), sheet_of("Pip", "thief")
JUDGING = page("sheet", of="Brother")
TAKE_BLADE = action("add_item", page("find_item", of="Brother", shelf="Melee"), ref="site-dagger")
DRAW_BLADE = action(
    "move_item", page("gear", of="Brother", item=item("Dagger")), given=TAKE_BLADE,
    to="hands", swap_with=item("Mace"),
)  # fmt: skip
TRANSGRESS = action("attack", CLERIC, given=DRAW_BLADE, way=item("Dagger"), difficulty=40)
FAIL_TO_READ = action("linguist", SCHOLAR, subject="The runes", **{"die-d20": 20})
WORKSHOP = page("artificer", by="player", of="Ysolde", given=at_the_top)
PROPOSE = action(
    "propose_artifice", WORKSHOP, item_id=item("Dagger"),
    effect="mod", mod_target="to_hit", mod_amount=5,
)  # fmt: skip
AGREE = action("agree_to_artifice", page("artificer", of="Ysolde"), given=PROPOSE)
MONTH = action("move_clock", "referee_screen", seconds="30 days")

CASES = [
    *(CLERIC, SAINT, SCHOLAR, THIEF, FAIL_TO_READ, WORKSHOP, PROPOSE, AGREE),
    action(
        "turn_undead",
        CLERIC,
        hit_dice=1,
        given=action(
            "move_item",
            page("gear", of="Brother", item=item("Holy Symbol")),
            to="hands",
            swap_with=item("Mace"),
        ),
    ),
    action("miracle", SAINT, plea="Part the lake"),
    action("impose_mod", JUDGING),
    action("impose_donation", JUDGING, gold=50),
    action("forgive", "referee_screen", given=TRANSGRESS),
    action("freespell", SCHOLAR, given=at_the_top, subject="The sealed door"),
    action("lift_lock", page("sheet", of="Ysolde"), given=FAIL_TO_READ),
    action("anticipate", THIEF, afresh=True, given=action("change_hp", THIEF, amount=4, how="hit")),
    action("drop_artifice", WORKSHOP, given=PROPOSE),
    action("finish_artifice", WORKSHOP, given=(AGREE, MONTH)),
]
