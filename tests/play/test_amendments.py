import re
from decimal import Decimal
from html import unescape

import pytest

from campaigns.actions.undo import Undo
from campaigns.models import Entry
from characters.actions.levels import TakeLevel
from characters.models import Item
from play.actions.amendments import AmendSession
from play.models import Receipt
from play.sessions.amendments import Amendment, Kills
from rules.engine.refusal import Refusal
from tests.factories.characters import CharacterFactory
from tests.factories.sessions import approve, claim_named, loot_the_mint, play_session


@pytest.fixture
def played(table):
    loot_the_mint(table)
    approve(table)
    play_session(table, 100, absent=[table.zoe])
    return table


def exp(table):
    table.refresh()
    return table.brannoc.exp, table.zoe.exp


def amend(table, number=1, **changes):
    return table.referee.do(AmendSession(number, Amendment(**changes)))


def smaller_chest():
    return {claim_named("Chest").id: Decimal(750)}


def preview(table, **changes):
    goblin = claim_named("Goblin").id
    fields = {
        f"value-{claim_named('Chest').id}": "750",
        f"value-{claim_named('Gem').id}": "400",
        f"count-{goblin}": "5",
        f"bonus-{goblin}": "5",
        f"present-{table.brannoc.id}": "on",
        f"present-{table.zoe.id}": "on",
    }
    return table.referee.get("amend_session", 1, preview="on", **fields | changes).text


def confirm(table, page):
    panel = page[page.index('id="preview"') : page.index('id="amendment"')]
    hidden = re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', panel)
    return table.referee.post("confirm_amendment", 1, data={k: unescape(v) for k, v in hidden})


def test_a_smaller_chest_is_previewed_then_carried_through_the_later_session(played):
    page = preview(played, reason="Miscounted")
    assert "Session 2" in page
    assert exp(played) == (1599, 1499)
    reply = confirm(played, page).text
    assert "1,150 × 1.25 = 1,437 EXP, in place of 2,000. Reason: Miscounted" in reply
    assert exp(played) == (1537, 1437)
    assert (played.brannoc.gold, played.zoe.gold, played.campaign.purse) == (696, 607, 100)
    later = Receipt.objects.get(character=played.brannoc, session_number=2)
    assert (later.exp_before, later.exp_after) == (1437, 1537)


def test_a_stale_preview_is_not_applied(played):
    page = preview(played)
    play_session(played, 10)
    assert "Preview it again" in confirm(played, page).text
    assert exp(played) == (1609, 1509)


def test_bad_input_keeps_the_form_and_offers_nothing_to_confirm(played):
    page = preview(played, kill_name="Ogre", treasure_value="lots")
    assert "Type its EXP bonus" in page
    assert 'value="lots"' in page
    assert 'id="preview"' not in page


def test_exp_from_elsewhere_is_kept(played):
    played.set(played.brannoc, exp=1599 + 50)
    play_session(played, 10)
    played.set(played.brannoc, exp=1659 + 7)
    amend(played, values=smaller_chest())
    assert exp(played) == (1537 + 50 + 10 + 7, 1447)


def test_each_later_session_keeps_the_house_rules_it_was_approved_with(table):
    play_session(table, 800)
    table.set(table.campaign, divide_exp=True, bank_exp=True)
    play_session(table, 4000)
    table.set(table.campaign, divide_exp=False, bank_exp=False)
    assert exp(table) == (2800, 2800)
    amend(table, adjustments={table.zoe.id: -700})
    assert (exp(table), table.zoe.banked_exp) == ((2800, 1499), 601)


def test_kills_values_and_forgotten_finds(played):
    amend(
        played,
        values={claim_named("Chest").id: Decimal(0), claim_named("Gem").id: Decimal(300)},
        kills={claim_named("Goblin").id: Kills(2, 5)},
        more_treasure={"Ring": Decimal(200)},
        more_kills={"Ogre": Kills(1, 20)},
    )
    assert exp(played) == (750, 650)
    assert [(item.name, item.price) for item in Item.objects.all()] == [("Gem", 300)]


def test_attendance_is_amended_even_for_someone_with_no_receipt(played):
    late = CharacterFactory(player=played.ben.member, exp=40)
    amend(played, 2, present={played.zoe.id: True, played.brannoc.id: False, late.id: True})
    late.refresh_from_db()
    assert (*exp(played), late.exp) == (1499, 1599, 140)


def test_an_award_is_withdrawn_and_restored(played):
    assert amend(played, withdrawn=True).text == "Withdrew the award for session 1."
    assert exp(played) == (100, 0)
    assert "withdrew this award" in played.anna.get("session_recap", 1).text
    amend(played, withdrawn=False)
    assert exp(played) == (1599, 1499)


def test_the_preview_names_a_taken_level_that_would_be_unearned(played):
    played.anna.do(TakeLevel(played.brannoc.id, 1, "fighter"))
    page = preview(played, withdrawn="on")
    assert "has taken level 1, and would have earned only level 0" in page
    assert "Withdrew the award" in confirm(played, page).text
    assert (exp(played), played.brannoc.level) == ((100, 0), 1)


def test_an_amendment_that_changes_nothing_or_names_another_sessions_find_is_refused(played):
    with pytest.raises(Refusal, match="changes nothing"):
        amend(played)
    with pytest.raises(Refusal, match="not part of this session"):
        amend(played, 2, values=smaller_chest())


def test_an_amendment_is_undone_until_later_play_builds_on_it(played):
    undo = played.referee.do(Undo(amend(played, values=smaller_chest()).id))
    assert (exp(played), claim_named("Chest").value) == ((1599, 1499), 1200)
    redo = played.referee.do(Undo(undo.id))
    assert exp(played) == (1537, 1437)
    play_session(played, 10)
    with pytest.raises(Refusal, match="amend it instead"):
        played.referee.do(Undo(redo.id))


def test_undoing_everything_in_reverse_restores_the_start(played):
    amend(played, values=smaller_chest(), more_kills={"Ogre": Kills(1, 20)})
    for entry in Entry.objects.order_by("-revision"):
        played.referee.do(Undo(entry.id))
    assert (exp(played), played.zoe.gold, played.campaign.purse) == ((0, 0), 7, 0)
    assert not Receipt.objects.exists()
