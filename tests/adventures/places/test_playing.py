import pytest

from adventures.models import Place, Section, Visit
from adventures.places.actions import EnterRoom, LeavePlace, RestockRoom, starter
from adventures.places.queries import Contents
from campaigns.log.actions import Undo
from campaigns.models import Entry, Party
from play.combat.actions.encounters import EndFight
from play.combat.actions.foes import HurtFoe
from play.models import Answer, Call, Foe
from play.parties.actions import SetOut, Travel
from rules.engine.live_text import Monsters
from rules.engine.refusal import Refusal
from tests.factories.places import Dungeon
from tests.fixtures.open_page import OpenPage


@pytest.fixture
def vault(table):
    return Dungeon(table)


def test_the_partys_room_is_on_the_screen_with_its_phrases_live(vault):
    assert 'id="room"' not in vault.screen()
    vault.enter("3")
    assert vault.tappable() == [
        "Abbot",
        "a jet reliquary (500 gp)",
        "3 garnets worth 50 gp each",
        "Difficult Clout check",
        "save vs. poison",
    ]
    vault.referee.do(LeavePlace())
    assert vault.tappable() == []


def test_a_rooms_number_means_the_room_on_the_same_level(table):
    text = "Level 1\n1. Gate. Shut.\n2. Hall. Bare.\n\nLevel 2\n1. Pit. Deep.\n2. Cell. Damp."
    levels = Dungeon(table, text)
    assert table.referee.do(EnterRoom(levels.part("Pit").id, "2")).text.endswith("“2. Cell”.")
    with pytest.raises(Refusal, match="no room “9”"):
        table.referee.do(EnterRoom(levels.part("Pit").id, "9"))


def test_dice_in_the_text_are_rolled_in_secret(vault):
    vault.referee.post("tap_text", vault.room("1").id, data={"dice": "1d6", "die-dice": "4"})
    entry = Entry.objects.latest("id")
    assert (entry.text, entry.secret) == ("Rhea rolled 1d6: 4.", True)


def test_a_trap_is_called_for_everyone_present(table):
    table.referee.post("call_roll", data={"trial": "guile_save", "damage": "1d6", "everyone": "on"})
    assert (Call.objects.get().damage, Answer.objects.count()) == ("1d6", 2)


def test_survivors_are_still_in_the_room_with_their_wounds(vault):
    vault.enter("2")
    began = vault.fight("2", "6 Salt Goblins", "party", hp="4 4 4 4 4 4")
    assert (began.text, began.secret) == ("The party ambushed Salt Goblin ×6.", False)
    with pytest.raises(Refusal, match="in a fight already"):
        vault.fight("2", "6 Salt Goblins")
    for foe, damage in zip(Foe.objects.order_by("id"), (3, 3, 3, 3, 2), strict=False):
        vault.referee.do(HurtFoe(foe.id, damage))
    vault.referee.do(EndFight())
    assert "2 left, with 1 of 3, 3 of 3 HP." in vault.screen()
    again = vault.fight("2", "6 Salt Goblins")
    assert again.referee_text == "Salt Goblin 1 has 1 of 3 HP. Salt Goblin 2 has 3 of 3 HP."
    vault.referee.do(Undo(again.id))
    assert "2 left, with 1 of 3, 3 of 3 HP." in vault.screen()


def test_the_dead_stay_dead_until_the_room_is_restocked(vault):
    vault.fight("3", "Abbot", hp="8 8 1 1")
    vault.referee.do(HurtFoe(Foe.objects.get().id, 19))
    vault.referee.do(EndFight())
    with pytest.raises(Refusal, match="None of them is left"):
        vault.fight("3", "Abbot")
    vault.referee.do(RestockRoom(vault.room("3").id))
    assert vault.fight("3", "Abbot").text == "A fight began against Abbot."


def test_more_monsters_join_a_running_fight_and_their_dice_stay_out_of_the_log(table, stock):
    den = Dungeon(
        table, "1. Den. 1d4 wolves, and 2 rats (AC 7; HD 1/2; hp 4, 1; D 1d3). The wolves howl."
    )
    began = den.fight("1", "wolves")
    assert began.dice == []
    with pytest.raises(Refusal, match="in a fight already"):
        den.fight("1", "1d4 wolves")
    joined = den.fight("1", "2 rats")
    assert joined.text == "Rat ×2 joined the fight."
    assert joined.referee_text == "Rat 1 has 4 of 4 HP. Rat 2 has 1 of 1 HP."


