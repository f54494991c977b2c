import json
from io import StringIO

import pytest
from django.core.management import call_command

from accounts.models import User
from accounts.signup import setup_path
from campaigns.models import Campaign, Party
from characters.levels.queries import waiting_levels
from characters.models import Character, Item
from maps.models import PartyMap
from play.models import GameSession
from rules.models import Equipment
from treasure_trek.hosting.errors import HostingError

pytestmark = pytest.mark.usefixtures("stock")


def demo(*options):
    call_command("demo", *options, stdout=(out := StringIO()))
    return out.getvalue()


def log_in(client, person):
    fields = {name: person[name] for name in ("username", "password")}
    assert client.post("/accounts/login/", fields).status_code == 302


def test_the_campaign_is_played_in():
    demo()
    *party, hireling = Character.objects.order_by("id")
    assert (hireling.job, hireling.employer) == ("torchbearer", party[2])
    assert {each.kind for each in party} == {"human", "halfling", "dwarf", "elf"}
    assert {each.character_class for each in party} == {"cleric", "fighter", "scholar", "thief"}
    assert [waiting_levels(each) for each in party] == [0, 0, 0, 0, 0, 1]
    assert all(Item.objects.filter(owner=each).count() >= 10 for each in party)
    sessions = GameSession.objects.order_by("number")
    assert [each.is_settled for each in sessions] == [True, True, True, True, False]
    scouts = Character.objects.filter(party__name="The Scouts").order_by("id")
    assert [each.name for each in scouts] == ["Pip Underbough", "Marisol Quill"]
    assert PartyMap.objects.count() == 2


def test_everyone_that_it_prints_can_log_in_and_see_their_page(client):
    people = json.loads(demo("--json"))
    assert list(people) == ["admin", "referee", "players", "party"]
    assert Party.objects.count() == 1
    for person, path in [(people["admin"], "/admin/"), (people["referee"], people["party"])]:
        log_in(client, person)
        assert client.get(path).status_code == 200
    for player in people["players"]:
        log_in(client, player)
        name = Character.objects.get(id=player["character"]).name
        assert f"<title>{name}" in client.get(player["sheet"]).text


def test_a_second_run_adds_another_campaign_with_its_own_people():
    first, second = demo(), json.loads(demo("--json"))
    assert "Rhea " in first
    assert second["referee"]["username"] == "Rhea2"
    assert second["referee"]["password"] not in first
    assert Campaign.objects.count() == 2


def test_nothing_is_added_if_the_stock_that_it_buys_is_gone():
    Equipment.objects.filter(name="Pistol").update(retired=True)
    with pytest.raises(HostingError, match="nothing was added"):
        demo()
    assert not User.objects.exists()


def test_a_players_token_reads_and_acts(client):
    player = json.loads(demo("--json"))["players"][0]
    bearer = {"Authorization": f"Bearer {player['token']}"}
    reply = client.get(f"/api/v1/characters/{player['character']}", headers=bearer)
    assert reply.json()["name"] == "Hilde Stonebrook"
    gold = f"/api/v1/characters/{player['character']}/gold"
    assert client.post(gold, {"amount": 1}, "application/json", headers=bearer).status_code == 200


def test_it_makes_no_admin_and_leaves_the_set_up_link(client):
    link = setup_path()
    assert "admin" not in demo()
    assert not User.objects.filter(is_staff=True).exists()
    assert (setup_path(), client.get(link).status_code) == (link, 200)
