"""A fight in which requests and replies are lost, retried late, and pages catch up at random."""

import re
from collections import Counter
from dataclasses import dataclass, field
from html import unescape
from random import Random

import pytest

from campaigns.models import Entry
from play.combat.actions.encounters import StartFight
from play.models import Encounter
from tests.factories.fights import arm_the_party, guard_on, prepare

STEPS = 90
FATES = ("arrives", "arrives", "request lost", "reply lost")
DEEDS = re.compile(
    r"/(attack|move|end-turn|adapt|defend/\d+|fight/(round|act|attacks/roll|turns/\d+/pass))/$"
)
FORM = re.compile(r'<form [^>]*action="([^"]+)"(.*?)</form>', re.DOTALL)
TOAST = re.compile(r'<div class="toast">.*?<p tabindex="0">(.*?)</p>', re.DOTALL)


@dataclass
class Press:
    address: str
    values: dict
    round: int  # As its page's heading gave it.
    entries: list = field(default_factory=list)


class Screen:
    """Presses only what its page offers, and keeps that page until it gets another."""

    def __init__(self, person, address, tally):
        self.person, self.address, self.tally = person, address, tally
        self.unanswered = []
        self.reconnect()

    def reconnect(self):
        self.page = self.person.client.get(self.address, headers={"HX-Request": "true"})

    def press(self, chance):
        forms = [form for form in FORM.findall(self.page.text) if DEEDS.search(form[0])]
        if not forms:
            self.reconnect()
            return
        address, body = chance.choice(forms)
        values = dict(re.findall(r'name="(way|foe_id)" value="([^"]+)"', body))
        shown = int(re.search(r"Round (\d+)(:|</h1>)", self.page.text)[1])
        self.send(Press(address, values | guard_on(self.page), shown), chance.choice(FATES))

    def retry(self, chance):
        if self.unanswered:
            press = self.unanswered.pop(chance.randrange(len(self.unanswered)))
            self.send(press, chance.choice(FATES))

    def send(self, press, fate):
        if fate != "arrives":
            self.unanswered.append(press)
        if fate == "request lost":
            return
        round_now, last = Encounter.objects.get().round, Entry.objects.latest("revision").revision
        headers = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{self.address}"}
        reply = self.person.client.post(press.address, press.values, headers=headers)
        made = list(Entry.objects.filter(revision__gt=last))
        repeated = bool(press.entries)
        press.entries += made
        assert len(press.entries) <= 1, "one press had two effects"
        assert not made or round_now == press.round, "a press landed in another round"
        if reply.status_code != 200:
            assert (reply.status_code, press.entries) == (422, [])
            self.tally["too late"] += "That round is over" in reply.text
            return
        shown = unescape(TOAST.search(reply.text)[1])
        assert Entry.objects.filter(text=shown).exists(), "a result is not in the log"
        assert all(entry.text == shown for entry in press.entries)
        self.tally.update(done=len(made), repeated=repeated)
        if fate == "arrives":
            self.page = reply


@pytest.mark.parametrize("seed", range(3))
def test_every_press_has_at_most_one_effect_and_in_its_own_round(table, stock, seed):
    arm_the_party(table)
    fight, chance, tally = prepare(table), Random(seed), Counter()
    table.set(fight.foe, hp=500, full_hp=500)
    for character in (table.brannoc, table.zoe):
        table.set(character, hp_adjustment=200, hp=200)
    table.referee.do(StartFight(fight.encounter.id, "none", skip_declarations=True))
    screens = [
        Screen(table.referee, table.referee.url("fight"), tally),
        Screen(table.anna, table.anna.url("sheet", table.brannoc.id), tally),
        Screen(table.ben, table.ben.url("sheet", table.zoe.id), tally),
    ]
    for _ in range(STEPS):
        screen = chance.choice(screens)
        match chance.choice(("press", "press", "press", "retry", "retry", "reconnect")):
            case "press":
                screen.press(chance)
            case "retry":
                screen.retry(chance)
            case _:
                screen.reconnect()
    assert min(tally["done"], tally["repeated"], tally["too late"]) > 0, tally
