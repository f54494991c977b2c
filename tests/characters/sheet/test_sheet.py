from decimal import Decimal

import pytest
from playwright.sync_api import expect

from campaigns.models import Entry
from campaigns.notes import version
from characters.health.actions import ChangeGold, TakeDamage
from characters.models import Effect
from tests.factories.campaigns import MembershipFactory
from tests.factories.characters import CharacterFactory, stock_item
from tests.fixtures.browser import assert_accessible, settled
from tests.fixtures.open_page import OpenPage
from tests.fixtures.table import Person


def change(table, name, person=None, **data):
    person = person or table.anna
    page = person.url("sheet", table.brannoc.id)
    reply = person.post(name, table.brannoc.id, data=data, page=page)
    table.refresh()
    return reply


@pytest.fixture
def armed(table, stock):
    stock_item(table.brannoc, "Longsword", "hands", 8)
    stock_item(table.brannoc, "Shield", "hands")
    stock_item(table.brannoc, "Leather", "worn")


def test_the_party_can_read_a_sheet_but_gets_no_controls(table):
    html = table.ben.get("sheet", table.brannoc.id).text
    assert "Brannoc O&#39;Dell" in html
    assert table.ben.url("change_hp", table.brannoc.id) not in html


def test_a_sheet_does_not_exist_outside_its_campaign(table):
    outsider = Person(MembershipFactory())
    assert outsider.client.get(table.anna.url("sheet", table.brannoc.id)).status_code == 404
    assert outsider.get("sheet", table.brannoc.id).status_code == 404


def test_a_hit_is_lessened_by_armor_and_wears_each_piece(table, armed):
    dice = {"die-wear-body": "1", "die-wear-shield": "4"}
    reply = change(table, "change_hp", quick=6, how="hit", **dice)
    assert table.brannoc.hp == 2
    assert "took 5 damage: 2 of 7 HP" in reply.text
    assert Entry.objects.get().details == [
        "Damage 5 = 6 dealt − 1 Leather",
        "Leather rolled 1 on its d6 and is now Poor",
        "Shield rolled 4 on its d6 and stays Decent",
    ]


def test_harm_ignores_armor_and_stops_at_critical(table, armed):
    change(table, "change_hp", amount=30, how="harm")
    assert (table.brannoc.hp, table.brannoc.critical_since) == (0, table.party.clock)


def test_only_the_referee_heals_someone_who_is_critical(table):
    change(table, "change_hp", amount=7, how="harm")
    assert "is Critical" in change(table, "change_hp", amount=3, how="heal").text
    change(table, "change_hp", table.referee, amount=30, how="heal")
    assert (table.brannoc.hp, table.brannoc.critical_since) == (7, None)


def test_a_players_change_is_marked_as_made_by_hand_and_the_referees_is_not(table):
    change(table, "change_gold", amount="1,200 gp", how="gain")
    change(table, "change_gold", table.referee, amount="0.5", how="spend")
    assert table.brannoc.gold == Decimal("1295.5")
    assert [entry.by_hand for entry in Entry.objects.order_by("id")] == [True, False]


