from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given, strategies as st

from rules.engine.character import Character
from rules.engine.clerics import item_taboo
from rules.engine.equipped import why_no_attack
from rules.engine.gear import Quality
from rules.engine.kits import check_list, fit_kit, read_list
from rules.engine.loadout import ON_PERSON, arrange, placed
from rules.engine.origins import Alignment, Kind
from rules.engine.packing import default_spot, misfits, with_item
from rules.engine.prices import new_item
from rules.engine.refusal import Refusal
from rules.models import Equipment
from rules.stock.equipment import EQUIPMENT
from rules.stock.kits import KITS

SHOP = {row["name"]: Equipment(**row).as_equipment() for row in EQUIPMENT}
ARMS = [name for name, thing in SHOP.items() if thing.is_weapon or thing.category == "armor"]
LISTS = {kit["name"]: kit["contents"] for kit in KITS}


def newcomer(start, **fields):
    plain = {"brawn": 10, "guile": 10, "clout": 10, "fate": 10, "kind": "human"}
    empty = arrange(Character(history="rural", **plain | fields), [])
    item = replace(new_item(SHOP[start]), id=1)
    return with_item(empty, placed(item, default_spot(empty, item)))


def outfit_of(loadout, gold, contents):
    wanted = [
        new_item(SHOP[name.removeprefix("Poor ")], Quality.POOR if "Poor " in name else None)
        for name, count in read_list(contents)
        for _ in range(count)
    ]
    return fit_kit(loadout, Decimal(gold), wanted, list(SHOP.values()))


def check_useful(before, gold, contents):
    outfit = outfit_of(before, gold, contents)
    after, who = before, before.character
    for item in (*outfit.put_away, *outfit.bought):
        after = with_item(after, item)
    assert 0 < outfit.price <= gold
    assert misfits(who, after.items) == ()
    assert all(item.place in ON_PERSON and not item_taboo(who, item) for item in outfit.bought)
    assert not after.pack_full
    assert after.encumbered == before.encumbered
    assert after.carrying("torch")
    if gold >= 20:
        weapons = [each for each in after.in_hands if each.is_weapon]
        assert any(not why_no_attack(who, each) for each in weapons)
    if gold >= 140:
        assert after.body_armor
        assert after.carrying("rations") or after.encumbered or before.carried[0].ammunition
        assert all(after.carrying(each.ammunition) for each in after.carried if each.ammunition)


# Purses run from 2 GP to 24 × 13, or 24 × 28 with the Fate score as the multiplier.
@given(
    st.integers(2, 40) | st.integers(2, 672),
    st.sampled_from(ARMS),
    st.sampled_from(Kind),
    st.sampled_from(["", "cleric", "fighter", "scholar", "thief"]),
    st.sampled_from(Alignment),
    st.integers(3, 18),
)
def test_every_newcomer_has_a_useful_kit(gold, start, kind, calling, alignment, brawn):
    levels = {"character_class": calling, "hp_dice": (3,) * bool(calling)}
    loadout = newcomer(start, kind=kind, alignment=alignment, brawn=brawn, **levels)
    no_blades = item_taboo(loadout.character, new_item(SHOP["Dagger"]))
    for name in ["Pilgrim"] if no_blades else LISTS:
        check_useful(loadout, gold, LISTS[name])


@pytest.mark.long
@pytest.mark.parametrize("kind", ["human", "dwarf"])
def test_every_purse_buys_a_useful_kit_with_every_starting_item(kind):
    for start in ARMS:
        for gold in range(2, 313):
            for contents in LISTS.values():
                check_useful(newcomer(start, kind=kind), gold, contents)


def test_the_smallest_purse_buys_a_torch():
    assert outfit_of(newcomer("Mace"), 2, LISTS["Guard"]).names == ["Torch"]


def test_a_bow_gets_arrows_before_anything_but_light():
    assert outfit_of(newcomer("Shortbow"), 12, LISTS["Delver"]).names == ["Torch", "Arrows ×20"]
    bought = outfit_of(newcomer("Mace"), 50, "Longbow\nRope").names
    assert bought == ["Longbow", "Arrows ×20", "Rope"]


def test_plate_is_bought_only_for_a_fighter():
    fighter = newcomer("Mace", character_class="fighter", hp_dice=(3,))
    assert outfit_of(fighter, 99, "Plate Mail\nLeather").names == ["Decent Plate Mail"]
    assert outfit_of(newcomer("Mace"), 99, "Plate Mail\nLeather").names == ["Decent Leather"]


def test_a_backpack_is_never_packed_to_the_brim():
    bought = outfit_of(newcomer("Mace"), 99, "Backpack\nTorch x30").names
    assert bought == ["Backpack", "Torch ×19"]


def test_a_mount_in_the_stable_is_not_bought_again():
    assert outfit_of(newcomer("Horse"), 99, "Horse\nRope").names == ["Rope"]


def test_a_kit_stops_at_a_hundred_things():
    assert outfit_of(newcomer("Mace"), 99_999, "Horse x100\nHorse x2").names == ["Horse ×100"]


def test_counts_are_read_as_people_type_them():
    text = "Torch x3\n\n Torch ×2\nRope X 2\n10' Pole\nBox 3"
    counts = [("Torch", 3), ("Torch", 2), ("Rope", 2), ("10' Pole", 1), ("Box 3", 1)]
    assert read_list(text) == counts


@pytest.mark.parametrize(
    ("text", "said"),
    [("Torch x0", "from 1 to 100"), ("×3", "name before"), ("Rope\n" * 41, "at most 40 lines")],
)
def test_a_bad_list_is_refused(text, said):
    with pytest.raises(Refusal, match=said):
        check_list(text)
