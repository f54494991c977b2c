import pytest

from campaigns.log.actions import Undo
from characters.gear.actions.loadout import MoveItem
from characters.models import KnownSpell
from play.casting.actions.spells import Cast
from play.combat.actions.attacks import Attack
from play.combat.actions.foes import HurtFoe
from play.combat.actions.turns import CloseDeclarations
from play.grid.actions import OpenGrid
from play.grid.closing import CloseIn
from play.models import Foe, IncomingAttack, Lying
from rules.engine.refusal import Refusal
from tests.factories import magic
from tests.factories.fights import arm_the_party, start
from tests.factories.grid import field, gallery, meet, put, square_of, token_of
from tests.factories.maps import draw

pytestmark = pytest.mark.usefixtures("stock")


@pytest.fixture
def arms(table):
    return arm_the_party(table)


def throw(table, arms, fight, by=None, **more):
    action = Attack(table.zoe.id, arms.dagger.id, fight.foe.id, thrown=True, **more)
    return (by or table.ben).do(action, d20=1, damage=4)


def test_melee_needs_the_next_square_unless_the_referee_allows_it(table, arms):
    field(table)
    fight = meet(table, (4, 5))
    swing = Attack(table.brannoc.id, arms.sword.id, fight.foe.id)
    with pytest.raises(Refusal, match="10 ft is out of reach"):
        table.anna.do(swing)
    details = table.referee.do(swing, d20=20).details
    assert "The Referee allowed it, though 10 ft is out of reach" in details


def test_a_wall_between_two_squares_stops_a_blow(table, arms):
    map = field(table)
    draw(table, map, "wall", (3, 0), (3, 7))
    fight = meet(table, (3, 5))
    put(table, table.zoe, (5, 5))
    with pytest.raises(Refusal, match="no line of sight"):
        table.anna.do(Attack(table.brannoc.id, arms.sword.id, fight.foe.id))


@pytest.mark.parametrize(
    ("x", "switches", "long"), [(5, {}, False), (6, {}, True), (8, {"long_range": False}, False)]
)
def test_past_the_first_range_a_mod_is_offered_switched_on(table, arms, x, switches, long):
    field(table)
    entry = throw(table, arms, meet(table, (x, 7)), switches=switches)
    assert ("10 Long range" in entry.details[0]) is long


def test_past_the_second_range_there_is_no_throw(table, arms):
    field(table)
    with pytest.raises(Refusal, match="35 ft is beyond its range of 30"):
        throw(table, arms, meet(table, (9, 7)))


def test_point_blank_is_worked_out_whatever_the_form_says(table, arms):
    field(table)
    fight = meet(table, (3, 7))
    entry = throw(table, arms, fight)
    assert "point-blank" in entry.details[1]
    table.referee.do(Undo(entry.id))
    put(table, fight.foe, (4, 7))
    assert "point-blank" not in throw(table, arms, fight, point_blank=True).details[1]


def test_an_attack_goes_by_the_attackers_own_sight(table, arms):
    gallery(table)
    fight = meet(table, (3, 0))
    with pytest.raises(Refusal, match="too dark"):
        throw(table, arms, fight)
    put(table, fight.foe, (1, 1))
    stab = table.ben.do(Attack(table.zoe.id, arms.dagger.id, fight.foe.id), d20=20)
    swing = table.anna.do(Attack(table.brannoc.id, arms.sword.id, fight.foe.id), d20=20)
    assert "20 in the dark" in stab.details[0]
    assert "dark" not in swing.details[0]


def test_a_thrown_dagger_lies_on_its_targets_square_until_fetched(table, arms):
    field(table)
    throw(table, arms, meet(table, (6, 7)))
    assert Lying.objects.get().square == (6, 7)
    fetch = MoveItem(table.zoe.id, arms.dagger.id, "hands")
    with pytest.raises(Refusal, match="lies 20 ft away"):
        table.ben.do(fetch)
    assert "Pick up the Dagger" not in table.ben.get("grid").text
    put(table, table.zoe, (5, 7))
    assert "Pick up the Dagger" in table.ben.get("grid").text
    table.ben.do(fetch)
    assert not Lying.objects.exists()


def test_the_slain_leave_their_square_and_undo_brings_them_back_to_it(table):
    field(table)
    fight = meet(table, (9, 9))
    blow = table.referee.do(HurtFoe(fight.foe.id, 99))
    assert Foe.objects.get().token_id is None
    table.referee.do(Undo(blow.id))
    assert square_of(fight.foe) == (9, 9)


def test_monsters_attack_after_half_their_speed_and_otherwise_only_run(table):
    field(table)
    fight = meet(table, (14, 5))
    table.set(fight.group, speed=30)
    ran = table.referee.do(CloseIn(fight.group.id))
    assert (ran.text, square_of(fight.foe)[0]) == ("Ogre moved.", 8)
    table.referee.do(Undo(ran.id))
    put(table, fight.foe, (6, 9))
    assert table.referee.do(CloseIn(fight.group.id)).text == "Ogre attacked Zoë."


def test_a_round_with_twelve_goblins_is_four_taps(table):
    table.set(table.brannoc, guile=3)
    table.set(table.zoe, guile=3)
    fight = start(table, "site-goblin", 12)
    table.referee.do(OpenGrid())
    put(table, table.brannoc, (11, 7))
    put(table, table.zoe, (11, 9))
    table.referee.do(CloseDeclarations())
    assert "Close in and attack" in table.referee.get("grid").text
    table.referee.post("close_in", fight.group.id)
    assert len({square_of(foe) for foe in fight.foes}) == 12
    attacks = IncomingAttack.objects.all()
    assert {attack.character_id for attack in attacks} == {table.brannoc.id, table.zoe.id}
    for attack in attacks:
        here, there = square_of(attack.foe), square_of(attack.character)
        assert max(abs(here[0] - there[0]), abs(here[1] - there[1])) == 1
    assert table.referee.post("defend_for_all").status_code == 200
    assert table.referee.post("next_round").status_code == 200


def test_a_spell_is_offered_on_a_foe_and_needs_the_casters_own_sight(table):
    magic.scholar(table, 1, "cinder-dart")
    gallery(table)
    fight, dart = meet(table, (4, 0)), KnownSpell.objects.get().id
    with pytest.raises(Refusal, match="too dark"):
        table.ben.do(Cast(table.zoe.id, dart, foe_ids=(fight.foe.id,)))
    put(table, fight.foe, (2, 0))
    assert "Cinder Dart" in table.ben.get("grid", target=token_of(fight.foe).id).text
    cast = table.ben.do(Cast(table.zoe.id, dart, foe_ids=(fight.foe.id,)))
    assert "20 in the dark" in cast.details[0]
