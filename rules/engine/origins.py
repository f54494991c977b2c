"""Where a character comes from: Kind, History, alignment and languages."""

from dataclasses import dataclass

from rules.engine.gear import Labelled, Quality
from rules.engine.statistics import Statistic

URBANE = ("Common", "Dwarvish", "Elvish", "Gnomic", "Halfling", "Orcish")
OUTCAST = ("Gnoll", "Goblish", "Koboldic", "Ogre", "Reptilian")
ANCIENT = ("Dragon", "Harpy", "Gargoyle", "Minotaur", "Medusa", "Pixie")
LANGUAGES = {"Urbane": URBANE, "Outcast": OUTCAST, "Ancient": ANCIENT}


class Kind(Labelled):
    HUMAN = "human"
    HALFLING = "halfling"
    DWARF = "dwarf"
    ELF = "elf"


class History(Labelled):
    PRESTIGIOUS = "prestigious"
    AFFLUENT = "affluent"
    RURAL = "rural"
    DESTITUTE = "destitute"


class Alignment(Labelled):
    LAWFUL = "lawful"
    NEUTRAL = "neutral"
    CHAOTIC = "chaotic"


@dataclass(frozen=True, slots=True, kw_only=True)
class KindRules:
    name: str
    description: str
    rolls: range
    hp: int
    hit_die: int
    unarmed: int
    speed: int = 30
    body_size: int = 12
    raises: Statistic | None = None
    languages: tuple[str, ...]
    language_groups: tuple[str, ...]
    picks_per_clout: int = 0
    fixed_picks: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class HistoryRules:
    name: str
    description: str
    rolls: range
    quality: Quality
    armor_allowed: bool = False
    mount: str = ""
    gold_dice: tuple[int, ...]
    gold_base: int


KINDS: dict[str, KindRules] = {
    Kind.HUMAN: KindRules(
        name="Human",
        description="Found everywhere, and luckier than they deserve.",
        rolls=range(1, 10),
        hp=3,
        hit_die=6,
        unarmed=1,
        raises=Statistic.FATE,
        languages=("Common",),
        language_groups=("Urbane", "Outcast"),
        picks_per_clout=1,
    ),
    Kind.HALFLING: KindRules(
        name="Halfling",
        description="Small, furry-footed folk who miss very little.",
        rolls=range(10, 15),
        hp=2,
        hit_die=4,
        unarmed=0,
        body_size=8,
        raises=Statistic.GUILE,
        languages=("Common", "Halfling"),
        language_groups=("Urbane",),
        picks_per_clout=1,
    ),
    Kind.DWARF: KindRules(
        name="Dwarf",
        description="Stout and slow, at home in the dark, with an eye for a thing's worth.",
        rolls=range(15, 19),
        hp=4,
        hit_die=8,
        unarmed=2,
        speed=20,
        body_size=8,
        languages=("Common", "Dwarvish"),
        language_groups=("Outcast",),
        picks_per_clout=2,
    ),
    Kind.ELF: KindRules(
        name="Elf",
        description="Graceful and slow to age, with old tongues and a knack for hidden doors.",
        rolls=range(19, 21),
        hp=3,
        hit_die=6,
        unarmed=1,
        languages=("Common", "Elvish", "Gnomic"),
        language_groups=("Outcast", "Ancient"),
        fixed_picks=2,
    ),
}

HISTORIES: dict[str, HistoryRules] = {
    History.PRESTIGIOUS: HistoryRules(
        name="Prestigious",
        description="Your family's name opens doors, and its money has always paid your way.",
        rolls=range(1, 3),
        quality=Quality.WORTHY,
        armor_allowed=True,
        mount="Horse",
        gold_dice=(6, 6, 6, 6),
        gold_base=10,
    ),
    History.AFFLUENT: HistoryRules(
        name="Affluent",
        description="You grew up in comfort, among traders or in a thriving town.",
        rolls=range(3, 9),
        quality=Quality.SOLID,
        armor_allowed=True,
        mount="Donkey",
        gold_dice=(6, 6, 6),
        gold_base=9,
    ),
    History.RURAL: HistoryRules(
        name="Rural",
        description="There was never much at home, and you worked hard for the road out.",
        rolls=range(9, 18),
        quality=Quality.DECENT,
        gold_dice=(6, 6),
        gold_base=5,
    ),
    History.DESTITUTE: HistoryRules(
        name="Destitute",
        description="Life has given you little but scars. Few like you get this far.",
        rolls=range(18, 21),
        quality=Quality.POOR,
        gold_dice=(6, 6),
        gold_base=0,
    ),
}

ALIGNMENTS: dict[str, str] = {
    Alignment.LAWFUL: "Wrongs must be answered for, and you are the one who steps in.",
    Alignment.NEUTRAL: "You take no needless risk, and mean to be alive at the end.",
    Alignment.CHAOTIC: "The world could use a shaking, and the bold should have the spoils.",
}