def test_one_tap_reveals_a_sentence_of_treasure_once(vault):
    vault.enter("2")
    found = vault.reveal("2", "45 gp")
    assert found.text == "The party found 1,200 sp and 45 gp."
    assert (found.referee_text, found.secret) == ("Worth 165 GP in all.", False)
    assert vault.reveal("3", "3 garnets worth 50 gp each").referee_text == "Worth 650 GP in all."
    vault.enter("2")
    with pytest.raises(Refusal, match="revealed already"):
        vault.reveal("2", "1,200 sp")
    vault.referee.do(Undo(found.id))
    assert "1,200 sp" in vault.tappable()


def test_a_tap_on_text_that_has_changed_does_nothing(vault):
    reply = vault.referee.post("tap_text", vault.room("2").id, data={"treasure": "0 45 gp"})
    assert (reply.status_code, "The text has changed" in reply.text) == (422, True)


def test_an_open_screen_follows_the_party_and_a_blow_leaves_the_room_alone(vault):
    screen = OpenPage(vault.referee, vault.referee.url("referee_screen"))
    vault.enter("2")
    vault.fight("2", "6 Salt Goblins", hp="4 4 4 4 4 4")
    screen.update()
    assert "in the fight now" in screen.text
    vault.referee.do(HurtFoe(Foe.objects.earliest("id").id, 1))
    assert "room" not in screen.update()


def test_the_starter_dungeon_is_ours_and_needs_nothing_added(table):
    added = table.referee.do(starter())
    assert (
        added.text == "Added “The Bell Founder’s Cellar”, with 7 rooms, 2 tables and 3 stat blocks."
    )
    place = Place.objects.get()
    assert place.source == "Starter set, not by the game's author"
    contents = Contents(table.referee.scope, place)
    named = [
        them for each in Section.objects.all() for _, them in contents.live(each).marks_of(Monsters)
    ]
    assert {them.name for them in named if contents.stats(them)} == {them.name for them in named}
    assert len(named) == 6
    bell = next(them for them in named if them.name == "Walking Bell")
    assert contents.stats(bell).hp == (8,)


def test_a_new_referees_first_steps_lead_to_the_places(table):
    page = table.referee.get("campaign").text
    assert table.referee.url("places") in page.split("Pick a dungeon")[1].split("</li>")[0]


def test_each_party_has_its_own_room_and_one_that_splits_starts_where_it_was(table, vault):
    table.set(table.party, away_from_town=True)
    vault.enter("2")
    [scouts] = table.referee.do(SetOut((table.zoe.id,))).created(Party)
    vault.enter("3")
    rooms = Visit.objects.values_list("party_id", "room__label")
    assert dict(rooms) == {table.party.id: "3", scouts: "2"}
    table.referee.do(Travel(scouts, away=False))
    assert dict(rooms.all()) == {table.party.id: "3", scouts: None}


@pytest.mark.parametrize(("count", "hp"), [("3", [4, 1, 3]), ("2", [2, 2])])
def test_hp_printed_under_the_key_are_used_for_as_many_monsters(table, count, hp):
    text = "1. Den. 3 brine rats nest.\n\n2. Hall. Bare.\n\nMonsters\n\n"
    den = Dungeon(table, text + "3 brine rats (AC 7; HD 1/2; hp 4, 1, 3; D 1-3)")
    den.fight("1", "3 brine rats", count=count, **({"hp": "2 2"} if count == "2" else {}))
    assert list(Foe.objects.order_by("id").values_list("hp", flat=True)) == hp


def test_taking_the_party_in_closes_the_town_until_it_is_undone(table, vault):
    assert 'name="leave_town"' in table.referee.get("place", vault.id).text
    table.referee.post("enter_room", vault.room("1").id, data={"leave_town": "on"})
    assert Party.objects.get().away_from_town
    table.referee.do(Undo(Entry.objects.latest("id").id))
    assert not Party.objects.get().away_from_town
    table.referee.post("enter_room", vault.room("1").id)
    assert (Party.objects.get().away_from_town, Visit.objects.get().room.label) == (False, "1")
