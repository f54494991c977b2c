"""Sixty characters in six parties cost each party no more than it would cost alone."""

from collections import Counter
from decimal import Decimal
from functools import partial

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.cache import versions
from characters.gear.actions.light import Light
from characters.health.actions import AddEffect, TakeDamage
from characters.hirelings.actions import Hire
from characters.town.actions import Buy
from play.parties.actions import JoinParty, MoveInOrder, Travel
from play.rolls.actions.rolls import RollCheck
from play.sessions.actions.awards import ApproveSession
from play.sessions.actions.finds import LogTreasure
from play.sessions.actions.sessions import EndSession, OpenSession, ShareEvenly
from play.time.actions import MoveClock
from play.time.downtime import PassDowntime, Stay
from tests.factories.characters import CharacterFactory, stock_item
from tests.factories.parties import run, send_out
from tests.fixtures.open_page import OpenPage, clear_caches, loaded_afresh


def fill_the_first_party(table):
    CharacterFactory.create_batch(8, player=table.anna.member)
    run(table.referee, table.party, OpenSession(), LogTreasure(Decimal(40)))


def send_out_five_more(table):
    """Returns the last party, and one of its characters."""
    for _ in range(5):
        members = CharacterFactory.create_batch(10, player=table.ben.member, gold=50)
        party = send_out(table, *members, name="")
    return party, members[0]


def pages_of(table):
    anna, referee, pk = table.anna, table.referee, table.brannoc.id
    return {
        "sheet": (anna, anna.url("sheet", pk)),
        "the Referee's view of a sheet": (referee, referee.url("sheet", pk)),
        "shop": (anna, anna.url("shop", pk)),
        "party": (anna, anna.url("party")),
        "session": (anna, anna.url("session")),
        "the Referee's session": (referee, referee.url("session")),
        "screen": (referee, referee.url("referee_screen")),
    }


def queries_for(request):
    """With nothing cached."""
    request()
    clear_caches()
    with CaptureQueriesContext(connection) as queries:
        assert request().status_code == 200
    return len(queries)


def test_five_other_parties_add_no_queries_to_a_page(table, stock):
    def counts():
        pk, hit = table.brannoc.id, {"amount": "1", "how": "hit"}
        sheet = table.anna.url("sheet", pk)
        requests = {
            name: partial(who.client.get, at) for name, (who, at) in pages_of(table).items()
        }
        requests["damage"] = partial(table.anna.post, "change_hp", pk, data=hit, page=sheet)
        return Counter({name: queries_for(each) for name, each in requests.items()})

    fill_the_first_party(table)
    alone = counts()
    send_out_five_more(table)
    # With nothing cached, an action looks its character up first, to learn its party.
    # The session's roster also has those who set out during it.
    assert counts() - alone == {"damage": 1, "the Referee's session": 1}


def test_a_sheet_reads_no_character_after_another_party_is_hurt(transactional_db, table):
    party, one = send_out_five_more(table)
    table.anna.get("sheet", table.brannoc.id)
    run(table.referee, party, TakeDamage(one.id, 1))
    with CaptureQueriesContext(connection) as queries:
        table.anna.get("sheet", table.brannoc.id)
    assert [each for each in queries if "characters_character" in each["sql"]] == []
    run(table.referee, party, MoveClock(600), JoinParty(party.id, (table.brannoc.id,)))
    assert "Day 1, 08:10" in table.anna.get("sheet", table.brannoc.id).text


def test_a_players_party_is_remembered_until_their_character_moves(transactional_db, table):
    party, one = send_out_five_more(table)
    page = OpenPage(table.anna, table.anna.url("party"))
    table.anna.get("party")
    run(table.referee, party, TakeDamage(one.id, 1))
    with CaptureQueriesContext(connection) as queries:
        table.anna.get("party")
    assert [each for each in queries if "characters_character" in each["sql"]] == []
    assert one.name not in page.text
    table.referee.do(JoinParty(party.id, (table.brannoc.id,)))
    page.update()
    assert one.name in page.text


def test_an_evening_in_one_party_sends_nothing_to_anothers_pages(
    transactional_db, table, stock, monkeypatch
):
    # `OpenPage` asks again once old versions are dropped, which a real stream does not.
    monkeypatch.setattr(versions, "MOST_ROW_KEYS", 1000)
    party, one = send_out_five_more(table)
    fill_the_first_party(table)
    torch = stock_item(one, "Torch", "hands")
    pages = {name: OpenPage(*each) for name, each in pages_of(table).items()}
    sent = {}
    for action in (
        OpenSession(), Light(one.id, torch.id), MoveClock(600), TakeDamage(one.id, 1),
        AddEffect(one.id, "Muddy"), RollCheck(one.id, "fate_check"), MoveInOrder(one.id, False),
        LogTreasure(Decimal(900)), ShareEvenly(), EndSession(), ApproveSession(),
        Travel(party.id, away=False), Buy(one.id, "site-dagger"), Hire(one.id, "porter"),
        PassDowntime(Stay(7)),
    ):  # fmt: skip
        run(table.referee, party, action)
        for name, page in pages.items():
            was = page.revision
            if (panels := page.update()) or page.revision != was:
                sent[type(action).__name__, name] = panels
    # The Session tab lists every party's sessions.
    assert sent.keys() == {
        (action, name)
        for action in ("OpenSession", "EndSession", "ApproveSession")
        for name in ("session", "the Referee's session")
    }
    for page in pages.values():
        assert page.text == loaded_afresh(page.person, page.address)
