import pytest

from campaigns.log.actions import Undo
from campaigns.models import Entry
from campaigns.scope import Forbidden
from campaigns.write import RefusalWithOffer
from characters.health.vitals import maximum_hp
from characters.levels.actions import LetLevelStand, ReverseLevel, TakeLevel
from characters.magic.actions.spells import LearnSpell, Study
from characters.models import KnownSpell
from characters.queries import sheet_of
from characters.sheet.actions.details import SetValues
from characters.sheet.actions.status import Lend
from play.sessions.actions.awards import AmendSession
from play.sessions.amendments import Amendment
from rules.engine.refusal import Refusal
from tests.factories.characters import stock_item
from tests.factories.sessions import play_session
from tests.fixtures.table import lay_table


def become_fighter(table):
    return table.anna.do(TakeLevel(table.brannoc.id, 1, "fighter"), hp=5)


def lower_exp(table, exp):
    return table.referee.do(SetValues(table.brannoc.id, {"exp": exp}, "Miscounted"))


def test_the_first_level_of_a_fighter_and_a_scholar(table):
    for character in (table.brannoc, table.zoe):
        table.set(character, exp=1499)
    assert "15–22" in table.anna.get("level_up", table.brannoc.id).text
    data = {"level": 1, "character_class": "fighter", "die-hp": "5"}
    reply = table.anna.post("take_level", table.brannoc.id, data=data)
    table.ben.do(TakeLevel(table.zoe.id, 1, "scholar"), hp=1)
    table.refresh()
    assert (table.brannoc.hp, maximum_hp(table.brannoc), maximum_hp(table.zoe)) == (19, 19, 3)
    assert "12 = 5 on the d8 + 3 Brawn + 4 Fighter" in reply.text
    assert "Martial Might" in reply.text
    assert "No level is waiting" in reply.text


@pytest.mark.parametrize(
    ("character_class", "hp", "slots", "last_trait"),
    [
        ("cleric", 127, (4, 3, 3, 2, 2, 2, 1), "Behold the Miracle"),
        ("fighter", 139, (0,) * 7, "Combat Mastery"),
        ("scholar", 103, (4, 3, 3, 2, 2, 2, 1), "Artificer"),
        ("thief", 115, (0,) * 7, "Scroll User"),
    ],
)
def test_every_class_climbs_to_level_12(table, character_class, hp, slots, last_trait):
    table.set(table.brannoc, exp=500_000)
    for level in range(1, 13):
        data = {"level": level, "character_class": character_class, "skill": "sneaking"}
        reply = table.anna.post("take_level", table.brannoc.id, data=data | {"die-hp": "4"})
        assert f"What level {level} brought" in reply.text
    table.refresh()
    assert (table.brannoc.hp, sheet_of(table.anna.scope, table.brannoc).spell_slots) == (hp, slots)
    assert len(table.brannoc.skill_increases) == (12 if character_class == "thief" else 0)
    assert last_trait in reply.text
    assert "There is no higher level" in reply.text


def test_the_house_rule_drops_the_die(table):
    table.set(table.campaign, hp_without_die=True)
    table.set(table.brannoc, exp=750)
    assert "die-hp" not in table.anna.get("level_up", table.brannoc.id).text
    assert not become_fighter(table).dice
    table.refresh()
    assert (table.brannoc.hp_dice, table.brannoc.hp) == ([None], 14)


@pytest.mark.parametrize(
    ("exp", "data", "message"),
    [
        (749, {}, "It takes 1 more EXP"),
        (1500, {"level": 2}, "Take level 1 first"),
        (750, {"character_class": ""}, "Choose a class"),
        (750, {"character_class": "thief"}, "raises one skill"),
        (750, {"die-hp": "9"}, "A d8 cannot show 9"),
    ],
)
def test_a_level_is_refused_with_the_reason(table, exp, data, message):
    table.set(table.brannoc, exp=exp)
    sent = {"level": 1, "character_class": "fighter"} | data
    assert message in table.anna.post("take_level", table.brannoc.id, data=sent).text
    assert not Entry.objects.exists()


def test_a_double_tap_or_a_stale_page_takes_one_level(table):
    table.set(table.brannoc, exp=3000)
    data = {"level": 1, "character_class": "fighter"}
    sent = [data | {"key": "same"}, data | {"key": "same"}, data]
    replies = [table.anna.post("take_level", table.brannoc.id, data=each) for each in sent]
    assert [reply.status_code for reply in replies] == [200, 200, 422]
    table.refresh()
    assert table.brannoc.level == 1


def test_two_people_at_once_take_one_level(at_once):
    table = lay_table()
    table.set(table.brannoc, exp=3000)
    action = TakeLevel(table.brannoc.id, 1, "fighter")
    results = at_once(lambda: table.anna.do(action), lambda: table.referee.do(action))
    assert sorted(type(result).__name__ for result in results) == ["Entry", "Refusal"]


def test_a_bad_roll_is_the_referees_to_undo(table):
    table.set(table.brannoc, exp=750)
    with pytest.raises(Forbidden):
        table.ben.do(TakeLevel(table.brannoc.id, 1, "fighter"))
    entry = become_fighter(table)
    with pytest.raises(Forbidden):
        table.anna.do(Undo(entry.id))
    table.referee.do(Undo(entry.id))
    table.refresh()
    assert (table.brannoc.level, table.brannoc.character_class, table.brannoc.hp) == (0, "", 7)


def test_an_award_cannot_be_undone_from_under_its_level(table):
    award = play_session(table, 800)
    level = become_fighter(table)
    with pytest.raises(Refusal, match="First undo the taking of level 1"):
        table.referee.do(Undo(award.id))
    table.referee.do(Undo(level.id))
    table.referee.do(Undo(award.id))
    table.refresh()
    assert table.brannoc.exp == 0


