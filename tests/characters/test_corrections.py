import pytest

from campaigns.actions.undo import Undo
from campaigns.models import Entry
from campaigns.seat import Forbidden
from characters.actions.corrections import SetValues, values_of
from characters.actions.vitals import ChangeGold, TakeDamage
from characters.health.vitals import maximum_hp
from characters.levels import level_in_question
from characters.views.corrections import ValuesForm


def as_shown(character):
    """The form as the page sends it when nothing is edited."""
    form = ValuesForm({}, initial=values_of(character))
    shown = {name: form[name].value() for name in values_of(character)}
    return {**shown, **{f"initial-{name}": value for name, value in shown.items()}}


def save(table, form=None, **edits):
    data = {**(form or as_shown(table.brannoc)), "reason": "A wish", **edits}
    reply = table.referee.post("save_values", table.brannoc.id, data=data)
    table.refresh()
    return reply


def test_raising_brawn_at_level_3_raises_maximum_hp_by_4(table):
    fighter = {"character_class": "fighter", "hp_dice": [4, 4, 4], "exp": 3000}
    table.set(table.brannoc, **fighter, brawn=13, hp=20)
    assert maximum_hp(table.brannoc) == 32
    save(table, brawn="14")
    assert (maximum_hp(table.brannoc), table.brannoc.hp) == (36, 24)
    assert Entry.objects.get().text.endswith("(A wish): Brawn 13 → 14.")


def test_a_stale_form_leaves_newer_hp_and_gold_alone(table):
    stale = as_shown(table.brannoc)
    table.anna.do(TakeDamage(table.brannoc.id, 3))
    table.anna.do(ChangeGold(table.brannoc.id, -6))
    save(table, stale, alignment="chaotic")
    assert (table.brannoc.alignment, table.brannoc.hp, table.brannoc.gold) == ("chaotic", 4, 90)


def test_every_value_can_be_set_and_undone(table):
    before = values_of(table.brannoc)
    edits = {
        "brawn": 3, "guile": 4, "clout": 5, "fate": 6, "kind": "elf", "history": "rural",
        "alignment": "lawful", "character_class": "thief", "level": 2, "sneaking": 2,
        "exp": 1600, "banked_exp": 40, "max_hp": 30, "hp": 12, "gold": 5,
    }  # fmt: skip
    save(table, **edits, languages="elvish, Old Tongue")
    assert values_of(table.brannoc) == before | edits | {"languages": ("Elvish", "Old Tongue")}
    table.referee.do(Undo(Entry.objects.get().id))
    table.refresh()
    assert values_of(table.brannoc) == before


def test_a_level_given_by_the_referee_stands_and_can_be_taken_away(table):
    table.referee.do(
        SetValues(table.brannoc.id, {"level": 1, "character_class": "cleric"}, "Gift"), hp=2
    )
    table.refresh()
    assert (table.brannoc.hp, level_in_question(table.brannoc)) == (15, False)
    save(table, level="0")
    assert (table.brannoc.hp, table.brannoc.character_class) == (7, "")


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        ({}, "Nothing is different"),
        ({"gold": "96.00", "hp": ""}, "Nothing is different"),
        ({"gold": "1", "reason": " "}, "Give a reason"),
        ({"gold": "-1"}, "cannot be negative"),
        ({"fate": "NaN"}, "not a whole number"),
        ({"hp": "8"}, "the maximum, which is 7"),
        ({"level": "1"}, "has a class"),
        ({"character_class": "thief"}, "comes with level 1"),
        ({"level": "2", "character_class": "thief"}, "must add up to 2"),
    ],
)
def test_a_bad_value_changes_nothing(table, edits, message):
    assert message in save(table, **edits).text
    assert not Entry.objects.exists()


def test_players_set_no_values(table):
    assert table.anna.get("set_values", table.brannoc.id).status_code == 403
    with pytest.raises(Forbidden):
        table.anna.do(SetValues(table.brannoc.id, {"brawn": 18}, "Please"))
