"""Each class from level 0 to 12 through real sessions, with every trait used from its page."""

from decimal import Decimal

import pytest

from characters.gear.actions.items import AddItem, Find
from characters.health.actions import TakeDamage
from characters.models import Item, KnownSpell
from play.models import Foe
from play.time.actions import MoveClock, Rest
from rules.engine.classes import SKILLS
from rules.engine.gear import Quality
from rules.spans import DAY, HOUR
from tests.careers.career import Career
from tests.factories.characters import stock_item
from tests.factories.magic import ready, scroll

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("stock")]


def save(career, statistic):
    return career.use("roll_check", trial=f"{statistic}_save")


def test_a_dwarf_fighter(table):
    ysolde = Career(table, "dwarf", "fighter")
    table.referee.do(AddItem(ysolde.character.id, Find("site-garlic", value_hidden=True)))
    assert "appraised Garlic at 5 GP" in ysolde.use("appraise", die_d20=10)
    sword = stock_item(ysolde.character, "Greatsword", "hands")
    stock_item(ysolde.character, "Plate Mail", "worn")
    assert "15 ft" in ysolde.page()
    assert "only a Fighter can attack with it" in ysolde.page()

    # The d20 and the damage of each attack in one action. A 5 on the d12 deals 5 + 1 + 2.
    rounds = {1: [(1, 16)], 6: [(1, 16), (2, 8)], 12: [(1, 16), (2, 16), (3, 8)]}
    for (level, swings), bonus in zip(rounds.items(), (5, 15, 30), strict=True):
        ysolde.reach(level)
        assert "15 ft" not in ysolde.page()
        assert f"40 base + 10 Brawn + {bonus} Fighter" in save(ysolde, "brawn")
        ogre = ysolde.fight(hp=99).foe
        for d20, damage in swings:
            told = ysolde.use("attack", way=sword.id, foe_id=ogre.id, die_d20=d20, die_damage=5)
            assert f"hit Ogre with the Greatsword for {damage}." in told
            assert "30% = 30 base + 10 Brawn − 10 Two-Handed" in told
        assert "Your action for this round is spent." in ysolde.page()
        assert not ysolde.offers("attack")
        ysolde.end_fight()
    assert ysolde.character.hp == 114


def test_a_human_cleric(table):
    ysolde = Career(table, "human", "cleric", alignment="lawful")
    assert "failed" in ysolde.use("roll_check", trial="fate_check", die_d20=10)
    assert "passed" in ysolde.use("reroll", die_d20=9)
    assert not ysolde.offers("reroll")

    ysolde.reach(1)
    assert "40 base + 5 Fate + 5 Cleric" in save(ysolde, "fate")
    assert "You speak <b>Lawful</b>" in ysolde.page()
    assert not ysolde.offers("turn_undead")
    assert not ysolde.offers("pray", "magic")
    ysolde.buy("holy-symbol")
    ysolde.fight("site-skeleton", 2)
    told = ysolde.use("turn_undead", die_d20=9)
    assert "needing 9 or less. Fleeing: Skeleton ×2." in told
    ysolde.end_fight()

    ysolde.reach(2)
    ysolde.use("pray", "magic")
    table.referee.do(MoveClock(HOUR))
    assert ready(ysolde.character) == {1: 1}
    reversed_spell = {"ref": "site-knit-flesh", "reverse": "on"}
    assert "Taboo!" in ysolde.use("cast_spell", "cast", reversed_spell, other="a guard", target=[])
    assert ready(ysolde.character) == {}
    assert "gave 50 GP" in ysolde.referee("impose_donation", "referee_screen", gold=50)
    divine = {"item_id": scroll(table, ysolde.character, "vigil-flame").id}
    assert "from a scroll" in ysolde.use("cast_spell", "cast", divine)

    ysolde.reach(6)
    assert not ysolde.offers("miracle")
    ysolde.fight("site-skeleton", 5)
    assert "Destroyed: Skeleton ×3. Fleeing: Skeleton ×2." in ysolde.use("turn_undead", die_d20=1)
    ysolde.end_fight()

    ysolde.reach(12)
    assert "40 base + 5 Fate + 30 Cleric" in save(ysolde, "fate")
    ysolde.use("pray", "magic")
    table.referee.do(MoveClock(HOUR))
    assert ready(ysolde.character) == {1: 4, 2: 3, 3: 3, 4: 2, 5: 2, 6: 2, 7: 1}
    assert "One more try" in ysolde.use("miracle", die_d20=10)
    assert "A punishment is due" in ysolde.use("miracle", die_d20=10)
    assert not ysolde.offers("miracle")
    table.referee.do(MoveClock(DAY))
    assert "was granted a miracle" in ysolde.use("miracle", die_d20=9)
    assert ysolde.character.hp == 101


