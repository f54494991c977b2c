import re
from io import BytesIO

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from pypdf import PdfReader

from campaigns.homebrew.queries import spells_for
from characters.magic.actions.spells import LearnSpell
from characters.models import DailyUse, KnownSpell, PreparedSpell
from characters.sheet.actions.details import SetPortrait
from characters.sheet.portraits import read_picture
from rules.engine.clock import day_of
from tests.factories.characters import CharacterFactory, stock_item
from tests.factories.classes import classed
from tests.factories.pictures import picture_file
from tests.fixtures.browser import assert_accessible

pytestmark = pytest.mark.slow

PAPERS = ("A4", "Letter")
NAMES = ("O'Dell", "Zoë", "<b>x</b>", "=1+1", "W" * 80)
NOTES = [
    f"Day {day}. " + "We counted the doors again, and found one more. " * 6 for day in range(40)
]
# Text that leaves the box it is in, or the paper.
SPILLS = """() => [...document.querySelectorAll(".leaf *")].flatMap((element) => {
    const frame = element.closest(".scale > *, .cell, .emblem, td, th, dd, .box, .leaf");
    const room = frame.getBoundingClientRect();
    return [...element.childNodes].filter((node) => {
        if (node.nodeType !== Node.TEXT_NODE || !node.data.trim()) return false;
        if (element.matches(".visually-hidden")) return false;
        const range = new Range();
        range.selectNode(node);
        const text = range.getBoundingClientRect();
        return text.left < room.left - 1 || text.right > Math.min(room.right, innerWidth) + 1
            || text.top < room.top - 4 || text.bottom > room.bottom + 4;
    }).map((node) => node.data);
})"""
A4_BETWEEN_MARGINS = {"width": 703, "height": 1000}


def squeezed(text):
    return re.sub(r"\s", "", text)


def printed(page, paper):
    """The text of each page, without its spaces, which a PDF does not keep."""
    page.set_viewport_size(A4_BETWEEN_MARGINS)
    page.emulate_media(media="print")
    assert page.evaluate(SPILLS) == []
    pdf = page.pdf(format=paper)
    page.emulate_media(media="screen")
    return [squeezed(leaf.extract_text()) for leaf in PdfReader(BytesIO(pdf)).pages]


@pytest.fixture
def archmage(table, stock):
    """A level-12 Scholar with every Arcane spell, 40 items and long notes."""
    scholar = CharacterFactory(
        player=table.anna.member, name="Ysolde of the Ninth Stair", kind="elf", clout=18,
        character_class="scholar", hp_dice=[4] * 12, exp=1_250_000, gold=123_456.78,
        notes="\n\n".join([*NOTES, "Finis."]),
    )  # fmt: skip
    for spell in spells_for(table.referee.scope, spell_list="arcane"):
        table.referee.do(LearnSpell(scholar.id, spell.ref, at_once=True))
    for spell in KnownSpell.objects.all():
        PreparedSpell.objects.create(
            campaign=table.campaign, character=scholar, spell=spell, name=spell.name,
            level=spell.level, ready=1,
        )  # fmt: skip
    donkey = stock_item(scholar, "Donkey", "stable")
    for name, place in (
        ("Backpack", "worn"), ("Leather", "worn"), ("Helmet", "worn"), ("Dagger", "hands"),
        ("Lantern", "hands"), ("Rope", "body"), ("Rations", "body"), ("Sling", "waist_2"),
    ):  # fmt: skip
        stock_item(scholar, name, place)
    for number in range(31):
        place = "waist_1" if number < 8 else "inside" if number < 16 else "stash"
        item = stock_item(scholar, "Garlic", place, container=donkey if place == "inside" else None)
        table.set(item, name=f"Phial {number} of the Drowned Alchemist")
    table.anna.do(SetPortrait(scholar.id, read_picture(picture_file())))
    return scholar


