import pytest

from campaigns.log.actions import Undo
from campaigns.scope import Forbidden
from campaigns.write import RefusalWithOffer
from characters.gear.actions.light import Light, PutOut
from characters.gear.actions.loadout import GiveItem, MoveItem
from characters.health.actions import AddEffect, TakeDamage
from characters.models import Item
from play.time.actions import MoveClock
from rules.engine.refusal import Refusal
from tests.factories.characters import stock_item


@pytest.fixture
def lit(table, kit):
    return table.anna.do(Light(table.brannoc.id, kit.torch.id, stow_id=kit.shield.id))


def wait(table, minutes):
    return table.referee.do(MoveClock(minutes * 60))


def now(item):
    return Item.objects.get(id=item.id)


def sheet(table):
    return table.anna.get("sheet", table.brannoc.id).text


def test_a_torch_needs_a_hand_and_offers_to_free_one(table, kit):
    with pytest.raises(RefusalWithOffer, match="needs a free hand") as refusal:
        table.anna.do(Light(table.brannoc.id, kit.torch.id))
    labels = [offer.label for offer in refusal.value.offers]
    assert labels == ["Put away Longsword", "Put away Shield"]
    assert (now(kit.torch).place, now(kit.torch).lit) == ("body", False)


def test_a_torch_warns_at_ten_minutes_and_burns_out_at_sixty(table, kit, lit):
    assert lit.text == "Brannoc O'Dell lit a Torch: 1 hour of light. Shield is in Waist slot 2."
    assert wait(table, 49).details == []
    assert "Light a fresh torch" not in sheet(table)
    assert wait(table, 1).details == ["Brannoc O'Dell's Torch has 10 minutes left."]
    assert "only 10 minutes left" in sheet(table)
    assert wait(table, 9).details == []
    assert wait(table, 1).details == [
        "Brannoc O'Dell's Torch burnt out.",
        "The party has no light. Brannoc O'Dell has Infravision (60 ft).",
    ]
    assert not Item.objects.filter(id=kit.torch.id).exists()
    assert "Light a fresh torch" in sheet(table)
    assert "has Infravision" in table.ben.get("party").text


def test_a_torch_that_is_put_out_keeps_its_minutes(table, kit, lit):
    wait(table, 25)
    table.anna.do(PutOut(table.brannoc.id, kit.torch.id))
    wait(table, 600)
    assert "35 minutes of light" in table.anna.do(Light(table.brannoc.id, kit.torch.id)).text


@pytest.mark.parametrize("to", ["body", "stash", "party", "Zoë"])
def test_leaving_the_hand_puts_it_out_and_undo_relights_it(table, kit, lit, to):
    wait(table, 25)
    ids = (table.brannoc.id, kit.torch.id)
    entry = table.anna.do(GiveItem(*ids, table.zoe.id) if to == "Zoë" else MoveItem(*ids, to))
    assert (now(kit.torch).lit, now(kit.torch).light_left) == (False, 2100)
    table.anna.do(Undo(entry.id))
    assert (now(kit.torch).lit, now(kit.torch).burns_until) == (True, 9 * 3600)


def test_a_fresh_torch_replaces_a_stub_in_the_same_hand(table, kit, lit):
    wait(table, 55)
    table.anna.do(Light(table.brannoc.id, kit.spare_torch.id))
    assert [(each.id, each.lit) for each in Item.objects.filter(use="torch")] == [
        (kit.spare_torch.id, True)
    ]


def test_undoing_a_burn_out_packs_the_torch_if_its_hand_is_taken(table, kit, lit):
    hour = wait(table, 60)
    table.anna.do(Light(table.brannoc.id, kit.spare_torch.id))
    table.referee.do(Undo(hour.id))
    first, second = now(kit.torch), now(kit.spare_torch)
    assert (first.lit, first.light_left, first.place) == (False, 3600, "waist_1")
    assert (second.lit, second.burns_until) == (True, 9 * 3600)


def test_one_of_a_stack_is_lit(table, stock):
    stack = stock_item(table.zoe, "Torch", "body", count=3)
    table.ben.do(Light(table.zoe.id, stack.id))
    assert sorted(Item.objects.values_list("count", "lit")) == [(1, True), (2, False)]


