"""A campaign that plays itself from a seed, through the write path, checking every step."""

from collections import Counter
from contextlib import suppress
from random import Random

from django.apps import apps
from django.db import connection

from campaigns.log.actions import Undo
from campaigns.models import Campaign, CampaignRow
from campaigns.scope import CampaignScope, Forbidden
from campaigns.write import perform
from characters.magic.actions.spells import FinishStudy, LearnSpell, Pray, Study
from characters.models import Character, DailyUse, Effect, Item, KnownSpell, PreparedSpell
from maps.models import Seen
from play.models import Claim
from play.sessions.actions.sessions import OpenSession
from rules.engine.gear import Quality
from rules.engine.refusal import Refusal
from rules.models import Equipment, Monster, Spell
from tests.factories.characters import stock_item
from tests.factories.classes import classed
from tests.factories.fights import start
from tests.factories.hoards import into_the_barrow
from tests.fixtures.table import lay_table
from tests.properties import (
    character_moves,
    grid_moves,
    invariants,
    ledger,
    loot_moves,
    place_moves,
    play_moves,
)
from tests.properties.choices import Choices, NoChoice

MOVES = character_moves.MOVES | play_moves.MOVES | loot_moves.MOVES | grid_moves.MOVES
MOVES |= place_moves.MOVES
# Left at 1, the many small actions would crowd out these, and fights would end at once.
WEIGHTS = {
    "MoveItem": 8, "Attack": 6, "Cast": 10, "Defend": 3, "Reroll": 4, "Anticipate": 2, "Buy": 2,
    "GiveItem": 3, "TakeDamage": 2, "NextRound": 2, "StartFight": 4, "OpenSession": 4, "Light": 2,
    "ApproveSession": 3, "TakeLevel": 3, "MonstersAttack": 2, "EndFight": 0.3, "Retire": 0.3,
    "MakeRandomCharacter": 0.2, "EnterPaperCharacter": 0.2, "DropArtifice": 0.2, "StrikeSpell": 0.3,
    "AddMonsters": 3, "Hire": 0.3, "DiscardEncounter": 0.3, "NewMap": 0.3, "ShowMap": 0.5,
    "AddPlace": 0.3, "DeletePlace": 0.1,
}  # fmt: skip
EAGERNESS = 10
# A game that dwells on one family of actions, by module, has them meet each other far more often.
THEMES = {
    "gear": "characters.gear characters.town",
    "loot": "adventures.hoards characters.gear.actions.loadout characters.town play.sessions",
    "places": "adventures play.time.actions",
    "light": "characters.gear.actions.light characters.gear.actions.loadout play.time",
    "awards": "play.sessions",
    "levels": "characters.levels characters.sheet.actions.details play.sessions.actions.awards",
    "fights": "play.combat.actions.attacks play.combat.actions.foes play.rolls.rerolls",
    "grid": "play.grid maps play.combat.actions.attacks characters.gear.actions.loadout",
    "death": "characters.health characters.sheet.actions.status play.time play.rolls",
    "magic": "play.casting characters.magic play.time play.rolls.rerolls",
}
# What must happen first, for the actions that chance seldom reaches.
LEAD_UP = {
    **dict.fromkeys(("TakeLoot", "TakeCoins", "CountLoot"), ("EnterRoom", "RevealHoard")),
    **dict.fromkeys(("FightMonsters", "RollOnTable"), ("AddPlace",)),
    "GoOn": ("AddPlace", "EnterRoom", "Rest"),
    "CountItem": ("EnterRoom", "RevealHoard", "TakeLoot", "MoveItem"),
    "PutAway": ("AddHandout",),
    "PinRoom": ("NewMap",),
    "UnpinRoom": ("NewMap", "PinRoom"),
    "CarryFind": ("LeavePlace", "RevealHoard"),
    "ReturnGear": ("MarkDead", "PassOnGear", "BringBack"),
    "LetGearStay": ("MarkDead", "PassOnGear", "BringBack"),
    **dict.fromkeys(("PayWages", "PayPartyWages", "WriteOffWages"), ("Hire", "MoveClock", "Rest")),
    **dict.fromkeys(("Walk", "March", "NameCaller"), ("NewMap", "ShowMap")),
    **dict.fromkeys(("HideTokens", "CloseIn"), ("StartFight", "OpenGrid")),
    "RemoveTokens": ("NewMap", "ShowMap", "StartFight", "EndFight"),
    "OpenGrid": ("StartFight", "LeaveMap"),
    "BuryWithGear": ("MarkDead",),
    "Reload": ("Attack",),
    "Forgive": ("Attack",),
    "StopConcentrating": ("Cast",),
    "JoinFight": ("LeaveFight",),
    "ResumeSession": ("EndSession",),
    "Accept": ("EnterPaperCharacter",),
    "AcceptFind": ("LogKill",),
    "ApproveSession": ("EndSession",),
    "AmendSession": ("EndSession", "ApproveSession"),
    "AnswerCall": ("CallRoll",),
    "RollTheRest": ("CallRoll",),
    "Recover": ("TakeDamage", "Stabilize", "Rest"),
    "FinishLearning": ("LearnSpell",),
    **dict.fromkeys(("OrderEncounters", "RenameEncounter", "RemoveMonsters"), ("AddMonsters",)),
    "OrderPlaces": ("AddPlace",),
    "OrderHandouts": ("AddHandout",),
    "FinishArtifice": ("ProposeArtifice", "AgreeToArtifice", "MoveClock"),
    "DropArtifice": ("ProposeArtifice",),
    "LetLevelStand": ("SetValues",),
    "ReverseLevel": ("SetValues",),
}
MODELS = [model for model in apps.get_models() if issubclass(model, CampaignRow)]
# The log only grows, and an undone death starts its countdown afresh.
_NEVER_RESTORED = {Campaign: "{revision,versions}", Character: "{critical_since}"}
_EVERY_ROW = " UNION ALL ".join(
    f"SELECT '{model.__name__}', id,"
    f" (to_jsonb(t) - '{_NEVER_RESTORED.get(model, '{}')}'::text[])::text"
    f" FROM {model._meta.db_table} t WHERE {'id' if model is Campaign else 'campaign_id'} = %(id)s"
    for model in (Campaign, *MODELS)
    if model is not Seen  # Undo never unsees.
)


