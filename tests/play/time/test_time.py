import pytest

from campaigns.log.actions import Undo
from campaigns.scope import Forbidden
from characters.gear.actions.light import Light, PutOut
from characters.health.actions import AddEffect, TakeDamage
from characters.models import Effect, Item
from play.sessions.actions.sessions import OpenSession, SetAttendance
from play.time.actions import MoveClock, Rest, SetMountsLeftBehind
from rules.engine.refusal import Refusal
from tests.factories.characters import stock_item

MINUTE, HOUR = 60, 3600


def minutes_left(table, row, field):
    table.refresh()
    return (getattr(type(row).objects.get(id=row.id), field) - table.party.clock) / MINUTE


def test_the_referee_moves_the_clock_and_everyone_sees_it(table):
    reply = table.referee.post("move_clock", data={"seconds": "1 Day, 1h 30m"})
    assert "1 day 1 hour 30 minutes passed. It is Day 2, 09:30." in reply.text
    assert "Day 2, 09:30" in table.anna.get("sheet", table.brannoc.id).text


@pytest.mark.parametrize("typed", ["", "0", "10", "-1 hour", "soon", "9999 days", "\0"])
@pytest.mark.parametrize("address", ["move_clock", "rest"])
def test_a_bad_span_changes_nothing(table, address, typed):
    assert table.referee.post(address, data={"seconds": typed}).status_code == 422
    table.refresh()
    assert table.party.clock == 8 * HOUR


@pytest.mark.parametrize("action", [MoveClock(600), Rest()])
def test_players_cannot_move_the_clock(table, action):
    with pytest.raises(Forbidden):
        table.anna.do(action)


def test_a_timed_effect_ends_and_follows_undo_and_redo(table):
    do = table.referee.do
    do(AddEffect(table.zoe.id, "Blessed", seconds=10 * MINUTE))
    do(AddEffect(table.zoe.id, "Cursed"))
    assert do(MoveClock(10 * MINUTE - 10)).details == []
    ended = do(MoveClock(10))
    assert ended.details == ["Blessed has ended for Zoë."]
    undone = do(Undo(ended.id))
    assert Effect.objects.count() == 2
    do(Undo(undone.id))
    assert [each.label for each in Effect.objects.all()] == ["Cursed"]


def test_an_effect_stays_ended_if_enough_time_remains_after_an_undo(table):
    do = table.referee.do
    do(AddEffect(table.zoe.id, "Blessed", seconds=MINUTE))
    first = do(MoveClock(10 * MINUTE))
    do(MoveClock(HOUR))
    do(Undo(first.id))
    assert not Effect.objects.exists()


def test_undoing_earlier_time_gives_it_back_only_to_what_was_already_running(table, stock):
    do, zoe = table.referee.do, table.zoe
    early, late = stock_item(table.brannoc, "Torch", "body"), stock_item(zoe, "Torch", "body")
    do(Light(table.brannoc.id, early.id))
    first, second = do(MoveClock(10 * MINUTE)), do(MoveClock(20 * MINUTE))
    do(Light(zoe.id, late.id))
    do(AddEffect(zoe.id, "Blessed", seconds=15 * MINUTE))
    do(TakeDamage(zoe.id, 9))
    do(MoveClock(5 * MINUTE))

    def timers():
        flames = [minutes_left(table, each, "burns_until") for each in (early, late)]
        effect = minutes_left(table, Effect.objects.get(), "ends_at")
        return [*flames, effect, minutes_left(table, zoe, "critical_since")]

    assert timers() == [25, 55, 10, -5]
    undone = do(Undo(first.id))
    assert timers() == [35, 55, 10, -5]
    do(Undo(second.id))
    assert timers() == [55, 55, 10, -5]
    redone = do(Undo(undone.id))
    assert timers() == [45, 55, 10, -5]
    do(Undo(redone.id))
    assert timers() == [55, 55, 10, -5]


def test_a_rest_heals_the_hurt_who_are_present_and_not_critical(table):
    table.set(table.brannoc, hp=1)
    table.set(table.zoe, hp=0, critical_since=0, stabilized_at=0)
    entry = table.referee.do(Rest(4 * HOUR, "1d4+1"), **{f"healing-{table.brannoc.id}": 3})
    table.refresh()
    assert (table.brannoc.hp, table.zoe.hp) == (5, 0)
    assert entry.details == ["Brannoc O'Dell regained 4: 5 of 7 HP."]