def test_a_lantern_takes_a_flask_an_hour(table, stock):
    lantern = stock_item(table.zoe, "Lantern", "body")
    stock_item(table.zoe, "Oil Flask", "body", count=2)
    light = Light(table.zoe.id, lantern.id)
    table.ben.do(light)
    with pytest.raises(Refusal, match="already lit, with 1 hour left"):
        table.ben.do(light)
    wait(table, 55)
    assert table.ben.do(light).text == "Zoë refilled the Lantern: 1 hour 5 minutes of light."
    assert "Zoë's Lantern burnt out." in wait(table, 65).details
    with pytest.raises(Refusal, match="needs a flask of oil"):
        table.ben.do(light)
    assert [(each.name, each.lit) for each in Item.objects.all()] == [("Lantern", False)]


@pytest.fixture
def lantern(table, stock):
    """Lit at 08:00, with three flasks to spare in two bundles."""
    lantern = stock_item(table.zoe, "Lantern", "body")
    for _ in range(2):
        stock_item(table.zoe, "Oil Flask", "body", count=2)
    table.ben.do(Light(table.zoe.id, lantern.id))
    return lantern


def flasks():
    return sum(each.count for each in Item.objects.filter(use="oil"))


def test_a_lit_lantern_draws_on_carried_oil_until_there_is_none(table, lantern):
    assert wait(table, 150).details == ["Zoë's Lantern took 2 flasks of oil."]
    assert (flasks(), now(lantern).burns_until) == (1, 11 * 3600)
    assert wait(table, 90).details[:2] == [
        "Zoë's Lantern took a flask of oil.",
        "Zoë's Lantern burnt out.",
    ]
    assert (flasks(), now(lantern).lit) == (0, False)


def test_undoing_an_earlier_hour_gives_back_its_flask(table, lantern):
    first, _ = wait(table, 60), wait(table, 60)
    undo = table.referee.do(Undo(first.id))
    assert (flasks(), now(lantern).burns_until) == (2, 10 * 3600)
    table.referee.do(Undo(undo.id))
    assert (flasks(), now(lantern).burns_until) == (1, 11 * 3600)


def test_nobody_at_0_hp_refills_a_lantern(table, lantern):
    table.set(table.zoe, hp=0)
    assert wait(table, 60).details[0] == "Zoë's Lantern burnt out."
    assert flasks() == 3


def test_only_ones_own_lights_can_be_lit(table, kit):
    with pytest.raises(Forbidden):
        table.ben.do(Light(table.brannoc.id, kit.torch.id))
    with pytest.raises(Refusal, match="no longer has"):
        table.ben.do(Light(table.zoe.id, kit.torch.id))
    with pytest.raises(Refusal, match="neither a torch nor a lantern"):
        table.anna.do(Light(table.brannoc.id, kit.rope.id))
    with pytest.raises(Refusal, match="is not lit"):
        table.anna.do(PutOut(table.brannoc.id, kit.torch.id))


def test_the_gear_page_lights_the_selected_item(table, kit):
    page = table.anna.get("gear", table.brannoc.id, item=kit.torch.id).text
    assert table.anna.url("light_item", table.brannoc.id, kit.torch.id) in page


@pytest.mark.parametrize(
    "felling", [lambda pk: TakeDamage(pk, 20, physical=False), lambda pk: AddEffect(pk, "Asleep")]
)
def test_the_helpless_light_nothing_and_are_not_offered_to(table, kit, lit, felling):
    who, spare = table.brannoc.id, kit.spare_torch.id

    def offers():
        gear = table.anna.get("gear", who, item=spare).text
        return [f"/{spare}/light/" in page for page in (sheet(table), gear)]

    wait(table, 55)
    assert offers() == [True, True]
    table.referee.do(felling(who))
    assert offers() == [False, False]
    with pytest.raises(Refusal, match="cannot light anything"):
        table.anna.do(Light(who, spare))


def test_a_failing_light_calls_to_a_player_who_has_scrolled_past_it(table, kit, lit):
    assert "data-summons" not in sheet(table)
    wait(table, 50)
    assert 'data-summons="Your light is low"' in sheet(table)
    wait(table, 10)
    assert 'data-summons="Your light is out"' in sheet(table)
