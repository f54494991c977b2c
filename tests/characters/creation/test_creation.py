from decimal import Decimal

import pytest

from campaigns.log.actions import Undo
from campaigns.models import Entry
from campaigns.scope import Forbidden
from characters.creation.actions import (
    ChooseKind,
    FinishCharacter,
    MakeRandomCharacter,
    RollStep,
    StartOver,
)
from characters.models import Character, CharacterDraft, Item
from characters.queries import sheet_of
from characters.sheet.actions.status import Retire
from rules.engine.creation import Step
from rules.engine.refusal import Refusal
from rules.models import Equipment
from tests.factories.characters import CharacterFactory

pytestmark = pytest.mark.usefixtures("stock")

BRANNOC = {
    "brawn": "6 5 5 2", "guile": "4 4 3 1", "clout": "5 4 3 3", "fate": "3 3 2 2",
    "kind": "16", "history": "5", "gold": "4 5 3",
}  # fmt: skip
ZOE = {
    "brawn": "3 2 2 1", "guile": "6 5 4 4", "clout": "6651", "fate": "4,3,3,2",
    "kind": "3", "history": "19", "gold": "3 4",
}  # fmt: skip
BRANNOCS_CHOICES = {
    "name": "Brannoc O'Dell", "alignment": "lawful", "item": "site-longsword",
    "languages": ["Gnoll", "Ogre"],
}  # fmt: skip


def roll(person, dice, steps=Step):
    for step in steps:
        typed = {f"die-{name}": faces for name, faces in dice.items()}
        page = person.url("new_character")
        reply = person.post("roll_step", data={"step": step, **typed}, page=page)
        assert reply.status_code == 200, reply.text
    return reply


def finish(person, **choices):
    return person.post("finish_character", data=BRANNOCS_CHOICES | choices)


def newest():
    return Character.objects.latest("id")


def gear(character):
    return [(i.full_name, i.place) for i in Item.objects.filter(owner=character).order_by("id")]


def numbers(person, character):
    sheet = sheet_of(person.scope, character)
    body = sheet.loadout["body"].capacity // 4
    return sheet.evasion.total, sheet.unarmed_damage.total, sheet.speed.total, body


def test_a_dwarf_of_means(table):
    assert "Languages: pick 2 more" in roll(table.anna, BRANNOC).text
    assert finish(table.anna).status_code == 200
    made = newest()
    assert (made.brawn, made.guile, made.clout, made.fate) == (16, 11, 12, 8)
    assert (made.kind, made.history, made.gold, made.hp) == ("dwarf", "affluent", 96, 7)
    assert made.languages == ["Common", "Dwarvish", "Gnoll", "Ogre"]
    assert gear(made) == [("Solid Longsword", "hands"), ("Donkey", "stable")]
    assert numbers(table.anna, made) == (0, 5, 20, 2)
    assert (made.status, made.player, made.restarts) == ("pending", table.anna.member, 0)
    assert made.origin == ["Typed dice for Brawn, Guile, Clout, Fate, Kind, History and Gold"]


def test_a_destitute_human(table):
    assert "Languages: pick 3 more" in roll(table.ben, ZOE).text
    finish(table.ben, name="Zoë", item="site-dagger", languages=["Elvish", "Orcish", "Ogre"])
    made = newest()
    assert (made.brawn, made.guile, made.clout, made.fate) == (7, 15, 17, 11)
    assert (made.kind, made.history, made.gold, made.hp) == ("human", "destitute", 7, 2)
    assert gear(made) == [("Poor Dagger", "hands")]
    assert numbers(table.ben, made) == (15, 1, 30, 3)


def test_the_house_rule_multiplies_gold_by_the_fate_score(table):
    table.set(table.campaign, fate_score_for_gold=True)
    roll(table.anna, BRANNOC)
    finish(table.anna)
    assert newest().gold == Decimal(204)


def test_reloading_or_sending_a_step_again_rolls_nothing(table):
    table.anna.do(RollStep(Step.STATISTICS))
    rolls = CharacterDraft.objects.get().rolls
    table.anna.get("new_character")
    assert table.anna.post("roll_step", data={"step": "statistics"}).status_code == 422
    assert CharacterDraft.objects.get().rolls == rolls


def test_a_player_cannot_undo_a_roll(table):
    entry = table.anna.do(RollStep(Step.STATISTICS))
    with pytest.raises(Forbidden, match="Referee's to undo"):
        table.anna.do(Undo(entry.id))


def test_undoing_the_finished_character_gives_back_the_same_dice(table):
    roll(table.anna, BRANNOC)
    rolls = CharacterDraft.objects.get().rolls
    finish(table.anna)
    undo = table.anna.do(Undo(Entry.objects.latest("id").id))
    assert (Character.objects.count(), Item.objects.count()) == (2, 0)
    assert CharacterDraft.objects.get().rolls == rolls
    table.anna.do(Undo(undo.id))
    assert gear(newest()) == [("Solid Longsword", "hands"), ("Donkey", "stable")]


def test_starting_over_is_counted_for_one_character(table):
    for _ in range(2):
        table.anna.do(RollStep(Step.STATISTICS))
        table.anna.do(StartOver())
    table.anna.do(MakeRandomCharacter())
    assert newest().restarts == 2
    assert "Started over 2 times" in table.referee.get("party").text
    table.anna.do(MakeRandomCharacter())
    assert newest().restarts == 0


