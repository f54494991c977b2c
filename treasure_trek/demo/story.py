"""What has happened in the sample campaign so far."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import cycle
from random import Random

from django.db import transaction

from accounts.models import SiteSettings
from adventures.models import Section
from adventures.places.actions import starter
from adventures.tables.actions import SetWanderingChecks
from campaigns.homebrew.stat_blocks import PasteMonsters
from campaigns.notes import Draft, version
from characters.gear.actions.items import RollWear
from characters.gear.actions.light import Light
from characters.health.actions import AddEffect, ChangeGold, TakeDamage
from characters.hirelings.actions import Hire
from characters.magic.actions.spells import LearnSpell, Pray, Study
from characters.models import Character, KnownSpell
from characters.sheet.actions.status import SetPaperPlayer
from characters.town.actions import Repair
from play.combat.actions.encounters import AddMonsters, RenameEncounter
from play.grid.actions import Walk
from play.models import Encounter
from play.parties.actions import SetOut
from play.sessions.actions import sessions as session_actions
from play.sessions.actions.awards import ApproveSession
from play.sessions.actions.finds import AcceptAll, LogKill, LogTreasure
from play.time.actions import MoveClock
from rules.engine.keys import Kind
from rules.spans import HOUR
from treasure_trek.demo.cast import (
    CAST,
    Login,
    Part,
    Table,
    go_shopping,
    make_logins,
    ref_of,
    roll_up,
    take_levels,
)
from treasure_trek.demo.cellar import explore
from treasure_trek.demo.loot import rob_the_hut, show_handouts

NAME = "The Drowned Bell"


@dataclass(frozen=True)
class Evening:
    title: str
    coins: int
    valuables: Mapping[str, int]
    kills: Mapping[str, int]
    referee_says: str
    player_says: str
    absent: int | None = None  # a place in the cast


EVENINGS = (
    Evening(
        "Rats in the salt cellar", 1_140, {"Silver salt dish": 60}, {"Giant Rat": 7},
        "The innkeeper's rats had come up through a **sealed stair**. Under it lay a smuggler's "
        "pay chest, and a map of the old mine.",
        "We agreed to split everything evenly. Pip agreed loudest.",
    ),
    Evening(
        "The toll bridge", 420, {"Bandit chief's spyglass": 150}, {"Bandit": 4, "Wolf": 1},
        "Corwin knew the bridge, and the way under it. The chief escaped downriver.",
        "The chief called somebody *the Sexton*. Ask about that in Saltmarket.",
    ),
    Evening(
        "Down the old mine", 900, {"Uncut garnets": 320}, {"Kobold": 9, "Giant Spider": 1},
        "Three galleries mapped:\n\n- the kobolds' larder\n- a shaft full of webs\n"
        "- a door that is wet on the wrong side",
        "Hilde found her brother's mark on a pit prop, pointing down.",
        absent=5,
    ),
    Evening(
        "The chapel under the lake", 1_500, {"Jewelled censer": 650}, {"Skeleton": 6, "Ghoul": 1},
        "Behind the wet door stands a whole chapel, with the lake for a ceiling. "
        "Its bell is gone, and the rope is still swinging.",
        "Never again let Marisol test whether something is load-bearing.",
    ),
)  # fmt: skip


def play_story(
    table: Table, cast: Sequence[Part] = CAST, evenings: Iterable[Evening] = EVENINGS
) -> list[Character]:
    """Returns the characters in the order of the cast, which is dealt round the players."""
    party = [roll_up(table, *each) for each in zip(cycle(table.players), cast)]
    parts = list(zip(party, cast, strict=True))
    for number, evening in enumerate(evenings, 1):
        take_levels(table, parts)
        _play_evening(table, party, number, evening)
        if number == 1:
            for character, part in parts:
                go_shopping(table, character, part)
    # The last of the cast has yet to take the latest level.
    take_levels(table, [(who, part) for who, part in parts if part != CAST[-1]])
    _ready_spells(table, party)
    _begin_tonight(table, party)
    return party


def _play_evening(table: Table, party: Sequence[Character], number: int, evening: Evening) -> None:
    scribe = table.players[number % len(table.players)]
    table.rule(session_actions.OpenSession(evening.title))
    if evening.absent is not None:
        table.rule(session_actions.SetAttendance(party[evening.absent].id, False))
    for name, killed in evening.kills.items():
        table.do(scribe, LogKill(name, killed))
    table.do(scribe, LogTreasure(Decimal(evening.coins)))
    table.rule(AcceptAll())
    for name, value in evening.valuables.items():
        table.rule(LogTreasure(Decimal(value), name, coins=False))
    for action in (session_actions.ShareEvenly(), session_actions.EndSession(), ApproveSession()):
        table.rule(action)
    for scope, text in ((table.referee, evening.referee_says), (scribe, evening.player_says)):
        table.do(scope, session_actions.WriteSessionNote(number, Draft(text, version(""))))


def _ready_spells(table: Table, party: Sequence[Character]) -> None:
    _, aldous, ysolde, _, _, marisol, *_ = party
    table.play(aldous, Pray(aldous.id))
    for scholar, names in ((ysolde, ("Cinder Dart", "Heavy Eyelids")), (marisol, ("Wisp Lamp",))):
        learnt = [table.rule(LearnSpell(scholar.id, ref_of(name), at_once=True)) for name in names]
        choices = tuple((entry.created(KnownSpell)[0], False) for entry in learnt)
        table.play(scholar, Study(scholar.id, choices))
    table.rule(MoveClock(HOUR))


def _begin_tonight(table: Table, party: Sequence[Character]) -> None:
    hilde, aldous, ysolde, pip, corwin, *_ = party
    sword = table.item(corwin, "Longsword")
    table.play(corwin, RollWear(corwin.id, sword.id), wear=1)
    table.play(corwin, Repair(corwin.id, sword.id))
    table.play(aldous, ChangeGold(aldous.id, Decimal("-12.5"), "candles for the chapel"))
    table.rule(session_actions.OpenSession("The Sexton's tower"))
    rob_the_hut(table, party)
    show_handouts(table)
    table.rule(LogKill("Goblin", 3))
    table.rule(LogTreasure(Decimal(260), "Goblins' takings"))
    table.rule(LogTreasure(Decimal(400), "Bell clapper of black glass", False, value_hidden=True))
    table.play(hilde, RollWear(hilde.id, table.item(hilde, "Battle Axe").id), wear=1)
    table.rule(TakeDamage(hilde.id, 5, physical=False))
    table.rule(TakeDamage(pip.id, 2, physical=False))
    table.rule(AddEffect(ysolde.id, "Soaked to the skin", "evasion", -5, HOUR))
    table.play(pip, LogTreasure(Decimal(35), "Loose change"))
    [belfry] = table.rule(AddMonsters(ref_of("Skeleton"), 4)).created(Encounter)
    table.rule(AddMonsters(ref_of("Ghoul"), 1, encounter_id=belfry))
    table.rule(RenameEncounter(belfry, "In the belfry"))
    table.rule(
        PasteMonsters(
            "Belfry Moth: AC 7, HD 1+1*, Att 2 x wing (1d2), dust (1 + stun for 1 round), "
            "MV 150' (50'), ML 6, NA 1d4"
        )
    )


def _go_down_the_cellar(table: Table, bearer: Character) -> None:
    made = table.rule(starter()).created(Section)
    rooms = Section.objects.filter(id__in=made, kind=Kind.ROOM).order_by("position")
    table.play(bearer, Light(bearer.id, table.item(bearer, "Torch").id))
    explore(table, list(rooms))
    # So that a newcomer's first "1 hour" is a whole one.
    table.rule(SetWanderingChecks(False))


def _send_scouts(table: Table, scout: Character, bearer: Character) -> None:
    """A second party, on the same map, which has gone on ahead with a light of its own."""
    table.play(bearer, Light(bearer.id, table.item(bearer, "Lantern").id))
    table.rule(SetOut((scout.id, bearer.id), "The Scouts"))
    for who, square in ((scout, (21, 7)), (bearer, (20, 7))):
        table.rule(Walk(who.id, square))


@dataclass(frozen=True)
class Sample:
    campaign_id: int
    admin: Login | None
    referee: Login
    players: list[tuple[Login, Character]]


@transaction.atomic
def add_sample(*, for_scripts: bool = False) -> Sample:
    """Scripts get an admin too, and one party, so that no call of theirs has to name it."""
    # Two of these at once would choose the same names.
    SiteSettings.objects.select_for_update().get(pk=SiteSettings.current().pk)
    names = ["Rhea", *(part.player for part in CAST)]
    referee, *players = make_logins([*names, "Keeper"] if for_scripts else names)
    if admin := players.pop() if for_scripts else None:
        admin.user.is_staff = admin.user.is_superuser = True
        admin.user.save()
    table = Table(NAME, referee.user, [player.user for player in players], Random(1))
    party = play_story(table)
    table.play(party[2], Hire(party[2].id, "torchbearer", seed=1))
    table.rule(SetPaperPlayer(party[4].id, CAST[4].player))
    _go_down_the_cellar(table, party[2])
    if not for_scripts:
        _send_scouts(table, party[3], party[5])
    return Sample(table.campaign_id, admin, referee, list(zip(players, party, strict=True)))
