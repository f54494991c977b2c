"""What the commonest jobs take, in a browser. Each field counts as one tap."""

import pytest
from playwright.sync_api import expect

from characters.sheet.actions.status import SetPaperPlayer
from play.combat.actions.turns import CloseDeclarations
from play.grid.actions import OpenGrid
from play.models import Answer, Foe
from play.sessions.actions.sessions import OpenSession
from tests.factories import stat_blocks
from tests.factories.characters import CharacterFactory
from tests.factories.fights import arm_the_party, start, swing
from tests.factories.grid import put, tap
from tests.factories.places import Dungeon
from tests.fixtures.taps import press, taps

FIVE = ("Cole", "Dara", "Eben")
FOURTEEN = "Aldous Bryn Corwin Dagny Edda Finn Gorm Hilde Ivo Jory Kestrel Lunt"


@pytest.fixture
def laptop(table, desktop):
    """Opens one of the Referee's pages, after adding characters of these names."""

    def open_page(route, *names):
        for name in names:
            CharacterFactory(player=table.anna.member, name=name)
        size = {"width": 1366, "height": 768}
        return desktop(table.referee.user, table.referee.url(route), viewport=size)

    return open_page


def called():
    return list(Answer.objects.order_by("id").values_list("character__name", "call__damage"))


@pytest.mark.parametrize("route", ["referee_screen", "fight"])
def test_a_paper_players_attack_takes_three_and_a_save_or_defence_two(table, stock, laptop, route):
    arm_the_party(table)
    table.referee.do(SetPaperPlayer(table.brannoc.id, "Ida"))
    fight = start(table)
    swing(table, fight, table.brannoc)
    page = laptop(route)
    row, toast = page.locator(f"#paper-{table.brannoc.id}"), page.locator(".toast").last

    with taps(page) as defence:
        row.locator(".due [name=die-d20]").fill("5")
        press(row, "Defend")
    expect(toast).to_contain_text("avoided Ogre's attack")

    with taps(page) as save:
        row.locator(".paper-checks [name=die-d20]").fill("13")
        press(row, "Brawn save 12 or less")
    expect(toast).to_contain_text("failed a Brawn save: rolled 13, needing 12 or less")

    line = row.locator(f"#paper-attack-{table.brannoc.id}")
    with taps(page) as attack:
        line.locator("[name=die-d20]").fill("4")
        line.locator("[name=die-damage]").fill("2")
        press(line, "Ogre")
    expect(toast).to_contain_text("hit Ogre with the Longsword for 5")

    assert (defence.total, save.total, attack.total) == (2, 2, 3)
    assert page.url.endswith(table.referee.url(route))
    expect(row.locator(".paper-checks [name=die-d20]")).to_have_value("")


def test_a_new_character_is_ready_for_the_dungeon_in_two_taps(table, stock, phone):
    page = phone(table.anna.user, table.anna.url("new_character"))
    press(page, "Make a random character")
    with taps(page) as counted:
        page.get_by_role("link", name="Choose a kit").tap()
        page.get_by_role("button", name="Buy Delver kit").tap()
        expect(page.locator(".tile", has_text="Torch").first).to_be_visible()
    assert counted.total == 2


def test_a_trap_on_two_of_five_takes_four_and_a_typed_hoard_three(table, laptop):
    table.referee.do(OpenSession())
    page = laptop("referee_screen", *FIVE)
    with taps(page) as trap:
        press(page, "Trap")
        page.keyboard.type("Guile save or 2d6 damage")
        press(page, "Cole", "Eben")
    assert called() == [("Cole", "2d6"), ("Eben", "2d6")]
    page.keyboard.press("Escape")

    with taps(page) as hoard:
        press(page, "Hoard")
        page.get_by_label("Coins and valuables").fill("1,200 sp, 45 gp, 3 garnets 50 gp each")
        press(page, "Reveal")
    expect(page.locator("#screen-session")).to_contain_text("315")
    assert (trap.total, hoard.total) == (4, 3)


