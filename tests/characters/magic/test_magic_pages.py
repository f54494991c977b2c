import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Entry
from characters.magic.actions.items import Enchant
from characters.magic.actions.spells import LearnSpell
from tests.factories.characters import stock_item
from tests.factories.magic import cleric, monsters, ready, scholar, scroll, train

pytestmark = pytest.mark.usefixtures("stock")
MANY = ("cinder-dart", "wisp-lamp", "-glancing-ward", "rime-fan", "unpick", "falling-star")


def statements(request):
    with CaptureQueriesContext(connection) as captured:
        assert request().status_code == 200
    return [query["sql"] for query in captured if "SAVEPOINT" not in query["sql"]]


def test_only_casters_have_the_tab_and_the_panel(table):
    scholar(table, 1, "cinder-dart")
    zoe, brannoc = (table.referee.get("sheet", c.id).text for c in (table.zoe, table.brannoc))
    assert ("/magic/" in zoe, 'id="spells"' in zoe) == (True, True)
    assert ("/magic/" in brannoc, 'id="spells"' in brannoc) == (False, False)
    assert "Not a caster" in table.anna.get("magic", table.brannoc.id).text


def test_another_player_reads_the_spellbook_and_has_no_controls(table):
    dart = scholar(table, 1, "cinder-dart")["cinder-dart"]
    for name in ("magic", "cast", "new_spells"):
        html = table.anna.get(name, table.zoe.id, spell_id=dart).text
        assert "/cast/?" not in html
        assert not any(f"/{path}/" in html for path in ("study", "learn", "strike", "go"))
    assert "Cinder Dart" in table.anna.get("magic", table.zoe.id).text


def test_the_referees_pages_are_closed_to_players(table):
    mace = stock_item(table.zoe, "Mace")
    assert table.ben.get("item_magic", mace.id).status_code == 403
    assert table.ben.get("new_scroll").status_code == 403
    assert table.ben.post("give_scroll", data={"spell": "site-hush"}).status_code == 403


def test_the_referee_gives_a_reversed_scroll(table):
    assert "Lay a Curse (reversed)" in table.referee.get("new_scroll").text
    reply = table.referee.post("give_scroll", data={"spell": "reversed:site-lift-the-curse"})
    assert "The party gained a Scroll of Lay a Curse" in reply.text


def test_a_stale_link_says_what_is_missing(table):
    brannoc = cleric(table, 2)
    assert "needs a level 2 slot" in table.anna.get("cast", brannoc.id, ref="site-hush").text
    assert table.anna.get("cast", brannoc.id, item_id="\0", level="x").status_code == 200


def test_a_double_tap_casts_once(table):
    brannoc = cleric(table, 3)
    for _ in range(2):
        data = {"key": "same", "ref": "site-vigil-flame"}
        assert "cast Vigil Flame" in table.anna.post("cast_spell", brannoc.id, data=data).text
    assert ready(brannoc) == {1: 1, 2: 1}


def test_a_player_never_sees_a_monsters_hp(table):
    dart = scholar(table, 1, "cinder-dart")["cinder-dart"]
    monsters(table, hp=87_657)
    aim = table.ben.get("cast", table.zoe.id, spell_id=dart).text
    data = {"spell_id": dart, "target": "monsters", "die-d20": 1, "die-damage": 1}
    reply = table.ben.post("cast_spell", table.zoe.id, data=data).text
    assert "Goblin 1: 2 damage" in reply
    assert "87655 of 87657" in table.referee.get("history").text
    for html in (aim, reply, table.ben.get("history").text):
        assert not re.search(r"\b87,?65[57]\b", html)


@pytest.mark.parametrize("junk", ["\0", "9" * 30, "NaN", "x" * 5000, "-1"])
def test_bad_input_is_refused_and_changes_nothing(table, junk):
    dart, zoe = scholar(table, 12, "cinder-dart")["cinder-dart"], table.zoe.id
    mace, entries = stock_item(table.zoe, "Mace", "hands", 8).id, Entry.objects.count()
    aimed, proposed = {"spell_id": dart, "other": "it"}, {"item_id": mace, "effect": "Hums"}
    forms = [
        ("study", zoe, {"spell": junk}),
        ("learn_spell", zoe, {"ref": junk}),
        ("cast_spell", zoe, {"spell_id": dart, "target": f"character-{junk}"}),
        *(("cast_spell", zoe, aimed | {f: junk}) for f in ("spell_id", "odds", "die-d20")),
        *(("enchant", mace, {f: junk}) for f in ("spell", "mod_target", "mod_amount", "charges")),
        *(("propose_artifice", zoe, proposed | {f: junk}) for f in ("item_id", "spell", "level")),
    ]
    for name, pk, data in forms:
        assert table.referee.post(name, pk, data=data).status_code == 422, (name, data)
    assert Entry.objects.count() == entries


def test_a_caster_costs_the_sheet_one_query_and_a_magic_item_none(table):
    def count():
        return len(statements(lambda: table.ben.get("sheet", table.zoe.id)))

    sword = stock_item(table.zoe, "Longsword", "hands")
    train(table, table.zoe, "fighter", 5)
    count()
    plain = count()
    table.referee.do(Enchant(sword.id, "", "to_hit", 5, "site-hush"))
    assert count() == plain
    scholar(table, 5, *MANY[:5])
    asked = statements(lambda: table.ben.get("sheet", table.zoe.id))
    assert sum("spell" in sql.split(" FROM ")[-1] for sql in asked) == 1


@pytest.mark.parametrize("size", [1, 6])
def test_queries_do_not_grow(table, size):
    dart = scholar(table, 12, *MANY[:size])["cinder-dart"]
    zoe, ben, foes = table.zoe, table.ben, monsters(table, 5 * size, hp=50)
    ben.do(LearnSpell(zoe.id, "site-overlooked"))
    for _ in range(size):
        scroll(table, zoe, "wisp-lamp")
    ben.get("party")
    data = {"spell_id": dart, "target": f"foe-{foes[0].id}", "die-d20": 1}
    requests = {
        "magic": lambda: ben.get("magic", zoe.id),
        "new_spells": lambda: ben.get("new_spells", zoe.id),
        "aim": lambda: ben.get("cast", zoe.id, spell_id=dart),
        "cast": lambda: ben.post("cast_spell", zoe.id, data=data),
    }
    counts = {name: len(statements(request)) for name, request in requests.items()}
    # The first page also notes whom the player plays, which takes three.
    assert counts == {"magic": 19, "new_spells": 18, "aim": 16, "cast": 30}