def test_a_night_spends_rations_names_the_hungry_and_is_one_undo(table, kit):
    table.set(kit.shield, place="stash")
    table.anna.do(Light(table.brannoc.id, kit.torch.id))
    assert "No rations: Zoë." in table.referee.get("referee_screen").text
    entry = table.referee.do(Rest(rations=True))
    assert entry.text == (
        "The party rested for 8 hours. It is Day 1, 16:00. Zoë went without rations."
    )
    torch = Item.objects.get(id=kit.torch.id)
    assert (Item.objects.get(use="rations").count, torch.lit, torch.light_left) == (6, False, HOUR)
    table.referee.do(Undo(entry.id))
    assert Item.objects.get(use="rations").count == 7
    assert minutes_left(table, torch, "burns_until") == 60


@pytest.mark.parametrize(("hours", "left"), [(4, 7), (8, 6), (24, 6), (72, 4)])
def test_a_ration_goes_for_each_night(table, kit, hours, left):
    table.referee.do(Rest(hours * HOUR, rations=True))
    assert Item.objects.get(use="rations").count == left


def test_the_absent_and_mounts_left_behind_give_up_no_rations(table, kit):
    do = table.referee.do
    table.set(kit.rations, place="inside", container=kit.donkey)
    stock_item(table.zoe, "Rations", "body")
    do(OpenSession())
    do(SetAttendance(table.zoe.id, False))
    do(SetMountsLeftBehind(True))
    assert do(Rest(rations=True)).text.endswith(". Brannoc O'Dell went without rations.")
    assert [each.count for each in Item.objects.filter(use="rations")] == [7, 7]


def test_a_rest_sent_twice_happens_once(table):
    data = {"key": "same", "seconds": "8 hours"}
    replies = [table.referee.post("rest", data=data) for _ in range(2)]
    assert all("It is Day 1, 16:00." in reply.text for reply in replies)
    table.refresh()
    assert table.party.clock == 16 * HOUR


def test_healing_past_the_limit_is_refused(table):
    with pytest.raises(Refusal, match="1–999 HP"):
        table.referee.do(Rest(healing="100d100"))


def test_an_effect_that_an_undo_brought_back_keeps_its_end_when_earlier_time_is_undone(table):
    table.referee.do(AddEffect(table.zoe.id, "Poisoned", seconds=HOUR))
    spans = [table.referee.do(MoveClock(minutes * MINUTE)) for minutes in (20, 50)]
    for entry in reversed(spans):
        table.referee.do(Undo(entry.id))
    assert minutes_left(table, Effect.objects.get(), "ends_at") == 60


@pytest.mark.parametrize(
    "steps",
    [
        "start span start",
        "start span start span",
        "start span start span span",
        "start span start start start",
        "span start span start",
        "span start span start span",
        "start span start span start span start",
    ],
)
@pytest.mark.parametrize("timed", [Item, Effect])
def test_what_is_redone_has_its_time_whatever_became_of_an_earlier_span(table, stock, timed, steps):
    do, zoe = table.referee.do, table.zoe
    torch = stock_item(zoe, "Torch", "hands")
    start = Light(zoe.id, torch.id) if timed is Item else AddEffect(zoe.id, "Lucky", seconds=HOUR)
    latest = {"span": do(MoveClock(20 * MINUTE)), "start": do(start)}
    for step in steps.split():
        latest[step] = do(Undo(latest[step].id))
    [field] = timed.CLOCK_FIELDS
    assert minutes_left(table, timed.objects.get(), field) == 60


@pytest.mark.parametrize(("undone", "left"), [("before", 50), ("during", 60)])
@pytest.mark.parametrize("burnt_out", [False, True])
def test_a_flame_that_an_undo_relights_is_as_if_it_had_never_gone_out(
    table, stock, burnt_out, undone, left
):
    do, torch = table.referee.do, stock_item(table.zoe, "Torch", "hands")
    spans = {"before": do(Rest())}
    do(Light(table.zoe.id, torch.id))
    spans["during"] = do(MoveClock(10 * MINUTE))
    out = do(MoveClock(HOUR) if burnt_out else PutOut(table.zoe.id, torch.id))
    do(Undo(spans[undone].id))
    do(Undo(out.id))
    assert minutes_left(table, torch, "burns_until") == left
