from operator import le

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.log.actions import Undo
from campaigns.models import Entry
from play.combat.actions.attacks import Attack
from play.combat.actions.encounters import AddMonsters, DiscardEncounter, EndFight, StartFight
from play.combat.actions.foes import (
    EditMonsters,
    MonstersAttack,
    RemoveMonsters,
    SetFoeHP,
    SetMorale,
)
from play.models import Claim, Combatant, Encounter, Foe, MonsterGroup
from play.sessions.actions.sessions import OpenSession
from play.urls import campaign_urls
from rules.engine.refusal import Refusal
from tests.factories.characters import CharacterFactory
from tests.factories.fights import arm_the_party, prepare, start, swing
from tests.fixtures.table import lay_table

pytestmark = pytest.mark.usefixtures("stock")
IMP = {"name": "Imp", "hit_dice": "½", "odds": "55%", "hp": "3", "damage": "1D4"}


def monsters():
    return list(Foe.objects.order_by("id").values_list("name", "hp"))


def test_each_monster_has_its_own_hp_and_number(table):
    fight = prepare(table, "site-wolf", 2, hp="1 2 6 5")
    prepare(table, "site-wolf", 1, fight.encounter, hp="4 4")
    assert monsters() == [("Wolf 1", 3), ("Wolf 2", 11), ("Wolf 3", 8)]
    assert fight.entry.secret


@pytest.mark.parametrize(("tab", "then"), [("fight", "referee_screen"), ("grid", "grid")])
def test_ending_a_fight_leads_from_its_tab_back_to_the_screen(table, tab, then):
    referee = table.referee
    start(table)
    reply = referee.client.post(referee.url("end_fight"), {"back": referee.url(tab)})
    assert reply.url == referee.url(then)


def test_a_monster_typed_on_the_spot(table):
    table.referee.post("add_monsters", data=IMP | {"count": "2", "undead": "on"})
    group = MonsterGroup.objects.get()
    assert group.summary == "1/2 HD · 55% to hit · 3 HP · 1d4 damage · +2% EXP · Undead"
    assert (group.guile, group.attacks, monsters()) == (10, 1, [("Imp 1", 3), ("Imp 2", 3)])


@pytest.mark.parametrize(
    "wrong",
    [
        {"name": "x" * 81},
        {"name": "a\0b"},
        {"armor_class": "5"},
        {"hit_dice": "0"},
        {"count": "101"},
        {"count": "11", "hp": "100d6"},
        {"encounter_id": "999999"},
        {"ref": "site-nothing"},
    ],
)
def test_a_bad_monster_makes_nothing(table, wrong):
    assert table.referee.post("add_monsters", data=IMP | wrong).status_code == 422
    assert not Encounter.objects.all()


def test_one_fight_runs_at_a_time_even_by_undo(table):
    start(table)
    later = prepare(table)
    with pytest.raises(Refusal, match="Another fight is running"):
        table.referee.do(StartFight(later.encounter.id))
    end = table.referee.do(EndFight())
    assert end.text == "The fight ended in round 1. Monsters: 1 standing."
    table.referee.do(StartFight(later.encounter.id))
    with pytest.raises(Refusal, match="Another fight is running"):
        table.referee.do(Undo(end.id))


def test_a_start_can_be_undone_and_made_again(table):
    fight = start(table)
    prepare(table, "site-wolf", 1, fight.encounter)
    table.referee.do(Undo(fight.entry.id))
    assert "Ogre" not in table.anna.get("fight").text
    table.referee.do(StartFight(fight.encounter.id))
    assert Combatant.objects.count() == 4


def test_discarding_and_removing_undo(table):
    fight = prepare(table, "site-wolf", 2, hp="1 1 2 2")
    discard = table.referee.do(DiscardEncounter(fight.encounter.id))
    assert monsters() == []
    table.referee.do(Undo(discard.id))
    assert monsters() == [("Wolf 1", 2), ("Wolf 2", 4)]
    prepare(table, encounter=fight.encounter)
    removal = table.referee.do(RemoveMonsters(fight.group.id))
    table.referee.do(StartFight(fight.encounter.id))
    with pytest.raises(Refusal, match="The fight has started since"):
        table.referee.do(Undo(removal.id))


def test_the_referee_overrides_a_monsters_numbers(table):
    table.referee.do(OpenSession())
    fight = start(table)
    table.referee.do(EditMonsters(fight.group.id, {"armor_class": 9, "exp_bonus": 35}))
    table.referee.do(SetFoeHP(fight.foe.id, 30))
    entry = table.anna.do(Attack(table.brannoc.id, foe_id=fight.foe.id), d20=13)
    assert entry.referee_text == "Ogre has 25 of 30 HP."
    assert table.referee.do(SetFoeHP(fight.foe.id, 0)).text == "Ogre died."
    assert Claim.objects.get().exp_bonus == 35
    with pytest.raises(Refusal, match="already dead"):
        table.referee.do(SetFoeHP(fight.foe.id, 5))