def test_undo_cannot_wind_the_count_back_past_later_dice(table):
    table.anna.do(RollStep(Step.STATISTICS))
    first = table.anna.do(StartOver())
    table.anna.do(MakeRandomCharacter())
    table.anna.do(RollStep(Step.STATISTICS))
    table.anna.do(StartOver())
    with pytest.raises(Refusal, match="has changed since"):
        table.anna.do(Undo(first.id))


def test_withdrawing_an_unaccepted_character_counts_as_starting_over(table):
    table.anna.do(MakeRandomCharacter())
    table.anna.do(Retire(newest().id))
    table.anna.do(MakeRandomCharacter())
    assert newest().restarts == 1


def test_kind_can_be_chosen_until_the_referee_forbids_it(table):
    for person in (table.anna, table.ben):
        roll(person, BRANNOC, [Step.STATISTICS])
    table.anna.do(ChooseKind("halfling"))
    table.anna.do(MakeRandomCharacter())
    assert (newest().kind, newest().guile) == ("halfling", 12)
    assert "Kind chosen" in newest().origin
    table.set(table.campaign, choose_kind=False)
    assert "Or choose" not in table.ben.get("new_character").text
    with pytest.raises(Refusal, match="rolled, not chosen"):
        table.ben.do(ChooseKind("elf"))


def test_a_rolled_kind_cannot_be_swapped_for_a_chosen_one(table):
    roll(table.anna, BRANNOC, [Step.STATISTICS, Step.KIND])
    with pytest.raises(Refusal, match="not the next one"):
        table.anna.do(ChooseKind("elf"))


def test_a_seven_on_a_d6_is_refused_and_keeps_no_dice(table):
    reply = table.anna.post("roll_step", data={"step": "statistics", "die-fate": "7 1 1 1"})
    assert reply.status_code == 422
    assert "A d6 cannot show 7" in reply.text
    assert not CharacterDraft.objects.exists()


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"name": " "}, "Type a name"),
        ({"name": "x" * 10_000_000}, "at most 80"),
        ({"name": "a\0b"}, "Null characters"),
        ({"alignment": ""}, "Choose Lawful, Neutral or Chaotic"),
        ({"item": "site-rope"}, "Pick one of these"),
        ({"languages": ["Gnoll"]}, "Pick 2 languages"),
        ({"languages": ["Gnoll", "Dragon"]}, "not on offer"),
        ({"exp": "-5"}, "Type a number from 0"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_choice_changes_nothing(table, choices, message):
    roll(table.anna, BRANNOC)
    reply = finish(table.anna, **choices)
    assert reply.status_code == 422
    assert message in reply.text
    assert Character.objects.count() == 2


def test_a_poor_history_gives_no_armor(table):
    assert "site-leather" not in roll(table.ben, ZOE).text
    with pytest.raises(Refusal, match="Pick one of these"):
        table.ben.do(
            FinishCharacter("Zoë", "neutral", "site-leather", ("Elvish", "Orcish", "Ogre"))
        )


def test_a_retired_mount_does_not_stop_creation(table):
    Equipment.objects.filter(name="Donkey").update(retired=True)
    roll(table.anna, BRANNOC)
    finish(table.anna)
    assert gear(newest()) == [("Solid Longsword", "hands")]


def test_starting_exp_leaves_its_levels_to_take(table):
    roll(table.anna, BRANNOC)
    reply = finish(table.anna, exp="3,000", hireling="on")
    made = newest()
    assert (made.exp, made.level, made.hireling, made.coin_share) == (3000, 0, True, 50)
    assert "Starts with 3,000 EXP" in made.origin
    assert "Level 1 is earned" in reply.text


@pytest.mark.parametrize("kind", [1, 10, 15, 19])
@pytest.mark.parametrize("history", [1, 18])
def test_a_random_character_is_whole(table, kind, history):
    table.anna.do(MakeRandomCharacter(seed=kind), kind=kind, history=history, clout="6666")
    made = newest()
    assert len(made.name.split()) == 2
    assert made.alignment
    assert len(made.languages) == {1: 5, 10: 6, 15: 7, 19: 5}[kind]
    assert [place for _, place in gear(made)] == ["hands", "stable"][: 2 if history == 1 else 1]


def test_the_referee_makes_accepted_characters_for_anyone(table):
    table.referee.post("random_character", data={"player_id": table.ben.member.id})
    assert (newest().player, newest().status) == (table.ben.member, "active")
    reply = table.anna.post("random_character", data={"player_id": table.ben.member.id})
    assert reply.status_code == 403
    with pytest.raises(Refusal, match="not in the campaign"):
        table.referee.do(MakeRandomCharacter(CharacterFactory().player_id))


def test_limits_on_characters(table):
    CharacterFactory.create_batch(5, player=table.anna.member, status="pending")
    assert "5 characters waiting" in table.anna.get("new_character").text
    with pytest.raises(Refusal, match="5 characters waiting"):
        table.anna.do(MakeRandomCharacter())
    CharacterFactory.create_batch(192, player=table.ben.member)
    table.referee.do(MakeRandomCharacter())
    with pytest.raises(Refusal, match="has 200 characters"):
        table.referee.do(MakeRandomCharacter())
