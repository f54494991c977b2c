from adventures.models import Place, Section
from adventures.places.actions import AddPlace, DeletePlace, EnterRoom
from benchmarks.case import action, page, party_action
from benchmarks.stage import Stage

ROOM = (
    "{0}. Vault {0}. 4 Goblins guard 300 sp and a jade cup (40 gp). A wire crosses the floor: "
    "Guile save or 1d6 damage. A door leads to room {1}.\n\n"
)
OPENING = (
    "The Deeps\n\nWandering monsters (6 in 6, every turn)\n1-3 2d4 Goblins\n4-6 1d4 Wolves\n\n"
)
KEY = OPENING + "".join(ROOM.format(n, n % 300 + 1) for n in range(1, 301))


def place_id(stage: Stage) -> int:
    return Place.objects.filter(campaign_id=stage.table.campaign_id).latest("id").id


def room_id(stage: Stage) -> int:
    return Section.objects.get(place_id=place_id(stage), label="150").id


def inside(stage: Stage) -> None:
    """The party stands in the middle of 300 rooms."""
    stage.table.rule(AddPlace(KEY))
    stage.table.rule(EnterRoom(room_id(stage)))


def two_places(stage: Stage) -> None:
    for name in ("Keep", "Crypt"):
        stage.table.rule(AddPlace("1. Gate. Shut.", name))


def no_places(stage: Stage) -> None:
    for place in Place.objects.filter(campaign_id=stage.table.campaign_id):
        stage.table.rule(DeletePlace(place.id))


# Their work is the whole text, so they have no budget.
WHOLE = {"budget": None, "sizeless": True}
SCREEN = page("referee_screen", "screen-in-a-room", given=inside)
PLACE = page("place", place_id=place_id, given=inside)
SECTION = page("section", section_id=room_id, given=inside)
NEW, EDIT = page("new_place"), page("edit_place", place_id=place_id, given=inside, **WHOLE)
AN_HOUR = party_action("move_clock", SCREEN, "wandering-check", seconds="1 hour")

CASES = [
    *(SCREEN, PLACE, SECTION, NEW, EDIT, AN_HOUR),
    page("places"),
    page("print_place", place_id=place_id, given=inside, **WHOLE),
    page("export_place", place_id=place_id, given=inside, **WHOLE),
    action("add_starter", page("places", given=no_places), **WHOLE),
    action("add_place", NEW, "preview-300-rooms", text=KEY, **WHOLE),
    action("add_place", NEW, "add-300-rooms", text=KEY, save="on", **WHOLE),
    action("save_place", EDIT, text=KEY.replace("jade", "jet"), save="on", **WHOLE),
    action("save_section", SECTION, text="150. Vault 150. Bare.", **WHOLE),
    action("order_sections", PLACE, **WHOLE),
    action("order_places", page("places", given=two_places)),
    action("delete_place", PLACE, **WHOLE),
    action("correct_phrase", SECTION),
    action("name_monster", SECTION, text="Wolf"),
    action("restock_room", SECTION),
    party_action("enter_room", SECTION),
    party_action("tap_text", SCREEN, label="151"),
    party_action("fight_monsters", SCREEN),
    party_action("leave_place", SCREEN),
    party_action("set_wandering", SCREEN),
    party_action("go_on", SCREEN, given=AN_HOUR),
    party_action("dismiss_result", SCREEN, given=AN_HOUR),
]
