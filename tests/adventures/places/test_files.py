import json
from decimal import Decimal

import pytest

from adventures.models import Place, Section
from adventures.places.actions import SetPhraseLive
from benchmarks.forms import forms_in
from campaigns.homebrew.actions import AddRow
from campaigns.homebrew.queries import MONSTERS
from campaigns.models import Entry, HomebrewMonster
from tests.factories.keys import STOCKED_VAULT
from tests.factories.places import Dungeon
from tests.factories.spreadsheets import upload
from tests.fixtures.table import lay_table

RAT = {"name": "Brine Rat", "hit_dice": Decimal("0.5"), "odds": 55, "hp": "1d4", "damage": "1d3"}


def imported(table, content):
    return table.referee.post("add_place", data={"file": upload(content)})


def fields_of(preview):
    [form] = [each for each in forms_in(preview) if "text" in each.values]
    return {name: values for name, values in form.values.items() if name not in ("save", "key")}


def test_a_place_travels_without_its_play_and_with_what_it_names(table):
    Dungeon(table, "Trinkets (d2)\n1. A comb\n2. A bead")
    Dungeon(table, "Weather (d2)\n1. Rain\n2. Hail")
    table.referee.do(AddRow(MONSTERS, RAT))
    vault = Dungeon(table, STOCKED_VAULT.replace("1d6 damage.", "1d6 damage. Roll on Trinkets."))
    table.referee.do(SetPhraseLive(vault.id, "room 3", live=False))
    vault.enter("2")
    vault.fight("2", "6 Salt Goblins")
    vault.reveal("2", "45 gp")
    other = lay_table()
    preview = imported(other, table.referee.get("export_place", vault.id).content).text
    assert "Nothing is saved yet" in preview
    assert "your bestiary lacks: Brine Rat." in preview
    assert not Entry.objects.filter(campaign=other.campaign).exists()
    again = other.referee.post("add_place", data=fields_of(preview)).text
    other.referee.post("add_place", data=fields_of(again) | {"save": "on"})
    copy = Dungeon(other, place_id=Place.objects.get(campaign=other.campaign).id)
    there = Section.objects.filter(campaign=other.campaign).order_by("position")
    assert [str(each) for each in there][2:] == [
        *("1. Stair", "2. Camp", "3. Shrine", "Salt Goblin", "Abbot", "Trinkets"),
    ]
    assert not there.filter(entered=True)
    assert HomebrewMonster.objects.get(campaign=other.campaign, name="Brine Rat").odds == 55
    copy.enter("2")
    assert copy.tappable() == ["6 Salt Goblins", "1,200 sp", "45 gp"]


@pytest.mark.parametrize(
    ("damage", "refusal"),
    [
        ({"kind": "campaign"}, "does not hold a place"),
        ({"version": 2}, "from a newer Treasure Trek"),
        ({"text": 7}, "is damaged"),
        ({"text": "1. A\n\ud800"}, "Line 2 holds a character"),
        ({"name": "\ud800"}, "is damaged"),
        ({"corrections": {"a": []}}, "is damaged"),
        ({"aliases": {"a": "\0"}}, "cannot be kept"),
        ({"monsters": [{"name": []}]}, "is damaged"),
        ({"monsters": [{"name": "Moth"}]}, "is damaged"),
    ],
)
def test_a_damaged_file_is_refused_and_adds_nothing(table, damage, refusal):
    sound = table.referee.get("export_place", Dungeon(table).id).json()
    reply = imported(table, json.dumps(sound | damage).encode())
    assert (reply.status_code, refusal in reply.text, Place.objects.count()) == (422, True, 1)


@pytest.mark.parametrize("brought", ["[]", "{", '{"format": "treasure-trek"}'])
def test_a_preview_that_comes_back_damaged_adds_nothing(table, brought):
    data = {"text": "1. Gate. Shut.", "brought": brought, "save": "on"}
    assert table.referee.post("add_place", data=data).status_code == 422
    assert not Place.objects.exists()


def test_a_file_that_was_cut_short_names_the_line(table):
    assert "damaged at line 2" in imported(table, b'{\n"format": "treas').text


def test_a_printed_place_has_every_room_and_nothing_to_tap(table):
    html = table.referee.get("print_place", Dungeon(table).id).text
    assert "<h2>3. Shrine</h2>" in html
    assert "<td>1d6 brine rats</td>" in html
    assert 'class="tap' not in html


def test_a_place_that_is_imported_as_a_character_is_sent_to_the_right_page(table):
    file = upload(table.referee.get("export_place", Dungeon(table).id).content)
    assert "holds one place" in table.referee.post("import_character", data={"file": file}).text
