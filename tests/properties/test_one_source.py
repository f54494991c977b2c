"""The sheet, the printed pages, the party card and the API say the same of any character.

Each is read as a person or a program would get it, and held against the sheet.
"""

import re
from html import unescape
from random import Random

import pytest

from characters.gear.actions.items import AddItem, Find
from characters.health.actions import AddEffect
from characters.magic.actions.items import Enchant
from characters.models import Character, Item
from characters.sheet.actions.details import SetValues
from characters.sheet.daily import uses_of
from play.combat.actions.turns import NextRound
from rules.engine.classes import CLASSES
from rules.engine.gear import QUALITIES
from rules.engine.origins import HISTORIES, KINDS, Alignment
from rules.engine.statistics import STATISTICS
from rules.engine.turn_order import Ambush
from rules.models import Equipment
from tests.factories.classes import classed
from tests.factories.fights import start
from tests.fixtures.open_page import element
from tests.properties.character_moves import MODS
from tests.properties.game import Game
from tests.treasure_trek.api.conftest import Bot

pytestmark = pytest.mark.slow

FIGURES = {"hp", "max_hp", "evasion", "armor", "speed", "gold"}
SAVES = {f"{each} save" for each in STATISTICS}
SHARED = FIGURES | SAVES | {"exp", "scores", "languages", "taboos", "spent", "traits", "effects"}
ALL = SHARED | {f"{each} check" for each in STATISTICS} | {"skills", "attacks"}


def find(pattern, html):
    return re.search(pattern, html, re.S)[1]


def every(pattern, html):
    return re.findall(pattern, html, re.S)


def number(text):
    return float(find(r"(-?[\d.]+)", text.replace("−", "-").replace(",", "")))


def listed(text):
    return text.split(", ") if text else []


def read(person, *route):
    return unescape(person.get(*route).text)


def on_the_sheet(person, character):
    html, story = (read(person, route, character.id) for route in ("sheet", "story"))
    shown = every(r'class="explained"[^>]*><span[^>]*>([^<]*) </span>([^<]*)<', html)

    def explained(label):
        return number(dict(shown)[label])

    def mod(statistic, roll):
        """Its button and its sum must agree."""
        cells = every(r"<td>(.*?)</td>", element(html, statistic))
        on_button = re.sub("<[^>]*>", "", cells[1 if roll == "check" else 2])
        assert f"<b>{on_button}</b> on a {roll}" in element(html, f"why-{statistic}")
        return number(on_button)

    def attack(row):
        to_hit, damage = every(r'class="explained"[^>]*><span[^>]*>[^<]*</span>([^<]*)<', row)[:2]
        return number(to_hit), damage

    effects = "".join(every(r'aria-label="Mods and conditions">(.*?)</ul>', html))
    return {
        "hp": number(find(r'id="hp-now">(.*?)<', html)),
        "gold": number(find(r'id="gold-now">(.*?)<', html)),
        "exp": number(find(r'id="exp-now">(.*?)<', html)),
        "max_hp": explained("Maximum HP"),
        "evasion": explained("Evasion"),
        "armor": explained("Armor Rating"),
        "speed": explained("Speed"),
        "scores": [number(find(rf'<tr id="{s}">.*?"figure">(.*?)<', html)) for s in STATISTICS],
        **{f"{s} {r}": mod(s, r) for s in STATISTICS for r in ("check", "save")},
        "skills": [
            number(re.sub("<[^>]*>", "", each))
            for each in every(r"<dd>(.*?)</dd>", "".join(every("skill-rolls(.*?)</dl>", html)))
        ],
        "attacks": {
            attack(row) for row in every(r'<li id="attack-\d(.*?)</p>', element(html, "in-hand"))
        },
        "traits": [name.strip() for name in every(r'<div id="trait-\w+">\s*<dt>([^<]*)', html)],
        "spent": every(r"<dt>([^<]*) <span[^>]*>Spent until", html),
        "taboos": "".join(every(r"Your taboos: (.*?)</p>", html)),
        "languages": listed(find(r"Languages</dt><dd>(.*?)<", story)),
        "effects": every(r"<li><span[^>]*>(.*?)</span>", effects),
    }


def in_print(person, character):
    html = read(person, "print_sheet", character.id)
    traits = find(r"Traits and Mods</h2>(.*?)</section>", html)
    named = dict(every(r"<p><b>([^<]*)\.</b> (.*?)</p>", traits))
    rolls = every(r'<span class="cell">(.*?)<', html)
    emblems = {"max_hp": "Max HP", "evasion": "Evasion", "armor": "Armor", "speed": "Speed"}
    tallies = {"hp": "HP now", "gold": "Gold", "exp": "EXP"}
    lines = every(r"<td>([^<]*%)</td>\s*<td>([^<]*)</td>\s*<td>[^<]*</td>\s*<td>", html)
    skills = "".join(every(r"Thief Skills</h2>(.*?)</section>", html))
    return {
        **{key: number(find(rf"<dt>{dt}</dt>.*?<b>(.*?)<", html)) for key, dt in emblems.items()},
        **{key: number(find(rf"<dt>{dt}</dt><dd>(.*?)<", html)) for key, dt in tallies.items()},
        "scores": [number(each) for each in every(r"emblem hexagon.*?<b>(.*?)<", html)],
        **{f"{s} check": number(each) for s, each in zip(STATISTICS, rolls[1::3], strict=True)},
        **{f"{s} save": number(each) for s, each in zip(STATISTICS, rolls[2::3], strict=True)},
        "skills": [number(each) for each in every(r"<dd>(.*?)<", skills)],
        "attacks": {(number(to_hit), damage) for to_hit, damage in lines},
        "languages": listed(named.pop("Languages")),
        "taboos": named.pop("Taboos", ""),
        "traits": list(named),
        "spent": [name for name, text in named.items() if "ticked" in text],
        "effects": every(r"<p><b>([^<]*)</b></p>", traits),
    }


