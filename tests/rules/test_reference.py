import re
from decimal import Decimal

import pytest
from django.urls import reverse
from markupsafe import Markup

from rules.engine.citations import CITATIONS
from rules.engine.rulings import RULINGS
from rules.models import Equipment, Spell
from rules.reference.queries import CHAPTERS, TAUGHT
from rules.reference.text import sections_of
from tests.factories.accounts import UserFactory
from tests.fixtures.browser import assert_accessible, expect

pytestmark = pytest.mark.usefixtures("stock")


def html_of(client, slug):
    response = client.get(reverse("rules_page", args=[slug]))
    assert response.status_code == 200
    return response.text


def text_of(html):
    return Markup(html.replace("><", "> <")).striptags()


def found(client, asked):
    response = client.get("/rules/", {"q": asked})
    assert response.status_code == 200
    return [text_of(title) for title in re.findall(r"<h3>(.*?)</h3>", response.text, re.DOTALL)]


def test_every_page_is_open_to_strangers_and_credits_the_author(client):
    for html in [client.get("/rules/").text, *(html_of(client, slug) for slug in CHAPTERS)]:
        assert "a game by sheriffdance" in text_of(html)


def test_an_unknown_chapter_is_not_found(client):
    assert client.get("/rules/monsters/").status_code == 404


def test_every_citation_and_link_leads_to_one_anchor(client):
    pages = {slug: html_of(client, slug) for slug in CHAPTERS}
    wanted = {(citation.page, citation.anchor) for citation in CITATIONS.values()}
    for slug, html in pages.items():
        links = re.findall(r'<a href="(?:/rules/(\w+)/)?#([\w-]+)"', html)
        wanted |= {(page or slug, anchor) for page, anchor in links}
    assert [link for link in wanted if pages[link[0]].count(f' id="{link[1]}"') != 1] == []


def test_no_ruling_takes_the_key_of_a_section():
    sections = [section.citation for chapter in TAUGHT for section in sections_of(chapter.slug)]
    assert [citation.key for citation in sections if citation.is_ruling] == []


def test_each_ruling_is_marked_as_the_apps(client):
    assert text_of(html_of(client, "rulings")).count("The app's ruling") == len(RULINGS)


@pytest.mark.parametrize(
    ("slug", "row"),
    [
        ("checks", "16–17 +15% +3 18 +20% +4"),
        ("characters", "3d6 × (9 + Fate)"),
        ("combat", "Base Odds 50% 40% 30% 20% 10%"),
        ("levels", "6 25,000 +15%"),
        ("magic", "12 4 3 3 2 2 2 1"),
        ("equipment", "1d12+1 30 3"),
    ],
)
def test_the_tables_hold_the_rulebooks_numbers(client, slug, row):
    assert row in text_of(html_of(client, slug))


def test_an_admins_edits_show_at_once_and_as_text(client):
    assert "Longsword 1d8 20 2" in text_of(html_of(client, "equipment"))
    Equipment.objects.filter(name="Longsword").update(name="<b>x</b>", price=Decimal(25))
    Equipment.objects.filter(name="Mace").update(retired=True)
    text = text_of(html_of(client, "equipment"))
    assert "<b>x</b> 1d8 25 2" in text
    assert "Mace" not in text
    assert found(client, "mace") == []


def test_a_long_table_is_cut_short_but_can_be_searched(client, django_assert_num_queries):
    Equipment.objects.bulk_create(Equipment(name=f"Jar {n}", stock_key=n) for n in range(300))
    with django_assert_num_queries(1):
        assert "Search by name" in html_of(client, "equipment")
    assert found(client, "jar 299") == ["Jar 299"]


@pytest.mark.parametrize(("slug", "queries"), [("combat", 0), ("rulings", 0), ("spells", 1)])
def test_queries(client, django_assert_num_queries, slug, queries):
    with django_assert_num_queries(queries):
        html_of(client, slug)


@pytest.mark.parametrize(
    ("asked", "first"),
    [
        ("evasion", "Evasion Combat"),
        ("  HEAVY armour? ", "Heavy armor Carrying"),
        ("backstab", "Thief Classes"),
        ("banked", "Banked EXP The app's ruling"),
        ("thieves’ tools", "Thieves' Tools"),
    ],
)
def test_search_puts_the_best_match_first(client, asked, first):
    assert found(client, asked)[0] == first


def test_search_finds_a_spell_by_its_reversed_name(client):
    spell = Spell.objects.exclude(reversed_name="").first()
    assert spell.name in found(client, spell.reversed_name)


@pytest.mark.parametrize("asked", ["zzz", "\0", "%_\\(", "<script>zzz", "z" * 5000])
def test_a_fruitless_search_offers_the_chapters(client, asked):
    html = client.get("/rules/", {"q": asked}).text
    assert 'aria-label="Chapters"' in html
    assert "<script>zzz" not in html


def test_members_see_their_campaigns_house_rules(table):
    table.set(table.campaign, bank_exp=True)
    text = text_of(table.anna.get("campaign_rules").text)
    assert "In play EXP that would reach a second level is banked" in text
    assert "In play Each character at the session earns" in text


def test_nobody_else_sees_them(table, client):
    address = table.anna.url("campaign_rules")
    assert client.get(address).status_code == 302
    client.force_login(UserFactory())
    assert client.get(address).status_code == 404


def test_looking_up_a_rule_on_a_phone(phone):
    page = phone(None, "/rules/")
    assert_accessible(page)
    page.get_by_label("Search the rules").fill("spell slots")
    page.get_by_role("link", name="Spell slots").tap()
    expect(page.get_by_role("heading", name="Spell slots")).to_be_in_viewport()
    assert_accessible(page)
    page.goto("/rules/equipment/")
    assert_accessible(page)
