"""Three parties regroup, trade, pass time and earn EXP at random, with any undo in between."""

from collections import Counter
from contextlib import suppress
from decimal import Decimal
from random import Random

import pytest
from django.db import connection

from campaigns.log.actions import Undo
from campaigns.models import Entry, Party
from campaigns.write import perform
from characters.gear.actions import light, party_stash
from characters.gear.actions.loadout import GiveGold, GiveItem
from characters.health.actions import AddEffect
from characters.hirelings.actions import Hire, PayPartyWages, PayWages
from characters.models import Character, Effect, Item
from play.models import Claim, GameSession, Receipt
from play.parties import actions as parties
from play.sessions.actions import sessions
from play.sessions.actions.awards import AmendSession, ApproveSession
from play.sessions.actions.finds import LogKill, LogTreasure
from play.time.actions import MoveClock, Rest
from play.time.downtime import PassDowntime, Stay
from rules.engine.refusal import Refusal
from rules.spans import DAY, HOUR, MINUTE
from tests.factories.archives import exported, imported
from tests.factories.characters import CharacterFactory, stock_item
from tests.factories.parties import send_out
from tests.fixtures.table import lay_table
from tests.properties import ledger, play_moves
from tests.properties.choices import Choices, NoChoice

THRESHOLDS = (750, 1_500, 3_000, 6_000, 12_000, 25_000, 50_000, 100_000, 200_000, 300_000)


def _here(pick):
    return pick.character(lambda each: each.party_id == pick.scope.party_id)


def _party(pick):
    return pick.of(*pick.scope.parties).id


def _set_out(pick):
    if len(pick.scope.parties) == 3:
        raise NoChoice
    who = tuple(sorted({_here(pick), _here(pick)}))
    return who, "", pick.of(Decimal(0), pick.gold(20)), True


# How often each is tried, and how it is made up.
MOVES = {
    parties.SetOut: (6, _set_out),
    parties.JoinParty: (2, lambda pick: (_party(pick), (pick.character(),), True)),
    parties.MergeParties: (3, lambda pick: (_party(pick), _party(pick), pick.of("add", "share"))),
    parties.Travel: (3, lambda pick: (_party(pick), pick.flip(0.3))),
    parties.MoveInOrder: (0.5, lambda pick: (_here(pick), pick.flip())),
    parties.RenameParty: (0.5, lambda pick: (_party(pick), f"Band {pick.number(1, 99)}")),
    party_stash.ShareWithEveryParty: (1, lambda pick: (pick.party_item(),)),
    MoveClock: (2, lambda pick: (pick.of(10 * MINUTE, 4 * HOUR, 2 * DAY),)),
    Rest: (0.5, lambda pick: (pick.of(HOUR, None), "1d6", False, False)),
    PassDowntime: (1, lambda pick: (Stay(pick.of(1, 7), purse=pick.flip()),)),
    AddEffect: (1, lambda pick: (_here(pick), "Charm", "to_hit", 5, pick.of(HOUR, DAY))),
    light.Light: (1, lambda pick: pick.item(lambda item: item.use == "torch")),
    GiveGold: (1, lambda pick: (_here(pick), pick.character(), pick.gold(20))),
    GiveItem: (1.5, lambda pick: (*pick.item(), pick.character())),
    party_stash.TakeFromParty: (1, lambda pick: (_here(pick), pick.party_item())),
    party_stash.TakeFromPurse: (1, lambda pick: (_here(pick), pick.gold(20))),
    party_stash.PayIntoPurse: (1, lambda pick: (_here(pick), pick.gold(20))),
    Hire: (1, lambda pick: {"character_id": _here(pick), "job": "porter", "seed": 1}),
    PayWages: (4, lambda pick: (pick.row(Character, lambda each: each.wage).employer_id,)),
    PayPartyWages: (3, lambda pick: (pick.flip(),)),
    sessions.OpenSession: (4, lambda pick: ()),
    LogTreasure: (4, lambda pick: (pick.gold(2000), "Hoard", pick.flip(0.7))),
    LogKill: (1, lambda pick: ("Goblin", pick.number(1, 5), 5)),
    sessions.SetAttendance: (0.5, lambda pick: (pick.character(), pick.flip())),
    sessions.ShareEvenly: (1, lambda pick: ()),
    sessions.EndSession: (3, lambda pick: ()),
    ApproveSession: (6, lambda pick: ()),
    AmendSession: (2, play_moves.MOVES[AmendSession]),
}


