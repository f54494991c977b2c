import pytest

from rules.engine import creation, stat_bonus
from rules.engine.gear import Quality
from rules.engine.house_rules import HouseRules
from rules.engine.refusal import Refusal
from rules.engine.sheet import build_sheet
from rules.engine.statistics import check_score, score_from_dice
from tests.rules.engine.examples import BRANNOC, DAGGER, LEATHER, LONGSWORD, SHORTBOW, ZOE


def test_the_bonus_of_every_score():
    expected = [-3, -2, -2, -2, -1, -1, -1, 0, 1, 1, 1, 2, 2, 3, 3, 4]
    assert [stat_bonus(score) for score in range(3, 19)] == expected


@pytest.mark.parametrize("score", [2, 19])
def test_a_score_is_from_3_to_18(score):
    with pytest.raises(Refusal, match="from 3 to 18"):
        check_score(score)


def test_a_score_drops_its_lowest_die():
    rolls = [(6, 5, 5, 2), (4, 4, 3, 1), (3, 3, 2, 2), (3, 2, 2, 1), (6, 6, 5, 1)]
    assert [score_from_dice(roll) for roll in rolls] == [16, 11, 8, 7, 17]


def test_the_d20_tables():
    kinds = ["human"] * 9 + ["halfling"] * 5 + ["dwarf"] * 4 + ["elf"] * 2
    histories = ["prestigious"] * 2 + ["affluent"] * 6 + ["rural"] * 9 + ["destitute"] * 3
    assert [creation.kind_for_roll(roll) for roll in range(1, 21)] == kinds
    assert [creation.history_for_roll(roll) for roll in range(1, 21)] == histories


@pytest.mark.parametrize(
    ("kind", "guile", "fate"), [("human", 18, 11), ("halfling", 18, 10), ("dwarf", 18, 10)]
)
def test_a_kinds_increase_stops_at_18(kind, guile, fate):
    scores = creation.with_kind_increase(kind, {"guile": 18, "fate": 10})
    assert scores == {"guile": guile, "fate": fate}


@pytest.mark.parametrize(
    ("kind", "clout", "count"),
    [
        ("dwarf", 12, 2),
        ("human", 17, 3),
        ("human", 3, 0),
        ("dwarf", 18, 5),
        ("halfling", 18, 4),
        ("elf", 3, 2),
        ("elf", 18, 2),
    ],
)
def test_languages_to_pick(kind, clout, count):
    assert creation.language_choice(kind, clout).count == count


def test_picked_languages_join_the_kinds_own():
    spoken = creation.choose_languages("dwarf", 12, ["Ogre", "Gnoll"])
    assert spoken == ("Common", "Dwarvish", "Gnoll", "Ogre")


@pytest.mark.parametrize(
    ("picks", "reason"), [(["Ogre", "Elvish"], "not on offer"), (["Ogre", "Ogre"], "Pick 2")]
)
def test_wrong_languages_are_refused(picks, reason):
    with pytest.raises(Refusal, match=reason):
        creation.choose_languages("dwarf", 12, picks)


@pytest.mark.parametrize(
    ("history", "fate", "dice", "by_score", "line"),
    [
        ("affluent", 8, (4, 5, 3), False, "12 × 8 = 96 GP"),
        ("destitute", 11, (3, 4), False, "7 × 1 = 7 GP"),
        ("destitute", 3, (3, 4), False, "7 × 1 = 7 GP"),
        ("rural", 18, (1, 1), False, "2 × 9 = 18 GP"),
        ("prestigious", 8, (1, 2, 3, 4), True, "10 × 18 = 180 GP"),
    ],
)
def test_starting_gold(history, fate, dice, by_score, line):
    house_rules = HouseRules(fate_score_for_gold=by_score)
    assert str(creation.starting_gold(history, fate, dice, house_rules)) == line


def test_a_historys_item():
    assert creation.starting_quality("affluent", LONGSWORD) == Quality.SOLID
    assert creation.starting_quality("prestigious", LEATHER) == Quality.WORTHY
    assert creation.starting_quality("destitute", DAGGER) == Quality.POOR
    assert creation.starting_quality("rural", SHORTBOW) is None
    with pytest.raises(Refusal, match="Pick a weapon"):
        creation.starting_quality("rural", LEATHER)


@pytest.mark.parametrize(
    ("character", "shown", "traits"),
    [
        (BRANNOC, ["7", "0%", "5", "20 ft", "Size 2"], ["Infravision", "Appraisal"]),
        (ZOE, ["2", "+15%", "1", "30 ft", "Size 3"], ["Human Initiative", "Disability"]),
    ],
)
def test_a_new_characters_sheet(character, shown, traits):
    sheet = build_sheet(character)
    body = sheet.loadout.body_size
    numbers = [sheet.max_hp, sheet.evasion, sheet.unarmed_damage, sheet.speed, body]
    assert [number.shown for number in numbers] == shown
    assert [trait.name for trait in sheet.traits] == traits