def test_from_a_room_a_trap_takes_three_and_a_hoard_a_reaction_or_wanderers_one(
    table, laptop, monkeypatch
):
    table.referee.do(OpenSession())
    Dungeon(table).enter("1")
    page = laptop("referee_screen", *FIVE)
    with taps(page) as trap:
        press(page, "Guile save or 1d6 damage", "Cole", "Eben")
    assert called() == [("Cole", "1d6"), ("Eben", "1d6")]
    page.keyboard.press("Escape")

    press(page, "2. Camp")
    with taps(page) as hoard:
        press(page, "45 gp")
    expect(page.locator("#room .revealed")).to_have_count(2)
    with taps(page) as reaction:
        press(page, "Roll reaction: Salt Goblin")
    expect(page.locator(".toast").last).to_contain_text("Salt Goblin")

    # The check is made as time passes, with no tap of its own.
    monkeypatch.setattr("campaigns.write.rolling._random.randint", lambda low, high: low)
    press(page, "10 min", "10 min")
    expect(page.locator("#table-result")).to_contain_text("2d4 Salt Goblins")
    with taps(page) as wanderers:
        press(page.locator("#table-result"), "Fight")
    assert Foe.objects.filter(encounter__stage="running").count() == 2
    assert (trap.total, hoard.total, reaction.total, wanderers.total) == (3, 1, 1, 1)


def test_on_a_grid_a_move_and_an_attack_take_two_each_and_twelve_goblins_three(
    table, stock, laptop, phone
):
    arm_the_party(table)
    fight = start(table, "site-goblin", 12)
    table.set(fight.group, guile=12)
    table.referee.do(OpenGrid())
    put(table, table.zoe, (8, 6))
    put(table, table.brannoc, (11, 9))
    put(table, fight.foe, (12, 6))
    table.referee.do(CloseDeclarations())
    ben = phone(table.ben.user, table.ben.url("grid"))
    with taps(ben) as move:
        tap(ben, (8, 6))
        tap(ben, (11, 6))
    with taps(ben) as attack:
        tap(ben, (12, 6))
        press(ben, "Dagger")
    expect(ben.locator(".toast").last).to_contain_text("Goblin 1 with the Dagger")

    page = laptop("grid")
    with taps(page) as goblins:
        press(page, "Close in and attack")
        press(page, "Roll their defences")
        press(page, "Next round")
    expect(page.locator("#fight-now")).to_contain_text("Round 2")
    assert (move.total, attack.total, goblins.total) == (2, 2, 3)


def test_five_stat_blocks_take_one_paste_and_one_confirmation(table, stock, laptop):
    page = laptop("fight")
    with taps(page) as paste:
        page.get_by_label("Or paste stat blocks").fill(stat_blocks.FIVE)
        press(page, "Preview")
    with taps(page) as confirmation:
        press(page, "Make an encounter")
    assert Foe.objects.values("group").distinct().count() == 5
    # A paste is its box, and the button that sends it.
    assert (paste.total, confirmation.total) == (2, 1)


def test_four_of_fourteen_set_out_in_six_and_again_in_two(table, laptop):
    page = laptop("referee_screen", *FOURTEEN.split())
    with taps(page) as first:
        page.get_by_role("link", name="Choose who sets out").click()
        for name in ("Zoë", "Bryn", "Edda", "Ivo"):
            page.locator("#set-out").get_by_label(name, exact=True).click()
        press(page, "Set out")
    expect(page.locator(".roster tbody tr")).to_have_count(4)

    page.locator("#party-name").click()
    card = page.locator("section", has=page.get_by_role("heading", name="Zoë's party"))
    press(card, "Come home", "Merge")
    page.get_by_role("button", name="With Main party").click()
    expect(page.locator("#party-name")).to_have_count(0)
    page.goto(table.referee.url("referee_screen"))
    with taps(page) as again:
        page.get_by_role("link", name="Choose who sets out").click()
        page.get_by_role("button", name="Set out again").click()
    expect(page.locator(".roster tbody tr")).to_have_count(4)
    assert (first.total, again.total) == (6, 2)
