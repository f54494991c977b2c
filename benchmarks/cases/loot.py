from django.core.files.base import ContentFile

from adventures.handouts.actions import AddHandout
from adventures.hoards.actions import RevealHoard, TakeLoot
from adventures.models import Handout, Loot, Section
from adventures.places.actions import AddPlace, EnterRoom
from benchmarks.case import action, page
from benchmarks.cases.paper import photograph
from benchmarks.cases.sessions import END, PLAYERS_SESSION, SESSION
from benchmarks.lookups import newest
from benchmarks.stage import Stage
from characters.gear.actions.loadout import MoveItem
from characters.models import Item

LINE = "1,200 sp, 45 gp, jet ring 500 gp, 3 garnets 50 gp each"


def in_a_vault(stage: Stage) -> None:
    stage.table.rule(AddPlace("# The Vault\n\n## 1. Shrine\n\nDust.\n"))
    stage.table.rule(EnterRoom(newest(Section, kind="room")(stage)))


def a_hoard(stage: Stage) -> None:
    in_a_vault(stage)
    stage.table.rule(RevealHoard(LINE))


def two_passages(stage: Stage) -> None:
    for title in ("A seal", "A note"):
        stage.table.rule(AddHandout(title, "Wax."))


def set_down(stage: Stage) -> None:
    hilde = stage.character.id
    [garnet] = stage.table.rule(TakeLoot(hilde, newest(Loot)(stage))).created(Item)
    stage.table.rule(MoveItem(hilde, garnet, "ground"))


SHEET = page("sheet", "sheet-with-loot", by="player", given=a_hoard)
ROOM = page("referee_screen", "screen-with-loot", given=a_hoard)
PASSAGE = action("add_handout", "handouts", text="The door is *wet*. " * 20)
PICTURE = action(
    "add_handout", "handouts", "add-picture", budget=None, sizeless=True,
    picture=lambda stage: ContentFile(photograph(), name="door.jpg"),
)  # fmt: skip
HANDOUT = page("handout", given=PASSAGE, handout_id=newest(Handout))

CASES = [
    SHEET,
    ROOM,
    action("reveal_hoard", SESSION, given=in_a_vault, line=LINE),
    action("take_loot", SHEET),
    action("take_coins", SHEET),
    action("carry_find", PLAYERS_SESSION),
    action("correct_loot", ROOM, value=80),
    action("remove_loot", ROOM),
    action("count_loot", SESSION, given=(a_hoard, END)),
    action("count_item", SESSION, given=(a_hoard, set_down, END)),
    page("handouts", given=PASSAGE),
    PASSAGE,
    PICTURE,
    HANDOUT,
    page(
        "handout_picture", by="player", given=PICTURE, sizeless=True, handout_id=newest(Handout),
        digest=lambda stage: Handout.objects.get(id=newest(Handout)(stage)).picture,
    ),
    action("show_handout", HANDOUT),
    action("reword_handout", HANDOUT, title="The door"),
    action("order_handouts", page("handouts", given=two_passages)),
    action("remove_handout", HANDOUT),
    action("put_away", page("sheet", by="player", given=PASSAGE)),
]  # fmt: skip