def test_nothing_of_a_level_12_caster_is_clipped(table, archmage, desktop):
    page = desktop(table.anna.user, table.anna.url("print_sheet", archmage.id))
    assert_accessible(page)
    wanted = [
        *(f"Phial {number} of the Drowned Alchemist" for number in range(31)),
        *(spell.name for spell in KnownSpell.objects.all()),
        *(f"Day {day}." for day in range(40)),
        *("Ysolde of the Ninth Stair", "123,456.78", "1,250,000", "Donkey", "Finis."),
    ]
    for paper in PAPERS:
        text = "".join(printed(page, paper))
        assert [each for each in wanted if squeezed(each) not in text] == []


def test_a_usual_sheet_and_a_blank_one_are_two_sides_each(table, kit, desktop):
    filled = desktop(table.anna.user, table.anna.url("print_sheet", table.brannoc.id))
    blank = desktop(None, reverse("blank_sheet"))
    assert_accessible(blank)
    for paper in PAPERS:
        front, back = printed(filled, paper)
        assert "Longsword+15%1d8+3" in front
        assert "Infravision" in back
        front, back = printed(blank, paper)
        assert "Bodyslot" in front
        assert "Notes" in back


def test_slots_are_drawn_to_scale(table, kit, desktop):
    page = desktop(table.anna.user, table.anna.url("print_sheet", table.brannoc.id))

    def area(name):
        return page.locator(".scale > *", has_text=name).first.evaluate(
            """(box) => { const gaps = 2 * parseFloat(getComputedStyle(box).margin);
                return (box.offsetWidth + gaps) * (box.offsetHeight + gaps); }"""
        )

    assert area("Rope") / area("Waterskin") == pytest.approx(2, rel=0.05)
    assert area("Torch") / area("Waterskin") == pytest.approx(0.5, rel=0.05)


def test_names_are_printed_as_typed(table, stock, desktop):
    for name in NAMES:
        character = CharacterFactory(player=table.anna.member, name=name)
        for place in ("hands", "waist_1", "stash"):
            table.set(stock_item(character, "Dagger", place), name=name)
        page = desktop(table.anna.user, table.anna.url("print_sheet", character.id))
        assert "".join(printed(page, "A4")).count(name) >= 5
    page.goto(table.anna.url("print_party"))
    assert_accessible(page)
    for paper in PAPERS:
        text = "".join(printed(page, paper))
        assert [name for name in NAMES if name not in text] == []


def test_a_party_of_six_is_one_side(table, kit, desktop):
    CharacterFactory.create_batch(4, player=table.ben.member)
    page = desktop(table.referee.user, table.referee.url("print_party"))
    for paper in PAPERS:
        [side] = printed(page, paper)
        assert "SolidLongsword" in side


def test_a_hidden_value_is_never_printed(table, stock):
    gem = {"category": "treasure", "price": 4321, "value_hidden": True}
    mine = stock_item(table.brannoc, "Garlic", **gem)
    stock_item(None, "Garlic", campaign=table.campaign, **gem)
    for person in (table.anna, table.referee):
        for reply in (person.get("print_sheet", table.brannoc.id), person.get("print_party")):
            assert "Garlic" in reply.text
            assert not re.search("4,?321", reply.text)
    table.set(mine, value_hidden=False)
    assert "Worth 4,321 GP" in table.anna.get("print_sheet", table.brannoc.id).text


def test_only_the_blank_sheet_is_public(table):
    assert Client().get(reverse("blank_sheet")).status_code == 200
    assert Client().get(table.anna.url("print_party")).status_code == 302
    assert Client().get(table.anna.url("print_sheet", table.brannoc.id)).status_code == 302


def test_the_sheet_gives_the_body_slot_of_each_kind(db):
    page = Client().get(reverse("blank_sheet")).content.decode()
    assert "Size 3 for a Human or Elf, 2 for a Halfling or Dwarf. A backpack makes it 6," in page


def test_queries_do_not_grow_with_what_is_printed(table, archmage):
    def queries(*route):
        table.anna.get(*route)
        with CaptureQueriesContext(connection) as made:
            table.anna.get(*route)
        return len(made)

    assert queries("print_sheet", archmage.id) <= 13
    small = queries("print_party")
    CharacterFactory.create_batch(6, player=table.ben.member)
    assert queries("print_party") == small


