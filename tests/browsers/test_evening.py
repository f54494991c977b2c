"""One short evening in each of the other engines: a Referee's laptop and a player's phone."""

from contextlib import ExitStack

import pytest

from tests.browsers import drivers
from tests.browsers.people import LAPTOP, PHONE, Person
from tests.browsers.wifi import WiFi
from tests.fixtures import browser
from tests.walkthrough.setting_out import sign_up

pytestmark = pytest.mark.browsers


@pytest.fixture
def server(installation):
    return installation.serve()


@pytest.fixture(params=[drivers.webkit, drivers.firefox])
def person(request, server, tmp_path_factory):
    """`person(size)` starts a browser."""

    def start(size):
        wifi = stack.enter_context(WiFi(server.port))
        send = stack.enter_context(request.param(tmp_path_factory.mktemp("home"), wifi.port))
        started = Person(send, wifi)
        started.resizes_to(size)
        return started

    with ExitStack() as stack:
        yield start


def popovers_fit(person, *expected):
    """Every popover of the page, at both sizes. It must at least have the `expected` ones."""
    own = tuple(person.asks("[innerWidth, innerHeight]"))
    for size in sorted((PHONE, LAPTOP), key=lambda size: size == own):
        person.resizes_to(size)
        found = person.asks("tryPopovers()")
        assert found["outside"] == [], size
    assert set(expected) <= set(found["tried"])


def join(referee, player):
    sign_up(referee, "Rhea", "Make the admin account")
    referee.types({"Campaign name": "The Sunken Mint"})
    referee.presses("Start the campaign")
    referee.sees("Invite your players")
    player.visits(referee.reads("code"))
    sign_up(player, "Anna", "Join the campaign")
    referee.sees("1 joined")
    assert [each.asks("isSecureContext") for each in (referee, player)] == [False, False]


def create(referee, player):
    statistics = {
        "Brawn": (6, 5, 5, 2),
        "Guile": (4, 4, 3, 1),
        "Clout": (5, 4, 3, 3),
        "Fate": (3, 3, 2, 2),
    }
    for dice in (statistics, {"Kind die": 16}, {"History die": 5}, {"Gold dice": (4, 5, 3)}):
        player.unfolds("Type real dice")
        player.types(dice)
        player.presses("Use these dice")
    player.types({"Name": "Brannoc"})
    player.picks("Longsword", "Lawful", "Goblish", "Ogre")
    player.presses("Create character")
    player.sees("Brawn 16", "7 of Maximum HP 7", "Gold 96 GP")
    referee.follows("waiting")
    referee.presses("Accept Brannoc")
    referee.is_told("Brannoc has joined the party")


def buy_and_move_an_item(referee, player):
    player.goes_to("Town")
    player.presses("Buy Backpack for", "Buy Rope for")
    player.is_told("Rope")
    player.goes_to("Gear")
    player.follows("Rope")
    popovers_fit(player)
    player.presses("Waist slot 1: move Rope here")
    player.is_told("Waist slot 1")
    player.goes_to("Sheet")
    player.sees("Gold 81 GP")
    popovers_fit(player, "Evasion")
    assert player.asks("lineUnder('.explained')") == "underline"


def answer_a_call(referee, player):
    referee.goes_to("Session")
    referee.presses("Open a session")
    referee.goes_to("Screen")
    referee.presses("Call a roll", "Brawn check")
    player.unfolds("Type a real die")
    player.types({"Your d20": 3})
    player.presses("Roll")
    player.sees("Success")
    referee.sees("Passed")
    popovers_fit(referee, "Call a roll", "Edit the private notes")
    assert referee.asks("lineUnder('main .quiet:not(.icon-only) > span')") == "underline"


def hurt(referee, amount):
    referee.presses("Damage")
    referee.picks("Brannoc")
    referee.types({"A number": amount})
    referee.presses("Ignore armor")
    referee.is_told(f"{amount} damage")


def follow_live_and_drop_out(referee, player):
    hurt(referee, 1)
    player.sees("6 of Maximum HP 7")
    with player.wifi.dropped():
        player.sees("Offline")
        hurt(referee, 2)
        player.sees("6 of Maximum HP 7")
    player.sees("4 of Maximum HP 7")
    player.sees_no("Offline")


def fight(referee, player):
    referee.goes_to("Fight")
    referee.unfolds("Type a monster")
    referee.types({"Name": "Rat", "Hit Dice": 1, "Armor Class": 9, "HP or dice": 2})
    referee.types({"Damage": "1d4", "EXP bonus": 10})
    referee.presses("Add this monster", "Party ambushes", "All declared")
    player.sees("your turn")
    popovers_fit(player)
    popovers_fit(referee)
    player.presses("Attack with the Longsword")
    player.unfolds("Type real dice")
    player.types({"d20": 2, "Damage": 4, "Wear d8": 6})
    with player.wifi.dropped():
        player.presses("Rat")
        player.sees("Retry")
    player.presses("Retry")
    player.is_told("killing it")
    referee.presses("End the fight")


def approve(referee, player):
    player.goes_to("Session")
    popovers_fit(player)
    player.presses("Add coins")
    player.types({"Amount": 100})
    player.presses("Send to the Referee")
    player.goes_to("Sheet")
    referee.goes_to("Session")
    referee.sees("100 GP")
    popovers_fit(referee)
    referee.presses("Accept", "End session", "Approve the award")
    player.sees("110 EXP")


def draw_two_rooms(referee, _player):
    referee.goes_to("Campaign")
    referee.follows("Places and tables")
    referee.follows("Add a place or table")
    referee.types({"Text": "The Mill\n\n1. Yard. A dry well.\n\n2. Loft. Sacks of flour."})
    referee.presses("Preview", "Save")
    referee.is_told("2 rooms")
    referee.goes_to("Campaign")
    referee.follows("Maps")
    referee.presses("Start drawing")
    rooms = ((2, 2), (5, 6), (6, 2), (9, 6))
    for tool, squares in {"Room": rooms, "Corridor": ((5, 4), (6, 4)), "Start": ((3, 4),)}.items():
        referee.picks(tool)
        referee.taps(*squares)
    referee.unfolds("Pin rooms to the map")
    referee.picks("Pin by dragging")
    referee.taps(*rooms)
    referee.is_told("2. Loft")
    referee.presses("Put the party here")
    referee.sees("A dry well")


def walk_into_the_loft(referee, player):
    player.follows("Map")
    player.finds(".token.mine")
    assert 0.5 < player.asks("floorInFrame()") < 1
    assert 10 < player.asks("all('.token text')[0].getBoundingClientRect().width") < 30
    player.taps((3, 4))
    player.finds(".area.far")
    player.taps((6, 4))
    player.is_told("Brannoc moved 15 ft")
    referee.finds('.token[transform="translate(6.5 4.5)"]')
    referee.sees("Sacks of flour")
    # No script frames a printed map.
    referee.follows("Edit the map")
    referee.presses("More for this map")
    referee.follows("Print, with its secrets")
    referee.sees("One square is 5 ft")
    assert 0.5 < referee.asks("floorInFrame()") < 1


def test_an_evening_over_plain_http(server, person):
    referee, player = person(LAPTOP), person(PHONE)
    referee.visits(server.setup_url.replace("127.0.0.1", browser.LAPTOP))
    for step in (
        join,
        create,
        buy_and_move_an_item,
        answer_a_call,
        follow_live_and_drop_out,
        fight,
        approve,
        draw_two_rooms,
        walk_into_the_loft,
    ):
        step(referee, player)
        assert [each.asks("window.scriptErrors") for each in (referee, player)] == [[], []]