@pytest.mark.parametrize(
    ("name", "data", "field"),
    [
        ("change_gold", {"amount": "-5", "how": "gain"}, "amount"),
        ("change_gold", {"amount": "97", "how": "spend"}, "amount"),
        ("change_gold", {"amount": "NaN", "how": "gain"}, "amount"),
        ("change_gold", {"amount": "1", "how": "gain", "reason": "x" * 10**7}, "reason"),
        ("change_hp", {"how": "hit"}, "amount"),
        ("change_hp", {"amount": "1000", "how": "hit"}, "amount"),
        ("change_hp", {"amount": "2", "how": "hit", "die-wear-body": "7"}, "die-wear-body"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_is_refused_beside_its_field(table, armed, name, data, field):
    reply = change(table, name, **data)
    assert reply.status_code == 422
    assert f'data-field="{field}"' in reply.text
    assert (table.brannoc.hp, table.brannoc.gold, table.campaign.revision) == (7, 96, 0)


def test_a_double_tap_acts_once_and_both_replies_show_it(table):
    replies = [change(table, "change_gold", amount=96, how="spend", key="k") for _ in range(2)]
    assert (table.brannoc.gold, table.campaign.revision) == (0, 1)
    assert all("spent 96 GP" in reply.text for reply in replies)


def test_another_player_is_refused(table):
    assert change(table, "change_gold", table.ben, amount=5, how="gain").status_code == 403
    assert table.brannoc.gold == 96


def test_a_dead_character_stays_readable_and_unchangeable(table):
    table.set(table.brannoc, status="dead")
    assert "Dead" in table.anna.get("sheet", table.brannoc.id).text
    assert change(table, "change_gold", amount=5, how="gain").status_code == 422


def test_the_second_to_save_notes_sees_both_versions_and_can_keep_both(table):
    change(table, "save_notes", table.referee, text="Owes the smith", seen=version(""))
    clash = change(table, "save_notes", text="Fears ogres", seen=version(""))
    assert (clash.status_code, table.brannoc.notes) == (422, "Owes the smith")
    assert "Owes the smith" in clash.text
    both = f"both {version('Owes the smith')}"
    change(table, "save_notes", text="Fears ogres", seen=version(""), settle=both)
    assert table.brannoc.notes == "Owes the smith\n\nFears ogres"


def test_my_sheet_goes_straight_to_an_only_character(table):
    assert table.anna.get("my_sheet").url == table.anna.url("sheet", table.brannoc.id)
    CharacterFactory(player=table.anna.member, name="Second")
    assert "Second" in table.anna.get("my_sheet").text


def test_sheet_and_gear_lead_to_the_character_that_a_player_last_looked_at(table):
    anna, second = table.anna, CharacterFactory(player=table.anna.member, name="Second")
    anna.get("story", second.id)
    anna.get("sheet", table.zoe.id)
    assert anna.get("my_sheet").url == anna.url("sheet", second.id)
    anna.get("sheet", table.brannoc.id)
    assert anna.get("my_sheet", tab="gear").url == anna.url("gear", table.brannoc.id)
    table.set(table.brannoc, status="retired")
    assert anna.get("my_sheet").url == anna.url("sheet", second.id)


def test_the_tabs_of_a_character_on_paper_name_its_player(table):
    table.set(table.zoe, paper_player="Ida")
    assert "</b>, played by Ida<" in table.anna.get("sheet", table.zoe.id).text


def test_history_lists_only_this_characters_entries(table):
    change(table, "change_gold", amount=5, how="gain", reason="<b>x</b>")
    assert "(&lt;b&gt;x&lt;/b&gt;)" in table.ben.get("character_history", table.brannoc.id).text
    assert "gained 5 GP" not in table.ben.get("character_history", table.zoe.id).text


def test_on_a_phone_damage_takes_three_taps_and_can_be_undone(table, phone):
    Effect.objects.create(campaign=table.campaign, character=table.brannoc, label="Poisoned")
    page = phone(table.anna.user, table.anna.url("sheet", table.brannoc.id))
    assert_accessible(page)
    page.get_by_role("button", name="Damage or heal").tap()
    page.get_by_role("radio", name="3", exact=True).tap()
    page.get_by_role("button", name="Take a hit").tap()
    expect(page.locator("#hp-now")).to_have_text("4")
    settled(page)
    page.get_by_role("button", name="Undo").tap()
    expect(page.locator("#hp-now")).to_have_text("7")


def test_a_number_explains_itself_on_a_tap(table, armed, phone):
    page = phone(table.anna.user, table.anna.url("sheet", table.brannoc.id))
    page.get_by_role("button", name="Evasion +5%").tap()
    expect(page.get_by_role("dialog", name="Evasion")).to_contain_text(
        "+5% Guile−5% Fate+5% Shield+5% Total"
    )


def test_a_sheet_is_sent_only_the_panels_that_change(table):
    sheet = OpenPage(table.ben, table.ben.url("sheet", table.zoe.id))
    table.anna.do(ChangeGold(table.brannoc.id, 1))
    assert not {f"characters_character.gold={table.brannoc.id}", "campaigns_entry"} & sheet.reads
    table.referee.do(TakeDamage(table.zoe.id, 1))
    assert sheet.update() == ["hit-points"]
