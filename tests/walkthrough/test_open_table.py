"""An open table on a new installation: two Referees, a player, and fourteen characters."""

import pytest
from playwright.sync_api import expect

from tests.fixtures.browser import settled
from tests.fixtures.live import stream_is
from tests.walkthrough.people import Person
from tests.walkthrough.setting_out import sign_up

LAPTOP = {"viewport": {"width": 1366, "height": 768}}


def make_character(referee, address, player):
    referee.page.goto(address)
    referee.selects("Random character for", player)
    referee.presses("Make a random character")
    return referee.page.get_by_role("heading", level=1).inner_text().strip()


def open_parties(person):
    person.page.locator("#party-name").click()
    settled(person.page)


def send_out(form, names, party, button):
    for name in names:
        form.part.get_by_label(name, exact=True).click()
    form.types({"Name": party})
    form.presses(button, exact=True)


def card(person, party):
    heading = person.page.get_by_role("heading", name=party, exact=True)
    return Person(person.page, person.by_touch, person.page.locator("section", has=heading))


@pytest.mark.long
def test_an_open_table(installation, desktop, phone):
    server = installation.serve()
    options = {"base_url": server.url, "reduced_motion": "reduce"}
    rhea = Person(desktop(**options, **LAPTOP), by_touch=False)
    sam, anna = (Person(phone(**options), by_touch=True) for _ in range(2))
    rhea.page.goto(server.setup_url)
    sign_up(rhea, "Rhea", "Make the admin account")
    rhea.types({"Campaign name": "The West Marches"})
    rhea.presses("Start the campaign")
    link = rhea.page.get_by_role("code").last.inner_text()
    for person, name in ((sam, "Sam"), (anna, "Anna")):
        person.page.goto(link)
        sign_up(person, name, "Join the campaign")
    rhea.page.locator("#members li", has_text="Sam").get_by_role("button").first.click()
    rhea.presses("Make a co-Referee")
    address = anna.page.url
    names = [make_character(rhea, address, player) for player in ("Anna", *["Rhea"] * 13)]

    # Four set out, while Anna's character shops and hires a porter.
    rhea.goes_to("Screen")
    rhea.follows("Choose who sets out")
    send_out(rhea.under("Set out"), names[1:5], "Delvers", "Set out")
    expect(rhea.page.locator(".roster tbody tr")).to_have_count(4)
    rhea.goes_to("Session")
    rhea.presses("Open a session")
    rhea.goes_to("Screen")
    rhea.presses("1 hour")
    anna.goes_to("Sheet")
    anna.goes_to("Town")
    anna.presses("Buy Torch for")
    anna.is_told("bought")
    anna.follows("Hire")
    anna.presses("Hire a porter")

    # Sam takes out a second party, on a connection that drops. The porter follows.
    sam.goes_to("Screen")
    open_parties(sam)
    sam.page.context.set_offline(True)
    send_out(sam.under("Set out"), (names[0], names[5]), "Rangers", "Set out")
    sam.page.context.set_offline(False)
    sam.presses("Retry")
    expect(sam.page.locator("#party-name")).to_contain_text("Rangers")
    stream_is(sam.page)
    sam.presses("10 min")
    expect(anna.page.locator("#party-name")).to_contain_text("Rangers")
    expect(anna.page.locator("#clock")).to_contain_text("08:10")
    expect(rhea.page.locator("#clock")).to_contain_text("09:00")

    # A split: thought better of, made, undone, made again, and merged.
    open_parties(rhea)
    form = card(rhea, "Delvers").opens("Split")
    form.part.get_by_label(names[1], exact=True).click()
    form.presses("Close")
    expect(card(rhea, "Delvers").part.get_by_role("listitem")).to_have_count(4)
    send_out(card(rhea, "Delvers").opens("Split"), names[2:3], "Scouts", "Split")
    rhea.page.locator(".toast").last.get_by_role("button", name="Undo").click()
    settled(rhea.page)
    expect(rhea.page.locator("#party-name")).to_contain_text("Delvers")
    open_parties(rhea)
    send_out(card(rhea, "Delvers").opens("Split"), names[2:4], "Scouts", "Split")
    rhea.presses("10 min")
    open_parties(rhea)
    card(rhea, "Scouts").opens("Merge").presses("With Delvers")
    rhea.is_told("Scouts merged with Delvers. It is Day 1, 09:10.")
    card(rhea, "Delvers").sees("You run this")

    # The Rangers come home, and spend a week there.
    open_parties(sam)
    card(sam, "Rangers").presses("Come home")
    sam.goes_to("Screen")
    sam.opens("Rest").follows("Downtime")
    sam.types({"How long": "1 week"})
    sam.presses("Preview")
    sam.presses("Pass 7 days")
    expect(anna.page.locator("#clock")).to_contain_text("Day 8, 08:10")
    card(rhea, "Rangers").sees("In town · Day 8, 08:10")
    card(rhea, "Delvers").sees("Away from town · Day 1, 09:10")
    card(rhea, "Main party").sees("In town · Day 1, 08:00")