def on_the_roster(html):
    figures, lists = dict(every(r"<dt>(\w+)</dt><dd>(.*?)</dd>", html)), {}
    lists |= every(r"<b>([\w ]+):</b> ([^<]*?)\.\s*(?=<)", html)
    hp, most = figures["HP"].split("/")
    names = {"languages": "Speaks", "traits": "Traits", "spent": "Used today", "effects": "Mods"}
    return {
        "hp": number(hp),
        "max_hp": number(most),
        **{dt.lower(): number(figures[dt]) for dt in ("Evasion", "Armor", "Speed", "Gold", "EXP")},
        "scores": [number(figures[each.label]) for each in STATISTICS],
        **{f"{s} save": number(find("<small>(.*)", figures[s.label])) for s in STATISTICS},
        **{key: listed(lists.get(label)) for key, label in names.items()},
        "taboos": f"{lists['Taboos']}." if "Taboos" in lists else "",
    }


def on_the_card(html):
    return {
        "hp": number(find(r'"figure">(.*?)<', html)),
        "max_hp": number(find(r"</b> of (.*?) HP", html)),
        **{dt.lower(): number(dd) for dt, dd in every(r'"label">(\w+)</dt><dd>(.*?)<', html)},
    }


def in_the_api(bot, character):
    sheet = bot.get(f"characters/{character.id}").json()
    statistics = sheet["statistics"]
    return {
        **{key: float(sheet[key]) for key in (*FIGURES, "exp")},
        **{key: sheet[key] for key in ("languages", "traits")},
        **{f"{s} {r}": statistics[s][f"{r}_mod"] for s in statistics for r in ("check", "save")},
        "scores": [each["score"] for each in statistics.values()],
        "skills": list(sheet["skills"].values()),
        "attacks": {(a["to_hit"], a["damage"].replace("-", "−")) for a in sheet["attacks"]},
        "taboos": " ".join(sheet["taboos"]),
        "spent": sheet["spent_traits"],
        "effects": [each["summary"] for each in sheet["effects"]],
    }


def compare_everyone(person, bot):
    """Returns the facts that anyone had something to show for."""
    everyone = [each for each in person.scope.rows(Character) if each.in_play]
    roster = every(r'<section class="box member">(.*?)</section>', read(person, "print_party"))
    party, seen = read(person, "party"), set()
    for character, entry in zip(everyone, roster, strict=True):
        sheet, paper = on_the_sheet(person, character), in_print(person, character)
        card = find(rf'id="card-{character.id}">(.*?)</article>', party)
        # Paper also has the weapons that are not in hand.
        assert paper | {"attacks": paper["attacks"] & sheet["attacks"]} == sheet
        assert in_the_api(bot, character) == sheet
        assert on_the_roster(entry) == {key: sheet[key] for key in SHARED}
        assert on_the_card(card) == {key: sheet[key] for key in FIGURES}
        seen |= {key for key, value in sheet.items() if value}
    return seen


def add_random_character(table, random):
    pick, do = random.choice, table.referee.do
    character = classed(
        table.anna, str(pick(list(CLASSES))), random.randint(1, 12), kind=pick(list(KINDS)),
        history=pick(list(HISTORIES)), alignment=pick(list(Alignment)),
        gold=random.randint(0, 5000), **{str(each): random.randint(3, 18) for each in STATISTICS},
    )  # fmt: skip
    arms = Equipment.objects.filter(category__in=("melee", "ranged", "armor")).order_by("name")
    for row in random.choices(arms, k=4) * 2:
        do(AddItem(character.id, Find(f"site-{row.stock_key}", quality=pick(QUALITIES[:2]))))
    for item in random.sample(list(Item.objects.filter(owner=character).order_by("id")), 3):
        do(Enchant(item.id, "", *pick(MODS)))
    do(AddEffect(character.id, "Charm", *pick(MODS)))
    if spent := dict.fromkeys(uses_of(table.referee.scope, character), 0):
        do(SetValues(character.id, {}, "A long day", left=spent))


@pytest.mark.parametrize("seed", [1, 2])
def test_random_characters_read_the_same_everywhere(table, stock, seed):
    random = Random(seed)
    for _ in range(15):
        add_random_character(table, random)
    assert compare_everyone(table.anna, Bot(table.anna.user)) == ALL


@pytest.mark.parametrize("theme", ["fights", "magic", "levels"])
def test_they_go_on_agreeing_as_play_changes_them(stock, theme):
    game = Game(7, theme=theme)
    bot = Bot(game.table.referee.user)
    for _ in range(6):
        for _ in range(15):
            game.play(undoing=0.15)
        compare_everyone(game.table.referee, bot)


def test_an_ambush_costs_evasion_everywhere_for_its_one_round(table, stock):
    def evasion():
        compare_everyone(table.anna, bot)
        return on_the_sheet(table.anna, table.zoe)["evasion"]

    bot = Bot(table.anna.user)
    assert evasion() == 15
    start(table, ambush=Ambush.BY_MONSTERS)
    assert evasion() == 0
    table.referee.do(NextRound())
    assert evasion() == 15