def test_an_unearned_level_can_stand(table):
    table.set(table.brannoc, exp=800)
    become_fighter(table)
    lower_exp(table, 700)
    assert "Let it stand" in table.referee.get("party").text
    assert "The Referee will decide" in table.anna.get("sheet", table.brannoc.id).text
    assert table.anna.post("let_level_stand", table.brannoc.id).status_code == 403
    table.referee.do(LetLevelStand(table.brannoc.id))
    play_session(table, 10)
    assert "Let it stand" not in table.referee.get("party").text
    table.refresh()
    assert table.brannoc.level == 1


def test_an_unearned_level_can_be_reversed_and_restored(table):
    table.set(table.brannoc, exp=1500)
    become_fighter(table)
    table.anna.do(TakeLevel(table.brannoc.id, 2), hp=1)
    lower_exp(table, 700)
    entry = table.referee.do(ReverseLevel(table.brannoc.id))
    table.refresh()
    assert (table.brannoc.level, table.brannoc.character_class, table.brannoc.hp) == (0, "", 7)
    table.referee.do(Undo(entry.id))
    table.refresh()
    assert (table.brannoc.hp_dice, table.brannoc.hp) == ([5, 1], 27)
    assert "Let it stand" in table.referee.get("party").text


def test_reversing_a_fighter_in_plate_offers_the_stash(table, stock):
    table.set(table.brannoc, exp=800)
    become_fighter(table)
    stock_item(table.brannoc, "Plate Mail", "worn")
    mace = stock_item(table.brannoc, "Mace", "body")
    lower_exp(table, 0)
    with pytest.raises(RefusalWithOffer, match="no room for Decent Mace"):
        table.referee.do(ReverseLevel(table.brannoc.id))
    table.referee.post("reverse_level", table.brannoc.id, data={"make_room": "on"})
    mace.refresh_from_db()
    assert mace.place == "stash"


def test_withdrawing_an_award_puts_its_level_before_the_referee(table):
    play_session(table, 800)
    become_fighter(table)
    entry = table.referee.do(AmendSession(1, Amendment(withdrawn=True)))
    assert "Reverse to level 0" in table.referee.get("party").text
    table.referee.do(LetLevelStand(table.brannoc.id))
    table.referee.do(Undo(entry.id))
    table.refresh()
    assert (table.brannoc.exp, table.brannoc.level, table.brannoc.excused_level) == (800, 1, 0)


def test_a_borrower_cannot_take_a_level_and_is_not_offered_it(table):
    brannoc = table.brannoc
    table.set(brannoc, exp=1499)
    table.set(table.party, open_session_number=1)
    table.referee.do(Lend(brannoc.id, table.ben.member.id))
    with pytest.raises(Forbidden, match="only lent to you"):
        table.ben.do(TakeLevel(brannoc.id, 1, "fighter"))
    assert "Level 1 is earned" not in table.ben.get("sheet", brannoc.id).text
    assert "take level 1" not in table.ben.get("level_up", brannoc.id).text
    assert "Level 1 is earned" in table.anna.get("sheet", brannoc.id).text
    assert "level 1 Fighter" in become_fighter(table).text


def test_a_player_is_told_that_the_referee_can_undo_a_wrong_class(table):
    table.set(table.brannoc, exp=1499)
    become_fighter(table)
    page = table.anna.get("level_up", table.brannoc.id).text
    assert "Picked the wrong class? The Referee can undo this level" in page


def test_undoing_a_scholars_first_level_takes_the_spellbook_and_restoring_it_gives_it_back(
    table, stock
):
    zoe = table.zoe
    table.set(zoe, exp=1499)
    taken = table.ben.do(TakeLevel(zoe.id, 1, "scholar"))
    table.ben.do(LearnSpell(zoe.id, "site-cinder-dart"))
    table.ben.do(Study(zoe.id, ((KnownSpell.objects.get().id, False),)))
    undone = table.referee.do(Undo(taken.id))
    table.refresh()
    assert "Zoë is no Scholar now, and loses Cinder Dart." in undone.details
    assert (KnownSpell.objects.count(), zoe.studying_since) == (0, None)
    table.referee.do(Undo(undone.id))
    assert KnownSpell.objects.get().name == "Cinder Dart"


@pytest.mark.parametrize(("brawn", "hp", "most"), [(18, 6, 8), (10, 2, 4)])
def test_undoing_a_level_after_a_change_of_brawn_keeps_the_same_wounds(table, brawn, hp, most):
    brannoc = table.brannoc
    table.set(brannoc, exp=750, hp=5)
    level = table.anna.do(TakeLevel(brannoc.id, 1, "fighter"), hp=5)
    table.referee.do(SetValues(brannoc.id, {"brawn": brawn}, "A wish"))
    table.refresh()
    assert maximum_hp(brannoc) - brannoc.hp == 2
    undo = table.referee.do(Undo(level.id))
    table.refresh()
    assert (brannoc.hp, maximum_hp(brannoc)) == (hp, most)
    table.referee.do(SetValues(brannoc.id, {"brawn": 16}, "It wore off"))
    table.referee.do(Undo(undo.id))
    table.refresh()
    assert (brannoc.hp, maximum_hp(brannoc)) == (17, 19)


def test_undoing_a_change_of_brawn_after_a_level_keeps_the_same_wounds(table):
    brannoc = table.brannoc
    table.set(brannoc, exp=750, hp=5)
    wish = table.referee.do(SetValues(brannoc.id, {"brawn": 18}, "A wish"))
    table.anna.do(TakeLevel(brannoc.id, 1, "fighter"), hp=5)
    table.referee.do(Undo(wish.id))
    table.refresh()
    assert (brannoc.hp, maximum_hp(brannoc)) == (17, 19)
