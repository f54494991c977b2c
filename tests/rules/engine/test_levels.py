from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given, strategies as st

from rules.engine import exp_after_session, level_for_exp, spell_slots
from rules.engine.experience import Haul, progress, session_award
from rules.engine.health import hp_after_new_maximum, max_hp
from rules.engine.house_rules import HouseRules
from rules.engine.levelling import levels_waiting, take_level, without_last_level
from rules.engine.refusal import Refusal
from tests.rules.engine.examples import BRANNOC, PLAIN, ZOE, at_level

USUAL = HouseRules()
BANKING = HouseRules(bank_exp=True)


def test_each_threshold_is_the_first_exp_of_its_level():
    thousands = [0.75, 1.5, 3, 6, 12, 25, 50, 100, 200, 300, 400, 500]
    for level, exp in enumerate((int(1000 * n) for n in thousands), 1):
        assert (level_for_exp(exp - 1), level_for_exp(exp)) == (level - 1, level)


@pytest.mark.parametrize(
    ("exp", "award", "after"),
    [
        (0, 2000, 1499),
        (1499, 100, 1599),
        (1499, 9000, 2999),
        (300_000, 900_000, 499_999),
        (400_000, 900_000, 1_300_000),
    ],
)
def test_the_session_limit(exp, award, after):
    assert exp_after_session(exp, award) == after


def test_progress_towards_the_next_level():
    assert (progress(1125).needed, progress(1125).percent) == (375, 50)
    assert progress(500_000).next_at is None


def test_an_award_shows_its_whole_sum():
    haul = Haul(Decimal(1600), 25, present=2)
    award = session_award(haul, 0)
    assert str(haul) == "1,600 × 1.25 = 2,000"
    assert (award.exp_after, award.lost, award.levels_earned) == (1499, 501, 1)
    line = (
        "1,499 = 1,600 treasure + 400 for kills (+25%) "
        "− 501 lost, as a session gives one level at most"
    )
    assert str(award.gained) == line


def test_an_award_is_rounded_down_once():
    assert session_award(Haul(Decimal(1150), 25), 0).exp_after == 1437
    assert session_award(Haul(Decimal("10.9"), 10), 0).exp_after == 11


def test_dividing_comes_before_the_referees_adjustment():
    haul = Haul(Decimal(1000), 0, present=3)
    assert session_award(haul, 0, HouseRules(divide_exp=True), adjustment=50).exp_after == 383


def test_an_adjustment_cannot_take_exp_below_nothing():
    assert session_award(Haul(Decimal(10)), 20, adjustment=-100).exp_after == 0


def test_banked_exp_is_paid_later_under_the_same_limit():
    first = session_award(Haul(Decimal(5000)), 0, BANKING)
    assert (first.exp_after, first.lost, first.banked) == (1499, 0, 3501)
    second = session_award(Haul(Decimal(100)), 1499, BANKING, bank=3501)
    assert (second.exp_after, second.bank_after) == (2999, 2101)


def test_turning_banking_off_keeps_what_was_banked():
    award = session_award(Haul(Decimal(2000)), 1499, USUAL, bank=700)
    assert (award.exp_after, award.lost, award.bank_after) == (2999, 500, 700)


@given(
    st.builds(Haul, st.decimals(0, 10**6, places=2), st.integers(0, 300), st.integers(1, 8)),
    st.integers(0, 600_000),
    st.builds(HouseRules, divide_exp=st.booleans(), bank_exp=st.booleans()),
    st.integers(-5000, 5000),
    st.integers(0, 50_000),
)
def test_all_exp_is_gained_banked_or_lost(haul, exp, house_rules, adjustment, bank):
    award = session_award(haul, exp, house_rules, adjustment=adjustment, bank=bank)
    assert exp + bank + award.earned.total == award.exp_after + award.bank_after + award.lost
    assert exp + award.gained.total == award.exp_after
    assert min(award.exp_after, award.bank_after, award.lost) >= 0
    assert award.levels_earned <= 1
    assert all(part.citation.title for part in award.gained.parts)


