import re
from decimal import Decimal

import pytest
from django.db import transaction

from campaigns.cache.store import row_cache
from campaigns.cache.versions import MOST_ROW_KEYS
from campaigns.log.actions import Undo
from campaigns.models import EntryKind
from campaigns.write import MemberAction
from characters.gear.actions.items import EditItem
from characters.gear.actions.party_stash import TakeFromParty
from characters.health.actions import AddEffect, ChangeGold, Heal, TakeDamage
from characters.models import Character, Effect, Item
from characters.sheet.actions.details import SetValues
from characters.town.actions import Buy
from play.combat.actions.encounters import AddMonsters, EndFight, StartFight
from play.combat.actions.foes import CallOffAttacks, ChangeAttack, MonstersAttack
from play.models import Encounter, IncomingAttack, MonsterGroup
from play.rolls.actions.calls import CallRoll
from play.sessions.actions.finds import LogTreasure
from play.sessions.actions.sessions import OpenSession
from rules.engine.refusal import Refusal
from tests.fixtures.open_page import clear_caches
from tests.fixtures.table import lay_table

PER_REPLY = re.compile(r'name="(csrfmiddlewaretoken|key)" value="([^"]+)"')


@pytest.fixture
def table(transactional_db):
    return lay_table()


def pages(table, person):
    found = [person.get("sheet", table.brannoc.id), person.get("party"), person.get("fight")]
    return [PER_REPLY.sub("", reply.text) for reply in found]


def changes(table):
    brannoc = table.brannoc.id
    yield ChangeGold(table.zoe.id, Decimal(5))
    yield Buy(brannoc, "site-longsword")
    yield AddEffect(brannoc, "Blessed", "to_hit", 10)
    yield SetValues(brannoc, {"brawn": 9, "banked_exp": 40}, "A curse")
    yield OpenSession()
    yield LogTreasure(Decimal(90), "Idol", coins=False, value_hidden=True)
    idol = Item.objects.get(name="Idol").id
    yield TakeFromParty(table.zoe.id, idol)
    yield EditItem(idol, {"name": "Bust"})
    yield EditItem(idol, {"value_hidden": False})
    yield CallRoll("guile_check", 40)
    yield AddMonsters("site-goblin", 2)
    yield StartFight(Encounter.objects.get().id, skip_declarations=True)
    yield MonstersAttack(MonsterGroup.objects.get().id, (brannoc,))
    yield AddEffect(brannoc, "Nimble", "evasion", 10)
    yield ChangeAttack(IncomingAttack.objects.earliest("id").id, base_odds=20)
    yield CallOffAttacks(IncomingAttack.objects.earliest("id").id)
    yield TakeDamage(brannoc, 1)
    yield TakeDamage(brannoc, 7)
    yield Heal(brannoc, 1)
    yield EndFight()


def test_cached_and_fresh_html_agree_for_every_viewer_after_every_change(table, stock):
    people = (table.referee, table.anna, table.ben)
    unseen = []
    for change in changes(table):
        earlier = [pages(table, person) for person in people]
        table.referee.do(change)
        [pages(table, person) for person in people]
        cached = [pages(table, person) for person in people]
        fresh = [clear_caches() or pages(table, person) for person in people]
        assert cached == fresh, change
        unseen += [type(change)] * (fresh == earlier)
    assert unseen == [TakeFromParty]  # From one stash to another.


def test_a_cached_page_costs_one_query_and_has_its_own_key(table, django_assert_num_queries):
    first = table.anna.get("sheet", table.brannoc.id).text
    with django_assert_num_queries(1):
        second = table.anna.get("sheet", table.brannoc.id).text
    assert dict(PER_REPLY.findall(first))["key"] != dict(PER_REPLY.findall(second))["key"]


def test_rows_are_cached_until_one_of_their_model_changes(table, django_assert_num_queries):
    assert table.anna.scope.rows(Effect) == []
    table.referee.do(ChangeGold(table.zoe.id, Decimal(5)))
    scope = table.ben.scope
    with django_assert_num_queries(0):
        assert scope.rows(Effect) == []
    entry = table.referee.do(AddEffect(table.zoe.id, "Dazed"))
    assert [effect.label for effect in table.anna.scope.rows(Effect)] == ["Dazed"]
    table.referee.do(Undo(entry.id))
    assert table.anna.scope.rows(Effect) == []


def test_cached_rows_are_each_scopes_own_and_an_action_reads_a_character_afresh(table):
    table.anna.scope.get(Character, table.zoe.id).languages.append("Ogre")
    assert table.ben.scope.get(Character, table.zoe.id).languages == ["Common"]
    Character.objects.filter(id=table.zoe.id).update(gold=100)
    assert "has 105 GP" in table.referee.do(ChangeGold(table.zoe.id, Decimal(5))).text


class DazeThenRefuse(MemberAction):
    kind = EntryKind.CHARACTER
    character_id: int

    def run(self, write):
        write.create(Effect(character_id=self.character_id, label="Dazed"))
        assert len(write.rows(Effect)) == 1
        raise Refusal("No.")


def test_rows_that_were_rolled_back_are_never_cached(table):
    with pytest.raises(Refusal):
        table.referee.do(DazeThenRefuse(table.zoe.id))
    with transaction.atomic():
        table.referee.do(AddEffect(table.zoe.id, "Dazed"))
        table.referee.do(TakeDamage(table.zoe.id, 1))
        transaction.set_rollback(True)
    table.referee.do(AddEffect(table.brannoc.id, "Lucky"))
    assert [effect.label for effect in table.anna.scope.rows(Effect)] == ["Lucky"]
    assert table.anna.scope.rows(Effect, character_id=table.zoe.id) == []


def test_the_oldest_cached_rows_make_room(table, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(row_cache, "most_bytes", 1_500)
    for character in (table.zoe, table.brannoc):
        table.anna.scope.rows(Effect, character_id=character.id)
    scope = table.anna.scope
    with django_assert_num_queries(1):
        scope.rows(Effect, character_id=table.brannoc.id)
        scope.rows(Effect, character_id=table.zoe.id)


def test_the_menu_leads_to_the_admin_only_while_someone_is_staff(table):
    for is_staff in (False, True, False):
        table.anna.user.is_staff = is_staff
        table.anna.user.save()
        assert ["Site admin" in page for page in pages(table, table.anna)] == [is_staff] * 3


def test_taking_damage_and_the_pages_after_it_cost_few_queries(table, django_assert_num_queries):
    sheet = table.ben.url("sheet", table.zoe.id)
    pages = (sheet, table.ben.url("party"))
    for address in pages:
        table.ben.client.get(address)
    with django_assert_num_queries(8):
        table.ben.post("change_hp", table.zoe.id, data={"amount": 1, "how": "hit"}, page=sheet)
    for address, queries in zip(pages, (1, 2), strict=True):
        with django_assert_num_queries(queries):
            assert table.ben.client.get(address).status_code == 200


def test_versions_stay_few_and_a_dropped_one_still_counts(table):
    assert table.anna.scope.rows(Effect, character_id=table.zoe.id) == []
    table.referee.do(AddEffect(table.zoe.id, "Dazed"))
    for number in range(MOST_ROW_KEYS):
        entry = table.referee.do(AddEffect(table.brannoc.id, f"Hex {number}"))
        table.referee.do(Undo(entry.id))
    table.refresh()
    assert f"characters_effect.character_id={table.zoe.id}" not in table.campaign.versions
    assert len(table.campaign.versions) < MOST_ROW_KEYS + 10
    assert len(table.anna.scope.rows(Effect, character_id=table.zoe.id)) == 1
