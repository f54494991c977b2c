"""After random play, a page that has only ever been patched is the same as one loaded afresh."""

import pytest
from playwright.sync_api import expect

from tests.fixtures.open_page import OpenPage, loaded_afresh
from tests.properties.game import THEMES, Game

# The page without what is each reply's own, or is added in the browser.
AS_SHOWN = """() => {
    const page = document.getElementById("page").cloneNode(true);
    const guards = "[name=csrfmiddlewaretoken], [name=key], [name=moment], noscript";
    for (const guard of page.querySelectorAll(guards)) guard.remove();
    const described = (each) => [each.tagName, ...[...each.attributes]
        .filter(({ name, value }) => name !== "data-htmx-powered" && !value.startsWith("form:"))
        .map(({ name, value }) => `${name}=${value.trim().replace(/ +/g, " ")}`)
        .filter((pair) => pair !== "class=").sort()].join(" ");
    const text = page.textContent.replace(/\\s+/g, "");
    return [text, ...[...page.querySelectorAll("*")].map(described)];
}"""


def pages_of(table):
    brannoc, referee = table.brannoc.id, table.referee
    for person in (referee, table.anna, table.ben):
        for route in (["sheet", brannoc], ["party"], ["fight"]):
            yield person, person.url(*route)
    for route in (["referee_screen"], ["session"], ["campaign"]):
        yield referee, referee.url(*route)
    for route in (["gear", brannoc], ["history"]):
        yield table.anna, table.anna.url(*route)


def other_pages_of(table):
    brannoc, referee = table.brannoc.id, table.referee
    table.set(table.zoe, paper_player="Ida")
    for route in (["grid"], ["session"], ["party_stash"], ["shop", brannoc], ["sheet", brannoc]):
        yield table.anna, table.anna.url(*route)
    for route in (["grid"], ["session"], ["sheet", brannoc]):
        yield table.ben, table.ben.url(*route)
    for route in (["grid"], ["fight"], ["referee_screen"], ["encounters"]):
        yield referee, referee.url(*route)


def play_and_compare(seed, steps, theme=None, watched=pages_of):
    game, patches = Game(seed, theme=theme), set()
    pages = [OpenPage(*each) for each in watched(game.table)]
    for _ in range(steps):
        entry = game.play(undoing=0.15)
        # Some fall behind by a few actions, as a sleeping phone does.
        for page in game.random.sample(pages, len(pages) // 2):
            patches.update(page.update())
            fresh = loaded_afresh(page.person, page.address)
            assert page.text == fresh, (entry.text, page.person.member, page.address)
    assert len(patches) > 10


@pytest.mark.parametrize("theme", [None, pytest.param("fights", marks=pytest.mark.long)])
def test_a_patched_page_equals_a_fresh_one_for_each_role(transactional_db, stock, theme):
    play_and_compare(3, 40, theme)


@pytest.mark.long
@pytest.mark.parametrize("theme", [None, *THEMES])
def test_patched_pages_stay_right_in_longer_games(transactional_db, stock, theme):
    play_and_compare(300, 300, theme)


@pytest.mark.long
@pytest.mark.parametrize("theme", ["fights", "grid"])
def test_so_do_the_map_the_shop_and_the_rolls_on_paper(transactional_db, stock, theme):
    play_and_compare(11, 70, theme, other_pages_of)


def test_so_does_one_that_a_browser_has_patched(live_desktop, stock):
    game = Game(5, theme="fights")
    table = game.table
    watchers = [
        (table.referee, table.referee.url("referee_screen")),
        (table.anna, table.anna.url("sheet", table.brannoc.id)),
        (table.ben, table.ben.url("party")),
    ]
    tabs = [live_desktop(person.user, address) for person, address in watchers]
    for step in range(1, 31):
        game.play(undoing=0.15)
        for tab, (person, address) in zip(tabs, watchers, strict=True) if step % 15 == 0 else ():
            fresh = live_desktop(person.user, address)
            versions = fresh.locator("#shown form").get_attribute("data-versions")
            expect(tab.locator("#shown form")).to_have_attribute("data-versions", versions)
            assert tab.evaluate(AS_SHOWN) == fresh.evaluate(AS_SHOWN), address
            fresh.close()
