"""The sample's accounts and characters, who act without a browser."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import count
from random import Random
from secrets import token_urlsafe

from django.contrib.auth.hashers import make_password
from django.utils.text import slugify

from accounts.models import User
from accounts.names import folded
from accounts.tokens import issue_token
from campaigns.members.actions import join
from campaigns.models import Entry, Invite
from campaigns.notes import Draft, version
from campaigns.scope import CampaignScope, scope_for
from campaigns.settings.actions import start_campaign
from campaigns.write import Action, perform
from characters.creation.actions import Accept, ChooseKind, FinishCharacter, RollStep
from characters.levels.actions import TakeLevel
from characters.levels.queries import waiting_levels
from characters.models import Character, Item
from characters.sheet.actions.details import SaveNotes
from characters.town.actions import Buy
from rules.engine.classes import SKILLS
from rules.engine.creation import Step
from rules.engine.gear import Quality

# Four dice that give each score, once the lowest is dropped.
_DICE = {n: f"{n // 3} 1 {(n + 1) // 3} {(n + 2) // 3}" for n in range(3, 19)}


class Table:
    """A new campaign. Dice that are not typed come from `random`, so that a seed repeats them."""

    def __init__(self, name: str, referee: User, players: Sequence[User], random: Random) -> None:
        self.random = random
        self.referee = start_campaign(referee, name)
        [invite] = self.referee.rows(Invite)
        self.players = [join(player, invite) for player in players]

    @property
    def campaign_id(self) -> int:
        return self.referee.campaign.id

    def look(self) -> CampaignScope:
        """The campaign as it now stands, as the Referee sees it."""
        return scope_for(self.referee.member.user_id, self.campaign_id)

    def do(self, scope: CampaignScope, action: Action, **typed: object) -> Entry:
        dice = {name: str(faces) for name, faces in typed.items()}
        return perform(scope, action, typed=dice, chance=partial(self.random.randint, 1)).entry

    def rule(self, action: Action, **typed: object) -> Entry:
        """The Referee acts."""
        return self.do(self.referee, action, **typed)

    def play(self, character: Character, action: Action, **typed: object) -> Entry:
        """A character's player acts."""
        scope = next(each for each in self.players if each.member.id == character.player_id)
        return self.do(scope, action, **typed)

    def item(self, owner: Character, name: str) -> Item:
        return self.look().rows(Item, owner_id=owner.id, name=name)[0]


@dataclass(frozen=True)
class Login:
    user: User
    password: str
    token: str


def make_logins(wanted: Sequence[str]) -> list[Login]:
    """If any name is taken, all are numbered alike: `Rhea2`, `Anna2`…"""
    names = _free_names(wanted)
    passwords = [token_urlsafe(12) for _ in names]
    # Hashing is most of the command's work, and it lets other threads run.
    with ThreadPoolExecutor() as pool:
        hashes = list(pool.map(make_password, passwords))
    users = [User(username=name, password=h) for name, h in zip(names, hashes, strict=True)]
    User.objects.bulk_create(users)
    tokens = [issue_token(user, "Sample campaign", may_act=True) for user in users]
    return list(map(Login, users, passwords, tokens))


def _free_names(names: Sequence[str]) -> list[str]:
    sets = ([f"{name}{n}" if n > 1 else name for name in names] for n in count(1))
    return next(s for s in sets if not User.objects.filter(folded_name__in=map(folded, s)).exists())


@dataclass(frozen=True, kw_only=True)
class Part:
    player: str
    name: str
    kind: str
    character_class: str
    alignment: str
    scores: tuple[int, int, int, int]  # Brawn, Guile, Clout and Fate, as rolled
    history_die: int
    languages: tuple[str, ...] = ()
    first_item: str
    # Bought with the first session's gold. A quality may come first: "Solid Longsword".
    shopping: str
    notes: str