def on_paper(table, character):
    return table.anna.get("print_sheet", character.id).text


def test_a_clerics_language_and_taboos_are_printed(table):
    cleric = classed(table.anna, "cleric", 2, alignment="lawful")
    for page in (on_paper(table, cleric), table.anna.get("print_party").text):
        assert "Common, Lawful" in page
        assert "Neither carry nor fight with a weapon that cuts or pierces." in page


@pytest.mark.parametrize("place", ["hands", "waist_2"])
def test_a_magic_dagger_has_its_own_line_and_twins_share_one(table, stock, place):
    stock_item(table.brannoc, "Dagger", place, mod_target="damage", mod_amount=2)
    for _ in range(2):
        stock_item(table.brannoc, "Dagger", "waist_1")
    damage = re.findall(r"<td>(1d4.*?)</td>", on_paper(table, table.brannoc))
    assert sorted(damage) == ["1d4+1", "1d4+3", "1d4+3", "1d4+5"]


def test_a_spent_trait_is_ticked(table):
    thief, ticked = classed(table.anna, "thief", 12), 'ticked"></span> <i>Used today'
    assert ticked not in on_paper(table, thief)
    today = day_of(table.party.clock)
    DailyUse.objects.create(
        campaign=table.campaign, character=thief, trait="anticipation", day=today
    )
    table.set(thief, notes="Afresh")
    assert ticked in on_paper(table, thief)
    assert "<b>Used today:</b> Anticipation." in table.anna.get("print_party").text


def test_arms_and_armor_that_are_put_away_keep_their_numbers(table, stock):
    donkey = stock_item(table.brannoc, "Donkey", "stable")
    lance = stock_item(table.brannoc, "Mace", "inside", container=donkey)
    table.set(lance, name="Lance", damage="2d6")
    table.set(stock_item(table.brannoc, "Leather"), name="Wyrm hide", rating=5)
    page = on_paper(table, table.brannoc)
    assert "<b>Lance.</b> 2d6 damage" in page
    assert "<b>Wyrm hide.</b> Rating 5" in page


def test_a_spellbook_left_from_another_class_is_not_printed(table, archmage):
    assert "Cinder Dart" in on_paper(table, archmage)
    table.set(archmage, character_class="fighter")
    assert "Cinder Dart" not in on_paper(table, archmage)


@pytest.mark.parametrize("calling", ["fighter", "cleric", "thief"])
def test_a_sheet_with_many_weapons_is_still_two_sides(table, stock, desktop, calling):
    armed = classed(table.anna, calling, 7, alignment="lawful")
    for name, place in (
        ("Longsword", "hands"), ("Shield", "hands"), ("Dagger", "waist_1"), ("Hatchet", "waist_2"),
        ("Backpack", "worn"), ("Chainmail", "worn"), ("Helmet", "worn"), ("Shortbow", "body"),
        ("Arrows", "body"), ("Thieves' Tools", "body"), ("Holy Symbol", "body"), ("Rope", "stash"),
    ):  # fmt: skip
        stock_item(armed, name, place)
    page = desktop(table.anna.user, table.anna.url("print_sheet", armed.id))
    for size in PAPERS:
        front, back = printed(page, size)
        assert "d20upto" in front.lower()
        assert "Hatchet,thrown0%1d6" in back


def test_a_front_that_runs_over_shares_its_second_page_with_the_back(table, stock, desktop):
    for number in range(8):
        phial = stock_item(table.brannoc, "Garlic", "waist_1")
        table.set(phial, name=f"Phial {number} of the Drowned Alchemist")
    page = desktop(table.anna.user, table.anna.url("print_sheet", table.brannoc.id))
    for size in PAPERS:
        _, back = printed(page, size)
        assert "Infravision" in back


def test_the_shortest_back_does_not_begin_on_the_front(table, desktop):
    page = desktop(table.ben.user, table.ben.url("print_sheet", table.zoe.id))
    for size in PAPERS:
        _, back = printed(page, size)
        assert "Languages" in back