class OpenTable:
    def __init__(self, seed):
        self.random, self.table = Random(seed), lay_table()
        self.tally, self.entries, self.story = Counter(), [], []
        # By session number, in the order of approval.
        self.approved = []
        # By the id of an action's entry: the parties whose clocks it and its undos may move.
        self.clocks_of = {}
        table = self.table
        cast = [CharacterFactory(player=table.anna.member, name=n, gold=50) for n in "ABCD"]
        for each in cast:
            stock_item(each, "Torch", "hands")
            stock_item(each, "Dagger", "body")
        send_out(table, *cast[:2], name="")
        send_out(table, cast[2], table.zoe, name="")
        self.scope = self._look()
        self.gold, self.gear = _gold_not_found(self.scope), _gear(self.scope)

    def play(self, steps):
        for _ in range(steps):
            entry = None
            while entry is None:
                with suppress(NoChoice, Refusal):
                    self.scope.party_id = self.random.choice(self.scope.parties).id
                    action = self._choose()
                    entry = self._perform(action)
            before, self.scope = self.scope, self._look()
            self.entries += [entry] * entry.undoable
            self.story.append(f"{entry.id} in {entry.party_id}: {entry.text}")
            self.tally[type(action)] += 1
            try:
                self._check(action, entry, before, self.scope)
            except AssertionError as fault:
                fault.add_note("\n".join(self.story[-40:]))
                raise
        return self

    def _choose(self):
        if self.entries and self.random.random() < 0.15:
            return Undo(self.random.choice(self.entries[-self.random.choice((2, 8, 40)) :]).id)
        [action] = self.random.choices(list(MOVES), [weight for weight, _ in MOVES.values()])
        given = MOVES[action][1](Choices(self.scope, self.random, {}))
        return action(**given) if isinstance(given, dict) else action(*given)

    def _perform(self, action):
        scope = self.table.referee.scope
        scope.party_id = self.scope.party_id
        entry = perform(scope, action, chance=lambda sides: self.random.randint(1, sides)).entry
        connection.check_constraints()
        return entry

    def _look(self):
        scope = self.table.referee.scope
        for model in (Party, Character, Item, Effect, Claim, GameSession, Receipt):
            scope.rows(model)
        return scope

    def _check(self, action, entry, before, after):
        assert _gold_not_found(after) == self.gold
        origin = Entry.objects.get(id=entry.origin_id) if entry.origin_id else entry
        if " hired " in origin.text:  # A hireling brings gear.
            self.gear = _gear(after)
        assert _gear(after) == self.gear
        assert ledger.items_gained(before, after).get("Torch", 0) <= 0 or entry is not origin
        self._check_clocks(action, origin, before, after)
        _check_places(after)
        settled = [each.number for each in after.rows(GameSession) if each.is_settled]
        self.approved = [n for n in dict.fromkeys((*self.approved, *settled)) if n in settled]
        exp = _exp_from_scratch(after, self.approved)
        assert {each.id: each.exp for each in after.rows(Character)} == exp

    def _check_clocks(self, action, origin, before, after):
        if isinstance(action, MoveClock | Rest | PassDowntime):
            self.clocks_of[origin.id] = {before.party_id}
        elif isinstance(action, parties.MergeParties):
            self.clocks_of[origin.id] = {min(action.party_id, action.other_id)}
        was = {each.id: each.clock for each in before.rows(Party)}
        moved = {
            each.id for each in after.rows(Party) if each.clock != was.get(each.id, each.clock)
        }
        assert moved <= self.clocks_of.get(origin.id, set())


def _gold_not_found(scope):
    """All that is held, less the coins of the finds: nothing else here makes or spends any."""
    held = [p.purse for p in scope.rows(Party)] + [c.gold for c in scope.rows(Character)]
    assert min(held) >= 0
    return sum(held) - sum(claim.paid for claim in scope.rows(Claim))


def _gear(scope):
    """Torches burn away, and each valuable is some find's."""
    gear, finds = Counter(), {claim.item_id for claim in scope.rows(Claim) if claim.is_accepted}
    assert finds - {None} == {item.id for item in scope.rows(Item) if item.name == "Hoard"}
    for item in scope.rows(Item):
        gear[item.name] += item.count * (item.name not in ("Torch", "Hoard"))
    return +gear


def _check_places(scope):
    clock = {each.id: scope.get(Party, each.party_id).clock for each in scope.rows(Character)}
    assert all(each.ends_at > clock[each.character_id] for each in scope.rows(Effect))
    assert all(0 < i.burns_until - clock[i.owner_id] <= HOUR for i in scope.rows(Item) if i.lit)
    for party in (each for each in scope.rows(Party) if each.merged_into_id):
        assert (party.purse, party.open_session_number) == (0, None)
        assert not scope.rows(Character, party_id=party.id)
    still_open = {each.number for each in scope.rows(GameSession) if not each.is_settled}
    assert {each.open_session_number for each in scope.parties} - {None} == still_open


def _exp_from_scratch(scope, numbers):
    exp = {each.id: 0 for each in scope.rows(Character)}
    for number in numbers:
        [session] = scope.rows(GameSession, number=number)
        finds = [each for each in scope.rows(Claim, session_id=session.id) if each.is_accepted]
        percent = 100 + sum(each.count * (each.exp_bonus or 0) for each in finds)
        award = int(sum(each.value or 0 for each in finds) * percent / 100)
        for receipt in scope.rows(Receipt, session_id=session.id, present=True):
            if session.stage == "approved":
                had = exp[receipt.character_id]
                limit = [each for each in THRESHOLDS if each > had][1] - 1
                exp[receipt.character_id] = min(max(had + award + receipt.adjustment, 0), limit)
    return exp


def play_and_export(seed, steps):
    game = OpenTable(seed).play(steps)
    file = exported(game.scope)
    assert exported(imported(file)) == file
    return game


@pytest.mark.slow
def test_three_parties_keep_their_gold_gear_clocks_and_exp(stock):
    tally = sum((play_and_export(seed, 200).tally for seed in range(2)), Counter())
    assert [each for each in (*MOVES, Undo) if not tally[each]] == []


@pytest.mark.long
@pytest.mark.parametrize("seed", range(100, 108))
def test_three_parties_keep_them_over_longer_games(stock, seed):
    play_and_export(seed, 400)
