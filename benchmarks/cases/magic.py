from benchmarks.case import action, page
from benchmarks.cases.combat import RESOLVE
from benchmarks.lookups import item, newest
from characters.models import KnownSpell
from play.models import Foe

SCHOLAR, CLERIC = {"by": "player", "of": "Ysolde"}, {"by": "player", "of": "Brother"}
BOOK, REFEREES_BOOK = page("magic", **SCHOLAR), page("magic", "magic-referee", of="Ysolde")
NEW_SPELLS = page("new_spells", **SCHOLAR)
LEARN = action("learn_spell", NEW_SPELLS, ref="site-dowse-for-magic")
WRITE_IN = action("finish_learning", REFEREES_BOOK, given=LEARN)
DOWSE = newest(KnownSpell)
STUDY = action("study", BOOK, given=WRITE_IN, spell=DOWSE)
FINISH_STUDY = action("finish_study", REFEREES_BOOK, given=STUDY)
CONCENTRATE = action("cast_spell", page("cast", spell_id=DOWSE, given=FINISH_STUDY, **SCHOLAR))
DART = page(
    "cast", "cast-form", given=RESOLVE, spell_id=newest(KnownSpell, name="Cinder Dart"), **SCHOLAR
)
BLESS = action(
    "cast_spell",
    page("cast", ref="site-knit-flesh", **CLERIC),
    target=lambda stage: f"character-{stage.named('Hilde').id}",
)
ITEM_MAGIC = page("item_magic", item_id=item("Battle Axe"))
SCROLL = page("new_scroll")

CASES = [
    *(BOOK, NEW_SPELLS, LEARN, WRITE_IN, STUDY, FINISH_STUDY, DART, ITEM_MAGIC, SCROLL),
    page("cast", **SCHOLAR),
    action("cast_spell", DART, target=lambda stage: f"foe-{newest(Foe)(stage)}"),
    action("stop_concentrating", BOOK, given=CONCENTRATE),
    action("strike_spell", REFEREES_BOOK),
    action("pray", page("magic", **CLERIC), given=BLESS),
    action("enchant", ITEM_MAGIC, mod_target="to_hit", mod_amount=5),
    action("give_scroll", SCROLL, spell="site-cinder-dart"),
]