def test_a_first_level_as_a_fighter():
    level_up = take_level(replace(BRANNOC, exp=1499), USUAL, die=5, character_class="fighter")
    assert str(level_up.hp_gain) == "12 = 5 on the d8 + 3 Brawn + 4 Fighter"
    assert [(change.label, change.before, change.after) for change in level_up.changes] == [
        ("Level", "0", "1"),
        ("Class", "None", "Fighter"),
        ("Maximum HP", "7", "19"),
        ("Brawn save", "+15%", "+20%"),
    ]
    assert levels_waiting(level_up.after) == 0
    assert levels_waiting(replace(level_up.after, exp=1599)) == 1


def test_a_first_level_as_a_scholar():
    level_up = take_level(replace(ZOE, exp=1499), USUAL, die=1, character_class="scholar")
    assert (level_up.hp_gain.total, max_hp(level_up.after).total) == (1, 3)
    assert level_up.changes[-1].label == "Level 1 spells"


def test_every_level_gives_at_least_1_hp():
    assert max_hp(replace(at_level(PLAIN, "scholar", 0, brawn=3), hp_dice=(1, 1))).total == 3


def test_dropping_the_die_leaves_earlier_levels_as_they_were():
    fighter = at_level(PLAIN, "fighter", 1, exp=1500)
    after = take_level(fighter, HouseRules(hp_without_die=True)).after
    assert (after.hp_dice, max_hp(after).total) == ((3, None), 14)


def test_a_new_brawn_bonus_counts_at_every_level():
    before, after = (max_hp(at_level(PLAIN, "thief", 3, brawn=score)).total for score in (13, 14))
    assert (before, after) == (22, 26)


@pytest.mark.parametrize(
    ("hp", "old", "new", "after"), [(5, 7, 19, 17), (0, 7, 19, 0), (2, 19, 7, 1), (19, 19, 7, 7)]
)
def test_hp_moves_with_the_maximum_but_never_to_or_from_0(hp, old, new, after):
    assert hp_after_new_maximum(hp, old, new) == after


@pytest.mark.parametrize(
    ("character", "choices", "reason"),
    [
        (replace(PLAIN, exp=700), {"die": 1, "character_class": "thief"}, "50 more EXP"),
        (replace(PLAIN, exp=750), {"die": 1}, "Choose a class"),
        (replace(PLAIN, exp=750), {"die": 7, "character_class": "cleric"}, "d6 cannot show 7"),
        (replace(PLAIN, exp=750), {"character_class": "cleric"}, "Roll a d6"),
        (replace(PLAIN, exp=750), {"die": 1, "character_class": "thief"}, "raises one skill"),
        (at_level(PLAIN, "thief", 1, exp=1500), {"character_class": "cleric"}, "as a Thief"),
        (at_level(PLAIN, "cleric", 12, exp=900_000), {"die": 1}, "highest"),
    ],
)
def test_a_level_is_refused_with_what_is_missing(character, choices, reason):
    with pytest.raises(Refusal, match=reason):
        take_level(character, USUAL, **choices)


@pytest.mark.parametrize(
    ("character_class", "hp", "later_traits"),
    [
        ("cleric", 63, {2: "Holy Caster", 6: "Destroy Undead", 12: "Behold the Miracle"}),
        ("fighter", 75, {6: "Double Attack", 12: "Combat Mastery"}),
        ("scholar", 39, {6: "Freespell", 12: "Artificer"}),
        ("thief", 51, {6: "Anticipation", 12: "Scroll User"}),
    ],
)
def test_from_level_0_to_12(character_class, hp, later_traits):
    character, gained = replace(PLAIN, exp=500_000), {}
    while levels_waiting(character):
        step = take_level(
            character, USUAL, die=2, character_class=character_class, skill="sneaking"
        )
        assert without_last_level(step.after) == character
        character = step.after
        if character.level > 1 and step.new_traits:
            gained[character.level] = ", ".join(trait.name for trait in step.new_traits)
    assert (character.level, max_hp(character).total, gained) == (12, hp, later_traits)


@pytest.mark.parametrize(
    ("character_class", "first_three"), [("scholar", "1 2 31"), ("cleric", "0 1 21")]
)
def test_spell_slots(character_class, first_three):
    rows = f"0 {first_three} 32 421 432 4321 4332 43321 433221 433221 4332221".split()
    expected = [tuple(map(int, row.ljust(7, "0"))) for row in rows]
    assert [spell_slots(character_class, level) for level in range(13)] == expected


def test_fighters_and_thieves_have_no_slots():
    assert spell_slots("fighter", 12) == spell_slots("thief", 12) == (0, 0, 0, 0, 0, 0, 0)