CAST = (
    Part(
        player="Anna", name="Hilde Stonebrook", kind="dwarf", character_class="fighter",
        alignment="lawful", scores=(16, 11, 10, 9), history_die=5, first_item="Battle Axe",
        shopping="Solid Chainmail, Helmet, Shield, Backpack, Hatchet, Iron Rations, Torch, Rope",
        notes="Her brother went down the salt mine two winters ago. She carries his hatchet.",
    ),
    Part(
        player="Ben", name="Brother Aldous", kind="human", character_class="cleric",
        alignment="lawful", scores=(13, 9, 12, 12), history_die=12, languages=("Goblish",),
        first_item="Mace",
        shopping="Breastplate, Shield, Backpack, Holy Symbol, Holy Water, Rations, Lantern, "
        "Oil Flask, Tinderbox",
        notes="Sworn to the Lamplighter. Has promised to ring the drowned bell once more.",
    ),
    Part(
        player="Chloé", name="Ysolde Fernwhisper", kind="elf", character_class="scholar",
        alignment="neutral", scores=(8, 13, 17, 11), history_die=2,
        languages=("Goblish", "Dragon"), first_item="Dagger",
        shopping="Leather, Backpack, Sling, Rations, Torch, Tinderbox, Waterskin, Garlic",
        notes="**To translate:** the ring of runes round the well.\n\nOwes Pip 3 GP.",
    ),
    Part(
        player="Dev", name="Pip Underbough", kind="halfling", character_class="thief",
        alignment="chaotic", scores=(9, 16, 10, 14), history_die=19, first_item="Dagger",
        shopping="Solid Leather, Backpack, Shortbow, Arrows, Thieves' Tools, Grappling Hook, "
        "Large Sack, Iron Spikes, Rations",
        notes="Knows a fence in Saltmarket who asks no questions and pays like it.",
    ),
    Part(
        player="Emeka", name="Corwin Ashgrove", kind="human", character_class="fighter",
        alignment="neutral", scores=(17, 12, 9, 10), history_die=10, first_item="Longsword",
        shopping="Plate Mail, Shield, Helmet, Backpack, Solid Dagger, Rations, Torch, Waterskin, "
        "Rope",
        notes="Once a toll guard. Counts everything, twice.",
    ),
    Part(
        player="Freya", name="Marisol Quill", kind="human", character_class="scholar",
        alignment="chaotic", scores=(10, 14, 15, 13), history_die=7,
        languages=("Koboldic", "Elvish"), first_item="Hatchet",
        shopping="Leather, Backpack, Pistol, Rounds, Lantern, Oil Flask, Oil Flask, Tinderbox, "
        "Iron Rations",
        notes="Expelled from the College of Tides for an experiment that *nearly* worked.",
    ),
)  # fmt: skip


def roll_up(table: Table, player: CampaignScope, part: Part) -> Character:
    dice = zip(("brawn", "guile", "clout", "fate"), map(_DICE.get, part.scores), strict=True)
    table.do(player, RollStep(Step.STATISTICS), **dict(dice))
    table.do(player, ChooseKind(part.kind))
    table.do(player, RollStep(Step.HISTORY), history=part.history_die)
    table.do(player, RollStep(Step.GOLD))
    finish = FinishCharacter(part.name, part.alignment, ref_of(part.first_item), part.languages)
    [character_id] = table.do(player, finish).created(Character)
    table.rule(Accept(character_id))
    table.do(player, SaveNotes(character_id, Draft(part.notes, version(""))))
    return table.look().get(Character, character_id)


def go_shopping(table: Table, character: Character, part: Part) -> None:
    for wanted in part.shopping.split(", "):
        name = wanted.removeprefix("Solid ")
        quality = None if name == wanted else Quality.SOLID
        table.play(character, Buy(character.id, ref_of(name), quality))


def take_levels(table: Table, parts: Iterable[tuple[Character, Part]]) -> None:
    standing = {each.id: each for each in table.look().rows(Character)}
    for character, part in parts:
        now = standing[character.id]
        for level in range(now.level + 1, now.level + 1 + waiting_levels(now)):
            chosen = part.character_class if level == 1 else ""
            skill = SKILLS[level % len(SKILLS)] if part.character_class == "thief" else ""
            table.play(character, TakeLevel(character.id, level, chosen, skill))


def ref_of(stock_name: str) -> str:
    return f"site-{slugify(stock_name)}"