def test_the_editing_page_saves_what_it_shows(table):
    group = prepare(table, "site-kobold").group
    assert 'value="0.5"' in table.referee.get("monsters", group.id).text
    form = {"hit_dice": "0.5", "armor_class": "3", "damage": "1d3", "guile": "13"}
    table.referee.post("edit_monsters", group.id, data=form)
    group.refresh_from_db()
    assert (group.name, group.hp, group.base_odds) == ("Kobold", "1d4", 20)


def test_monsters_that_flee_or_surrender_are_no_kills(table):
    table.referee.do(OpenSession())
    fight = start(table, "site-goblin", 3)
    assert table.referee.do(SetMorale("surrendered", fight.foe.id)).text == "Goblin 1 surrendered."
    assert table.referee.do(SetMorale("fled", group_id=fight.group.id)).text == "Goblin ×2 fled."
    with pytest.raises(Refusal, match="No Goblin is able to attack"):
        table.referee.do(MonstersAttack(fight.group.id))
    assert table.referee.do(EndFight()).text.endswith("2 fled and 1 surrendered.")
    assert not Claim.objects.all()


def test_players_learn_nothing_of_hp_statistics_or_prepared_encounters(table):
    gear = arm_the_party(table)
    secret = IMP | {"hp": "7391", "damage": "3d7+61", "notes": "Fears the bell", "exp_bonus": 837}
    entry = table.referee.do(AddMonsters(columns=secret))
    table.referee.do(StartFight(entry.created(Encounter)[0]))
    imp = Foe.objects.get()
    lurker = prepare(table, "site-barrow-wraith")
    table.referee.do(EditMonsters(imp.group_id, {"guile": 17}))
    table.referee.do(MonstersAttack(imp.group_id, (table.brannoc.id,)))
    form = {"way": gear.sword.id, "foe_id": imp.id, "die-d20": 5, "die-damage": 4}
    sheet = table.anna.url("sheet", table.brannoc.id)
    replies = [table.anna.post("attack", table.brannoc.id, data=form, page=sheet)]
    replies += [table.anna.get(name) for name in ("fight", "party", "history", "encounters")]
    replies += [table.anna.get("monsters", lurker.group.id), table.anna.client.get(sheet)]

    secrets = ("7391", "7384", "3d7", "Fears the bell", "837%", "Wraith", "Guile 17")
    place = Combatant.objects.get(group_id=imp.group_id).id
    known = table.referee.get("fight", place=place).text + table.referee.get("encounters").text
    assert all(text in known for text in secrets)
    assert "Imp attacks!" in replies[0].text
    assert [text for text in secrets for reply in replies if text in reply.text] == []


REFEREES_ROUTES = [
    "encounters",
    "rename_encounter",
    "discard_encounter",
    "start_fight",
    "end_fight",
    "add_monsters",
    "monsters",
    "edit_monsters",
    "remove_monsters",
    "monsters_attack",
    "change_attack",
    "call_off",
    "defend_for_all",
    "hurt_foe",
    "set_foe_hp",
    "add_foe_condition",
    "set_morale",
    "remove_foe_effect",
    "close_declarations",
    "next_round",
    "fight_options",
    "pass_turn",
    "reorder",
    "declare_for",
]


def test_a_player_is_turned_away_from_every_control_of_the_referees(table):
    fight = start(table)
    swing(table, fight, table.zoe)
    before = Entry.objects.count()
    routes = {route.name: route for route in campaign_urls}
    for route in (routes[name] for name in REFEREES_ROUTES):
        ids = [fight.group.id] * len(route.pattern.converters)
        send = table.anna.get if route.name in ("encounters", "monsters") else table.anna.post
        assert send(route.name, *ids).status_code == 403, route.name
    assert Entry.objects.count() == before


def test_another_campaigns_fight_is_out_of_reach(table):
    theirs = prepare(lay_table())
    start(table)
    for action in (SetFoeHP(theirs.foe.id, 1), DiscardEncounter(theirs.encounter.id)):
        with pytest.raises(Refusal, match="no longer there"):
            table.referee.do(action)
    assert table.referee.get("monsters", theirs.group.id).status_code == 404


def test_queries_do_not_grow_with_the_fight(db):
    def costs(characters, goblins):
        table = lay_table()
        for _ in range(characters - 2):
            CharacterFactory(player=table.ben.member, kind="elf")
        group = start(table, "site-goblin", goblins).group
        referee, page = table.referee, table.referee.url("fight")
        steps = (
            lambda: referee.post("monsters_attack", group.id, page=page),
            lambda: referee.get("fight"),
            lambda: table.anna.get("fight"),
            lambda: table.anna.get("sheet", table.brannoc.id),
            lambda: referee.post("next_round", page=page),
        )
        assert referee.client
        table.anna.get("story", table.brannoc.id)  # A first visit also notes whom she plays.
        counts = []
        for step in steps:
            with CaptureQueriesContext(connection) as queries:
                assert step().status_code == 200
            counts.append(len(queries))
        return counts

    small = costs(2, 3)
    assert costs(8, 30) == small
    assert all(map(le, small, [23, 15, 17, 20, 24])), small