class Game:
    """`tally` counts the actions that have gone through. Those that never have are tried more."""

    def __init__(self, seed, tally=None, theme=None):
        self.random, self.table = Random(seed), lay_table()
        self.tally = Counter() if tally is None else tally
        self.entries, self.gains = [], {}
        modules = tuple(THEMES[theme].split()) if theme else ()
        self.favored = {move.__name__ for move in MOVES if move.__module__.startswith(modules)}
        assert all(any(move.__module__.startswith(each) for move in MOVES) for each in modules)
        self.refs = {
            "equipment": _refs(Equipment.objects),
            "monsters": _refs(Monster.objects),
            "arcane": _refs(Spell.objects.filter(spell_list="arcane")),
            "divine": _refs(Spell.objects.filter(spell_list="divine")),
        }
        self._gather_the_party()
        self.scope = self._look()

    def play(self, undoing=0.0):
        """Tries moves until one is allowed. `undoing` is the chance of undoing or redoing one."""
        while True:
            with suppress(NoChoice, Refusal):
                if self.entries and self.random.random() < undoing:
                    return self.undo(self.random.choice(self.entries[-self._reach() :]))
                return self._act(self._move())

    def undo(self, entry):
        before = self.scope
        undone = self._perform(Undo(entry.id), self.table.referee)
        gold, items = self.gains[entry.origin_id or entry.id]
        sign = -1 if undone.depth % 2 else 1
        assert ledger.gold_gained(before, self.scope) == sign * gold
        gained = _without_fuel(ledger.items_gained(before, self.scope))
        assert gained == {name: sign * count for name, count in items.items()}
        self.tally["undo" if undone.depth % 2 else "redo"] += 1
        return undone

    def unplayed(self):
        return [move.__name__ for move in MOVES if not self.tally[move]]

    def rows(self):
        with connection.cursor() as cursor:
            cursor.execute(_EVERY_ROW, {"id": self.table.campaign.id})
            return {(model, pk): row for model, pk, row in cursor.fetchall()}

    def _reach(self):
        return self.random.choice((3, 30, 300))

    def _move(self):
        sought = self.favored or self.unplayed()
        wanted = {*sought, *(step for name in sought for step in LEAD_UP.get(name, ()))}
        names = [move.__name__ for move in MOVES]
        # The last few that have not been played would otherwise be lost among all the rest.
        eagerness = max(EAGERNESS, len(MOVES) // max(len(wanted), 1))
        weights = [WEIGHTS.get(name, 1) * (eagerness if name in wanted else 1) for name in names]
        [action] = self.random.choices(list(MOVES), weights)
        given = MOVES[action](Choices(self.scope, self.random, self.refs))
        return action(**given) if isinstance(given, dict) else action(*given)

    def _act(self, action):
        before, table = self.scope, self.table
        try:
            entry = self._perform(action, self.random.choice((table.anna, table.ben)))
        except Forbidden:
            entry = self._perform(action, table.referee)
        ledger.check(action, before, self.scope)
        items = _without_fuel(ledger.items_gained(before, self.scope))
        self.gains[entry.id] = ledger.gold_gained(before, self.scope), items
        self.tally[type(action)] += 1
        return entry

    def _perform(self, action, person):
        self.latest = action  # For a debugger, when a check fails.
        entry = perform(
            CampaignScope(self.table.campaign, person.member), action, chance=self._roll
        ).entry
        # A test's transaction never commits, which is when foreign keys are checked.
        connection.check_constraints()
        self.entries += [entry] * entry.undoable
        self.scope = self._look()
        invariants.check(self.scope)
        return entry

    def _roll(self, sides):
        """With extra 1s, for wear and critical hits."""
        return 1 if self.random.random() < 0.1 else self.random.randint(1, sides)

    def _look(self):
        scope = self.table.referee.scope
        for model in (Character, Item, PreparedSpell, DailyUse, Claim, Effect):
            scope.rows(model)
        return scope

    def _gather_the_party(self):
        table, rich = self.table, {"gold": 5000, "kind": "human"}
        alignment = self.random.choice(("lawful", "neutral", "chaotic"))
        cleric = classed(table.anna, "cleric", 12, name="Odo", alignment=alignment, **rich)
        scholar = classed(table.ben, "scholar", 12, name="Isk", **rich)
        thief = classed(table.anna, "thief", self.random.choice((6, 12)), name="Wren", **rich)
        fighter = classed(table.ben, "fighter", self.random.choice((1, 6)), name="Hale", **rich)
        table.set(table.zoe, exp=10_000)  # Levels to take, which awards are slow to give.
        kits = {
            cleric: {"hands": ("Hatchet", "Shield"), "body": ("Holy Symbol",), "worn": ("Helmet",)},
            scholar: {"hands": ("Dagger",), "body": ("Torch", "Lantern", "Oil Flask")},
            thief: {
                "hands": ("Shortbow",),
                "body": ("Arrows", "Thieves' Tools"),
                "worn": ("Leather",),
            },
            fighter: {
                "hands": ("Pistol", "Hatchet"),
                "body": ("Rounds", "Rations", "Rope"),
                "worn": ("Backpack", "Plate Mail"),
            },
            table.brannoc: {"hands": ("Longsword", "Large Sack"), "stable": ("Donkey",)},
        }
        for owner, kit in kits.items():
            for place, names in kit.items():
                for name in names:
                    stock_item(owner, name, place, Quality.SOLID if owner is scholar else None)
        self._prepare_spells(cleric, scholar)
        table.referee.do(OpenSession())
        into_the_barrow(table)
        start(table, "site-ogre", 3)

    def _prepare_spells(self, cleric, scholar):
        do, arcane = self.table.referee.do, Spell.objects.filter(spell_list="arcane")
        for level in range(1, 8):
            spells = arcane.filter(level=level)
            offered = _refs(spells.filter(concentration=True)) or _refs(spells)
            do(LearnSpell(scholar.id, self.random.choice(offered), True))
        book = KnownSpell.objects.filter(character=scholar).order_by("id")
        do(Study(scholar.id, tuple((spell.id, False) for spell in book)))
        do(Pray(cleric.id))
        for caster in (cleric, scholar):
            do(FinishStudy(caster.id))


def _refs(rows):
    return sorted(f"site-{row.stock_key}" for row in rows.all())


def _without_fuel(items):
    """It burns whenever the clock moves on, in a redo too."""
    return {name: count for name, count in items.items() if name not in ledger.FUEL}
