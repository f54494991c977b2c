"""A campaign of a given size: the sample's cast, and sessions that vary by seed."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from decimal import Decimal
from itertools import cycle, islice
from random import Random
from secrets import token_hex

from django.db.models import F

from accounts.models import User
from benchmarks.sizes import Size
from campaigns.members.actions import join
from campaigns.models import Campaign, Entry, Invite
from characters.gear.actions.items import RollWear
from characters.health.actions import ChangeGold, Heal, TakeDamage
from characters.models import Character, Item
from database import sql
from play.combat.actions.encounters import AddMonsters, EndFight, StartFight
from play.models import Call, Encounter
from play.parties.actions import SetOut
from play.rolls.actions.calls import CallRoll, RollTheRest
from play.rolls.queries import FRESH_ENTRIES
from treasure_trek.demo.cast import CAST, Table, roll_up
from treasure_trek.demo.story import EVENINGS, Evening, play_story

# Whatever the number of sessions, the party ends at level 6, so that sheets can be compared.
EXP_BEFORE_THE_LAST_SESSION = 20_000
OTHER_PARTIES = 5


class SizedTable(Table):
    size: Size


def new_user(name: str) -> User:
    return User.objects.create(username=f"{name} {token_hex(4)}")


def new_table(random: Random, players: int = len(CAST)) -> SizedTable:
    people = [new_user(part.player) for part in CAST[:players]]
    return SizedTable(f"Campaign {random.randrange(10_000)}", new_user("Rhea"), people, random)


def generate(size: Size, seed: int) -> SizedTable:
    table = new_table(Random(seed))
    table.size = size
    cast = [
        replace(part, name=f"{part.name} {place}") if place >= len(CAST) else part
        for place, part in enumerate(islice(cycle(CAST), size.characters))
    ]
    first, *_ = play_story(table, cast, _evenings(table, size))
    _fill_stash(first, size.hoard)
    if size.elsewhere:
        _send_out_others(table, size.elsewhere)
    # The story's last roll would leave the screens part of the way through a run.
    last = Entry.objects.filter(party_id=first.party_id, secret=False, origin=None).latest("id")
    length = table.look().campaign.revision + FRESH_ENTRIES
    _lengthen_log(table, [last.id], last.session_number, length)
    return table


def _send_out_others(table: Table, count: int) -> None:
    [invite] = table.look().rows(Invite)
    players = [join(new_user("Guest"), invite) for _ in range(OTHER_PARTIES)]
    ids = [
        roll_up(table, player, replace(part, name=f"Guest {number}")).id
        for number, player, part in zip(range(count), cycle(players), cycle(CAST))
    ]
    for number in range(OTHER_PARTIES):
        table.rule(SetOut(tuple(ids[number::OTHER_PARTIES])))


def _fill_stash(owner: Character, count: int) -> None:
    kit = Item.objects.filter(owner=owner, capacity=None, worn_as="", lit=False).order_by("id")
    spares = [copy(item) for item in islice(cycle(kit), count)]
    for number, item in enumerate(spares, 1):
        item.id, item.name, item.place, item.container_id = None, f"Spare {number}", "stash", None
    Item.objects.bulk_create(spares)


def _evenings(table: Table, size: Size) -> Iterator[Evening]:
    """Between evenings, the log is brought up to its share of the size."""
    random, last = table.random, size.sessions - 1
    first_coins = 250 * size.characters
    usual_haul = (EXP_BEFORE_THE_LAST_SESSION - min(first_coins, 3_000)) // max(last - 2, 1)
    small_talk: list[int] = []
    for number in range(1, last + 1):
        haul = {1: first_coins, last: 10_000}.get(number, usual_haul)
        valuable = random.randint(1, max(haul // 10, 1))
        yield replace(
            random.choice(EVENINGS),
            coins=haul - valuable,
            # Few, since a party sells its finds rather than keeping years of them.
            valuables={"Gem": valuable} if number > last - 5 else {},
            kills={"Giant Rat": random.randint(1, 5)},
            absent=None,
        )
        small_talk = _small_talk(table) if number == 2 else small_talk
        if small_talk:
            _lengthen_log(table, small_talk, number, size.entries * number // last)


def _small_talk(table: Table) -> list[int]:
    """The ids of some everyday entries, a few for each character."""
    scope, entries = table.look(), []
    for each in scope.rows(Character):
        item = next(item for item in scope.rows(Item, owner_id=each.id) if item.quality)
        tip = Decimal(table.random.randint(1, 9))
        entries += [
            table.play(each, TakeDamage(each.id, 1, physical=False)),
            table.rule(Heal(each.id, 1)),
            table.play(each, RollWear(each.id, item.id), wear=2),
            table.play(each, ChangeGold(each.id, tip, "a wager")),
        ]
    _skirmish(table)
    return [entry.id for entry in entries]


def _skirmish(table: Table) -> None:
    """Pages skip some work in a campaign that has never called a roll or fought."""
    [call_id] = table.rule(CallRoll("guile_check", 40)).created(Call)
    table.rule(RollTheRest(call_id))
    [encounter_id] = table.rule(AddMonsters("site-kobold", 3)).created(Encounter)
    table.rule(StartFight(encounter_id))
    table.rule(EndFight())


def _lengthen_log(table: Table, models: list[int], session_number: int | None, length: int) -> None:
    """Copies entries in SQL: playing 75,000 of them would take minutes."""
    revision = table.look().campaign.revision
    wanted = max(length - revision, 0)
    entries = sql.table(Entry)
    copied = ", ".join(a for a in entries.fields if a not in ("id", "revision", "session_number"))
    sql.run(
        f"INSERT INTO {entries.name} (revision, session_number, {copied})"
        f" SELECT %s + n, %s, {copied} FROM unnest(%s::bigint[]) WITH ORDINALITY picked(id, n)"
        f" JOIN {entries.name} USING (id) ORDER BY n",
        [revision, session_number, table.random.choices(models, k=wanted)],
    )
    Campaign.objects.filter(id=table.campaign_id).update(revision=F("revision") + wanted)
