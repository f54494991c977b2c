"""The one bar of a campaign: what it holds, and that its places stay where they are."""

import re

import pytest
from playwright.sync_api import expect

from characters.hirelings.actions import Hire
from characters.models import Character
from characters.sheet.actions.status import Retire
from tests.factories.characters import CharacterFactory
from tests.factories.grid import field
from tests.factories.parties import send_out
from tests.fixtures.browser import assert_accessible, go_to, sticking_out
from tests.fixtures.open_page import OpenPage, element

PLAYERS = ["Sheet", "Gear", "Party", "Fight", "Session"]
REFEREES = ["Screen", "Party", "Fight", "Session", "Log"]


def links(html):
    found = re.findall(r'<a [^>]*href="([^"]+)"[^>]*>(.*?)</a>', html, re.S)
    return {re.sub("<[^>]*>", "", words).strip(): href for href, words in found}


def bar_of(page):
    return links(element(page.text, "bar"))


def current(page):
    return re.findall(r'aria-current="page">.*?</svg>(?:<span>)?(\w+)', element(page.text, "bar"))


def test_a_players_bar_is_the_same_on_every_page(table):
    anna, pages = table.anna, ("sheet", "gear", "story")
    bars = [bar_of(anna.get(page, who.id)) for page in pages for who in (table.brannoc, table.zoe)]
    bars += [bar_of(anna.get(page)) for page in ("party", "fight", "session", "history")]
    assert all(each == bars[0] for each in bars)
    assert list(bars[0]) == [*PLAYERS, "Town", "Story", "Log", "Stash", "Campaign"]
    assert bars[0]["Gear"] == anna.url("gear", table.brannoc.id)


def test_the_referees_bar_is_the_same_on_a_sheet(table):
    on_screen = bar_of(table.referee.get("referee_screen"))
    assert list(on_screen) == [*REFEREES, "Stash", "Campaign"]
    assert bar_of(table.referee.get("sheet", table.zoe.id)) == on_screen


def test_a_friends_pages_say_whose_they_are_and_have_their_own_tabs(table):
    own, friends = (table.anna.get("gear", who.id) for who in (table.brannoc, table.zoe))
    assert (current(own), current(friends)) == (["Gear"], ["Party"])
    assert "played by" not in own.text
    [tabs] = re.findall(r'<nav class="tabs visiting".*?</nav>', friends.text, re.S)
    assert "<b>Zoë</b>, played by Ben" in tabs
    assert links(tabs) == {
        each.title(): table.anna.url(each, table.zoe.id) for each in ("sheet", "gear", "story")
    }


def test_with_two_characters_the_bar_follows_the_one_on_show_or_asks(table):
    anna, second = table.anna, CharacterFactory(player=table.anna.member, name="Second")
    asking = anna.client.get(bar_of(anna.get("party"))["Gear"])
    assert (current(asking), list(bar_of(asking))[:5]) == (["Gear"], PLAYERS)
    assert anna.url("gear", second.id) in element(asking.text, "content")
    on_second = bar_of(anna.get("sheet", second.id))
    assert on_second["Gear"] == anna.url("gear", second.id)
    assert on_second["Brannoc O&#39;Dell"] == anna.url("sheet", table.brannoc.id)
    assert anna.client.get(bar_of(anna.get("party"))["Gear"]).url == anna.url("gear", second.id)


def test_on_a_hirelings_page_the_bar_leads_back_to_their_employer(table, stock):
    [guard] = table.anna.do(Hire(table.brannoc.id, "guard")).created(Character)
    bar = bar_of(table.anna.get("gear", guard))
    assert bar["Sheet"] == table.anna.url("sheet", table.brannoc.id)


def test_with_no_character_the_same_places_offer_to_make_one(table):
    page = OpenPage(table.anna, table.anna.url("party"))
    table.anna.do(Retire(table.brannoc.id))
    page.update()
    bar = links(element(page.html, "bar"))
    assert list(bar) == [*PLAYERS, "Log", "Stash", "Campaign"]
    assert "Make a character" in table.anna.client.get(bar["Gear"]).text


def test_a_map_adds_a_button_and_moves_no_tab(table):
    page = OpenPage(table.anna, table.anna.url("party"))
    before = list(links(element(page.html, "bar")))
    assert links(element(page.html, "map-link")) == {}
    field(table)
    page.update()
    assert list(links(element(page.html, "bar"))) == [*before, "Map"]
    assert links(element(page.html, "map-link")) == {"Map": table.anna.url("grid")}


@pytest.mark.usefixtures("screens")
def test_the_bar_fits_the_narrowest_phone_and_stays_put(table, phone):
    field(table)
    page = phone(table.anna.user, table.anna.url("party"), viewport={"width": 320, "height": 640})
    places = [each.bounding_box() for each in page.locator("#bar > .tab").all()]
    assert len(places) == 6
    assert all(min(box["width"], box["height"]) >= 44 for box in places)
    assert places[-1]["x"] + places[-1]["width"] <= 320.5
    for tab in ("Story", "Map"):
        go_to(page, tab)
        expect(page.locator("#bar > .current")).to_have_text("More")
        assert [each.bounding_box() for each in page.locator("#bar > .tab").all()] == places
    page.get_by_role("button", name="More", exact=True).tap()
    assert_accessible(page)


@pytest.mark.usefixtures("screens")
def test_a_full_masthead_and_the_bar_hold_with_text_at_200_percent(table, phone):
    field(table)
    send_out(table, table.zoe)
    page = phone(table.anna.user, viewport={"width": 320, "height": 640})
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    page.goto(table.anna.url("party"))
    assert sticking_out(page, 320, 640) == []
    places = [each.bounding_box() for each in page.locator("#bar > .tab, .map-link").all()]
    assert len(places) == 7
    assert all(min(box["width"], box["height"]) >= 44 for box in places)
    assert all(box["x"] + box["width"] <= 320.5 for box in places)


@pytest.mark.usefixtures("screens")
def test_on_a_laptop_the_bar_shares_the_mastheads_row(table, desktop):
    field(table)
    send_out(table, table.zoe, name="The Company of the Long Name")
    page = desktop(table.referee.user, table.referee.url("party"))
    expect(page.locator("#map-link")).to_contain_text("Map")
    assert page.locator("main").bounding_box()["y"] <= 56
    assert [sticking_out(page, width, 768) for width in (320, 768, 1120)] == [[], [], []]