def test_an_elf_scholar(table):
    ysolde = Career(table, "elf", "scholar")
    seeking = ysolde.use("roll_check", trial="plain_check", switch_secret_seeker="on")
    assert "50% = 40 base + 10 Secret Seeker" in seeking

    ysolde.reach(1)
    assert "40 base + 15 Clout + 5 Scholar" in save(ysolde, "clout")
    assert "until level 2" in ysolde.use("linguist", subject="The lintel", die_d20=12)
    ysolde.use("learn_spell", "new_spells", ref="site-cinder-dart")
    ysolde.use("study", "magic")
    table.referee.do(MoveClock(HOUR))
    dart = {"spell_id": KnownSpell.objects.get().id}
    ogre = ysolde.fight(hp=99).foe
    ysolde.use("cast_spell", "cast", dart, target=f"foe-{ogre.id}", die_d20=9)
    assert (Foe.objects.get().hp < 99, ready(ysolde.character)) == (True, {})
    ysolde.end_fight()

    ysolde.reach(5)
    assert "made sense of" in ysolde.use("linguist", subject="The lintel", die_d20=11)
    assert not ysolde.offers("freespell")
    ysolde.reach(6)
    assert "worked a Freespell" in ysolde.use("freespell", subject="The bridge", die_d20=7)
    assert "until level 7" in ysolde.use("freespell", subject="The gate", die_d20=8)
    assert "a night's sleep" in ysolde.use("learn_spell", "new_spells", ref="site-furnace-bloom")
    assert "Ysolde learnt Furnace Bloom." in table.referee.do(Rest()).details

    ysolde.reach(12)
    assert "40 base + 15 Clout + 30 Scholar" in save(ysolde, "clout")
    mace = stock_item(ysolde.character, "Mace", "hands", Quality.SOLID)
    work = {"mod_target": "damage", "mod_amount": 1, "level": 2, "doubled": "on"}
    ysolde.use("propose_artifice", "artificer", **work)
    ysolde.referee("agree_to_artifice", "artificer", ysolde.character.id)
    assert ysolde.character.gold == Decimal(496_000)
    table.referee.do(MoveClock(30 * DAY))
    ysolde.use("finish_artifice", "artificer", die_d20=10)
    assert Item.objects.get(id=mace.id).magic == "+1 damage"
    assert ysolde.character.hp == 77


def test_a_halfling_thief(table):
    ysolde = Career(table, "halfling", "thief")
    sensing = ysolde.use("roll_check", trial="plain_check", switch_halfling_senses="on")
    assert "50% = 40 base + 10 Halfling Senses" in sensing

    ysolde.reach(1, skill="lockpicking")
    assert "40 base + 10 Guile + 5 Thief" in save(ysolde, "guile")
    ysolde.buy("thieves-tools", "dagger")
    for skill in SKILLS:
        odds = 65 if skill == "lockpicking" else 60
        assert f"{odds}% = 40 base + 10 Thief" in ysolde.use("roll_check", trial=skill)
    ogre, dagger = ysolde.fight(hp=99).foe, Item.objects.get(name="Dagger")
    stab = {"way": dagger.id, "foe_id": ogre.id, "switch_backstab": "on"}
    assert "Dagger for 10." in ysolde.use("attack", **stab, die_d20=12, die_damage=3)
    ysolde.end_fight()

    ysolde.reach(6, skill="sneaking")
    table.referee.do(TakeDamage(ysolde.character.id, 20))
    assert "leaving 46 of 46 HP" in ysolde.use("anticipate", die_d20=9)
    table.referee.do(TakeDamage(ysolde.character.id, 1))
    assert not ysolde.offers("anticipate")
    darts = [{"item_id": scroll(table, ysolde.character, "cinder-dart").id} for _ in range(2)]
    assert "comes at level 12" in ysolde.page("cast", **darts[0])

    ysolde.reach(12, skill="sneaking")
    assert "40 base + 10 Guile + 30 Thief" in save(ysolde, "guile")
    assert "+ 55 from levels" in ysolde.use("roll_check", trial="sneaking")
    aim = {"other": "a guard", "target": []}
    assert "cast Cinder Dart" in ysolde.use("cast_spell", "cast", darts[0], **aim, die_d20=15)
    ysolde.use("cast_spell", "cast", darts[1], **aim, die_d20=16, die_explosion="1 2 3 4")
    assert ysolde.character.hp == 88 - 1 - 10
