from functools import partial

from benchmarks.case import action, page
from benchmarks.changes import everything, gold
from benchmarks.lookups import newest, player_of
from campaigns.models import Entry

hot_page = partial(page, by="player", hot=True)
SHEET = hot_page("sheet", changes=(), budget=1.1)
REFEREES_SHEET = page("sheet", "sheet-referee", of="Ysolde")
STORY = page("story", by="player")
DAMAGE = action(
    "change_hp", SHEET, "damage", amount=3, how="hit", just_rolled=True, hot=True, budget=3.5
)
SPEND = action("change_gold", SHEET, amount="1.5", reason="ale")
VALUES = page("set_values")
LEND = action("lend_character", "story", member_id=player_of("Pip"))
DIE = action("mark_dead", STORY)

CASES = [
    SHEET,
    hot_page("sheet", "sheet-changed", just_rolled=True, budget=1.45),
    hot_page("sheet", "sheet-gold", changes=(gold,), budget=1.45),
    hot_page("sheet", "sheet-cold", changes=(everything,), just_rolled=True, budget=4),
    hot_page("party", changes=(), budget=1.1),
    hot_page("party", "party-changed", just_rolled=True, budget=1.65),
    hot_page("party", "party-gold", changes=(gold,), budget=1.65),
    hot_page("live", "table-action", whole_table=True, budget=8),
    DAMAGE,
    REFEREES_SHEET,
    STORY,
    VALUES,
    LEND,
    DIE,
    page("my_sheet"),
    page("character_history", by="player"),
    action("change_hp", SHEET, "heal", amount=2, how="heal"),
    SPEND,
    action("undo", SHEET, given=SPEND, entry_id=newest(Entry)),
    action("add_effect", REFEREES_SHEET, label="Blessed", applies_to="evasion", amount=5),
    action("remove_effect", REFEREES_SHEET),
    action("save_notes", STORY, text="The well is *not* dry. " * 40),
    action("rename_character", STORY, name="Hilde the Bold"),
    action("save_values", VALUES, brawn=17, reason="A blessing"),
    action("retire_character", STORY),
    action("bring_back", "story", given=DIE),
    action("end_loan", "story", given=LEND),
    action("set_paper_player", "story", paper_player="Gran"),
    action("hand_over_character", "story", member_id=player_of("Pip")),
]
