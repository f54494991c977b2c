"""What can be tapped in a room's text: dice, rolls to call, monsters, treasure, tables, rooms."""

import re
from bisect import bisect_left, insort
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from rules.engine.amounts import AMOUNT, DICE, RANGE, read_amount
from rules.engine.checks import DIFFICULTIES
from rules.engine.classes import SKILLS
from rules.engine.monsters import save_against, singular
from rules.engine.prose import INERT, Emphasis, folded, lines_of, one_line, paragraphs, unmarked
from rules.engine.random_tables import RandomTable, find_tables
from rules.engine.refusal import Refusal
from rules.engine.stat_blocks import StatBlock, find_stat_blocks
from rules.engine.statistics import STATISTICS
from rules.engine.treasure import Piece, find_treasure
from rules.engine.trials import TRIALS


@dataclass(frozen=True, slots=True)
class Dice:
    dice: str


@dataclass(frozen=True, slots=True)
class Call:
    """A check or a save, by its key in `trials`."""

    trial: str
    base_odds: int | None = None
    damage: str = ""
    half_on_success: bool = False


@dataclass(frozen=True, slots=True)
class Monsters:
    """`count` is a number or dice, or empty where the text gives none."""

    name: str
    count: str = ""
    block: StatBlock | None = None
    known: bool = True


@dataclass(frozen=True, slots=True)
class Treasure:
    """The pieces of one sentence lie together, and share their `lot`."""

    piece: Piece
    lot: int


@dataclass(frozen=True, slots=True)
class TableNamed:
    name: str


@dataclass(frozen=True, slots=True)
class RoomNumbered:
    label: str


@dataclass(frozen=True, slots=True)
class Figures:
    """The numbers of a stat block, in which nothing is live."""


Meaning = Dice | Call | Monsters | Treasure | TableNamed | RoomNumbered | Figures | RandomTable


@dataclass(frozen=True, slots=True)
class Mark:
    start: int
    end: int
    phrase: str
    meaning: Meaning


@dataclass(frozen=True, slots=True)
class Names:
    """What a text can refer to. Monsters and tables are by their `name_key`."""

    monsters: Mapping[str, str] = field(default_factory=dict)
    tables: Mapping[str, str] = field(default_factory=dict)
    rooms: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class LiveText:
    """Offsets are into `text`, which has lost its Markdown emphasis marks."""

    text: str
    emphases: Sequence[Emphasis]
    marks: Sequence[Mark]

    def marks_of(self, kind: type) -> list[tuple[Mark, Any]]:
        return [(mark, mark.meaning) for mark in self.marks if isinstance(mark.meaning, kind)]


_WORD = re.compile(r"[^\W_]+(?:['’][a-z]+)?")
_LONGEST_NAME = 6
_SENTENCE_END = re.compile(r"(?<![. 0-9][pgesc]\.p)(?<!\bvs)[.!?][\"”’)]?\s+(?![a-z])|\n\s*[\n•*-]")
_DICE = re.compile(
    rf"(?<![\w+])(?:{DICE}(?!\w)|{RANGE}(?=\s+(?:points|damage|hp|hit|turns|rounds|days|hours)\b))",
    re.I,
)
_STATISTIC = "|".join(STATISTICS)
_SKILL = "|".join(skill.replace("_", r"[\s-]") for skill in SKILLS)
_ODDS = rf"{'|'.join(DIFFICULTIES)}|[1-9]?[05]%"
_CALL = re.compile(
    rf"\b(?:(?P<odds>{_ODDS})\s+)?(?:"
    rf"(?P<statistic>{_STATISTIC})\s+(?P<roll>check|sav(?:e|ing\s+throw))s?\b"
    rf"|(?P<skill>{_SKILL})\s+checks?\b"
    r"|sav(?:es?|ing\s+throws?)\s+(?:vs?\.?|versus|against)\s+"
    r"(?P<danger>(?:dragon|magic(?:al)?|turn\s+to)\s+(?:breath|wands?|spells?|stone)|[a-z]+)"
    rf"(?:\s+(?:ray|attacks?|weapons?))?)(?:\s+\((?P<odds_after>{_ODDS})\))?"
    rf"(?:,?\s+or\s+(?:(?:else|fall\s+for|takes?|suffers?|loses?)\s+)*(?P<damage>{DICE}|{RANGE}|[0-9]{{1,3}})"
    r"\s+(?:(?:hit\s+)?points\s+(?:of\s+)?)?(?:[a-z]+\s+)??(?:damage|dmg|hp)\b)?"
    r"(?P<half>,?\s+\(?(?:for\s+half|half\s+on\s+a\s+success)\)?(?<=[fs]))?",
    re.I,
)
_DAMAGE = re.compile(rf"(?<!\w)({DICE}|{RANGE})\s+(?:points\s+of\s+)?(?:[a-z]+\s+)??damage", re.I)
_LABEL = r"(?:[A-Z]{1,2}-?|[0-9]{1,2}[-.])?[0-9]{1,4}[a-z]?\b"
_ROOMS = re.compile(
    rf"(?:\b(?:rooms?|areas?|locations?|chambers?|caves?)\s+#?|#|→\s*)({_LABEL})"
    rf"((?:(?:,|,?\s+(?:and|or))\s+{_LABEL}(?=[.,;:)]|\s+(?:and|or)\b|$)){{0,10}})",
    re.I,
)
_COUNT_BEFORE = re.compile(
    rf"(?<![\w.,'’-])(?P<count>{AMOUNT}|an?)\s+(?:[x×]\s+)?(?P<between>(?:[a-z-]+\s+){{0,2}})$",
    re.I,
)
_COUNT_AFTER = re.compile(rf"\s*\(({AMOUNT})\)|\s+[x×]\s?([0-9]{{1,3}})\b", re.I)
_ARTICLE = re.compile(r"(?:\b(?:the|some)\s+(?:[a-z-]+\s+)?)$", re.I)
_NOT_CREATURES = frozenset(
    [
        "turn",
        "round",
        "hour",
        "minute",
        "day",
        "week",
        "year",
        "foot",
        "feet",
        "ft",
        "inch",
        "yard",
        "mile",
        "square",
        "point",
        "damage",
        "hp",
        "time",
        "coin",
        "piece",
        "gem",
        "potion",
        "scroll",
        "arrow",
        "bolt",
        "torch",
        "ration",
        "flask",
        "item",
        "room",
        "area",
        "level",
        "door",
        "step",
        "more",
        "other",
        "of",
        "in",
        "on",
        "to",
        "for",
        "from",
        "with",
        "and",
        "or",
        "at",
        "by",
        "the",
        "per",
        "each",
        "is",
        "are",
    ]
)
_DOING = (
    r"(?:guard|lurk|wait|sleep|attack|dwell|live|nest|prowl|patrol|haunt|lair|roost|feed|gnaw"
    r"|doze|ambush|play|argue|squat|crouch)(?:e?s)?\b"
)
_CAPITALS = r"[A-Z][a-z'’-]+(?:[ \n][A-Z][a-z'’-]+){0,2}"
_PLURAL = r"(?:[a-z-]+\s){0,2}?[a-z-]+(?:[^\Wsu]s|men)\b"
_STRANGERS = [
    re.compile(pattern)
    for pattern in (
        rf"(?<![\w.,-])(?P<count>(?i:{AMOUNT})) (?P<name>{_CAPITALS})(?<=s)\b",
        rf"(?<![\w.,-])(?P<count>(?i:{DICE}|{RANGE}))\s(?P<name>{_PLURAL})",
        rf"(?<![\w.,-])(?P<count>(?i:{AMOUNT}))\s(?P<name>{_PLURAL})(?=\s{_DOING})",
        r"\A(?P<count>[0-9]{1,2}) (?P<name>[A-Za-z-]+(?: [A-Za-z-]+){0,2})(?=[.,]| \(|$)",
        rf"(?:(?<=\b[Tt]he\s)|\b(?P<count>[Aa]n?|1)\s)(?P<name>{_CAPITALS})(?=\s{_DOING}|\s*$)"
        rf"(?(count)|(?=\s{_DOING}))",
    )
]
_ROLL_ON = re.compile(r"\b(?:on|from|see)\s+(?:the\s+)?$", re.I)
_TABLE_WORD = re.compile(r"\s+table\b", re.I)


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    return singular(word.casefold()).casefold()


def name_key(name: str) -> str:
    """The same for `Salt Goblin` and `salt goblins`, and for `Rat, Giant` and `giant rats`."""
    return " ".join(_stem(word) for word in _WORD.findall(" ".join(reversed(name.split(",", 1)))))


def table_key(name: str) -> str:
    return name_key(name).removesuffix(" table").removeprefix("the ")


def read_live(source: str, names: Names, corrections: Mapping[str, str]) -> LiveText:
    """A phrase that has been corrected stays plain. Of two that overlap, the surer one stands."""
    text, emphases = unmarked(source)
    found: list[Mark] = []
    finders: list[Callable[[], Iterable[tuple[int, int, Meaning]]]] = [
        lambda: _tables_in(text, corrections),
        lambda: _stat_blocks(text),
        lambda: _treasure(text),
        lambda: _calls(text),
        lambda: _rooms(text, names),
        lambda: _named(text, names),
        lambda: _strangers(text),
        lambda: ((m.start(), m.end(), Dice(d)) for m in _DICE.finditer(text) if (d := _dice(m[0]))),
    ]
    for finder in finders:
        for start, end, meaning in finder():
            phrase = one_line(text[start:end])
            after = bisect_left(found, end, key=lambda mark: mark.start)
            overlaps = after and found[after - 1].end > start
            if start < end and not overlaps:
                insort(found, Mark(start, end, phrase, meaning), key=lambda mark: mark.start)
    if corrections:
        found = [mark for mark in found if corrections.get(folded(mark.phrase)) != INERT]
    return LiveText(text, emphases, found)


def read_aloud(source: str) -> list[str]:
    """The passages that are set as quotations."""
    text = unmarked(source)[0]
    return [one_line(text[p.start : p.end]) for p in paragraphs(text) if p.style == "quote"]


Found = Iterator[tuple[int, int, Meaning]]


def _tables_in(text: str, corrections: Mapping[str, str]) -> Found:
    starts = [*(start for start, _ in lines_of(text)), len(text) + 1]
    for table in find_tables(text, corrections):
        yield starts[table.start], starts[table.end] - 1, table


def _stat_blocks(text: str) -> Found:
    for block in find_stat_blocks(text, len(text)):
        words = _WORD.findall(block.name)
        last = words and re.compile(rf"{re.escape(words[-1][:3])}[\w'’-]*", re.I)
        named = list(last.finditer(text, block.start, block.end))[:1] if last else []
        end = named[0].end() if named and not block.problems else block.start
        yield block.start, end, Monsters(block.name, block.count, block)
        yield (
            max(text.find("(", end, block.end) if block.inline else end, end),
            block.end,
            Figures(),
        )


def _treasure(text: str) -> Found:
    if pieces := find_treasure(text):
        ends = [match.end() for match in _SENTENCE_END.finditer(text)]
        for piece in pieces:
            yield piece.start, piece.end, Treasure(piece, bisect_left(ends, piece.start + 1))


def _dice(text: str | None) -> str:
    """Dice or a whole number as text, and nothing for what is neither."""
    amount = read_amount(text) if text else None
    return amount if isinstance(amount, str) else str(int(amount or 0) or "")


def read_call(line: str) -> Call:
    """One typed by itself. Words that would be passed over are refused, lest damage be lost."""
    line = line.strip(" .")
    text = line + " damage" * line[-1:].isdigit()
    if match := _CALL.fullmatch(text):
        for _, _, call in _calls(text):
            if isinstance(call, Call) and bool(call.damage) == bool(match["damage"]):
                return call
    raise Refusal("Write it like “Guile save or 2d6 damage”, or “Easy Brawn check”.")


def _calls(text: str) -> Found:
    for match in _CALL.finditer(text):
        if match["statistic"]:
            trial = f"{match['statistic']}_{'check' if match['roll'][0] in 'cC' else 'save'}"
        elif match["skill"]:
            trial = re.sub(r"[\s-]", "_", match["skill"])
        elif statistic := save_against(match["danger"]):
            trial = f"{statistic}_save"
        else:
            continue
        odds = match["odds"] or match["odds_after"] or ""
        base = DIFFICULTIES.get(odds.capitalize()) or (int(odds[:-1]) if "%" in odds else None)
        call = Call(trial.casefold(), base, _dice(match["damage"]), bool(match["half"]))
        if call.trial not in TRIALS:
            continue
        if call.half_on_success and not call.damage:
            earlier = _DAMAGE.findall(text, max(match.start() - 80, 0), match.start())
            call = replace(call, damage=_dice(earlier[-1] if earlier else None))
        yield match.start(), match.end(), call


def _rooms(text: str, names: Names) -> Found:
    for match in _ROOMS.finditer(text):
        others = re.compile(_LABEL, re.I).finditer(text, *match.span(2))
        spans = [(match.start(), match.end(1), match[1]), *((*m.span(), m[0]) for m in others)]
        for start, end, label in spans:
            if label.casefold() in names.rooms:
                yield start, end, RoomNumbered(label.casefold())


def _named(text: str, names: Names) -> Found:
    """The known monsters and tables, by the longest name that starts at each word."""
    words = list(_WORD.finditer(text))
    stems = [_stem(word[0]) for word in words]
    for index, first in enumerate(words):
        key, longest = "", None
        for last in range(index, min(index + _LONGEST_NAME, len(words))):
            if last > index and text[words[last - 1].end() : words[last].start()].strip("- \n"):
                break
            key = f"{key} {stems[last]}" if key else stems[last]
            if key in names.monsters or key in names.tables:
                longest = key, words[last].end()
        if longest:
            yield from _mention(text, first.start(), longest[1], longest[0], names)


def _mention(text: str, start: int, end: int, key: str, names: Names) -> Found:
    since = max(start - 60, 0)
    if key in names.tables:
        word = _TABLE_WORD.match(text, end)
        capital = text[start].isupper() and key not in names.monsters
        if word or capital or " " in key or _ROLL_ON.search(text, since, start):
            yield start, word.end() if word else end, TableNamed(names.tables[key])
    if key not in names.monsters:
        return
    name, before = names.monsters[key], _COUNT_BEFORE.search(text, since, start)
    if after := _COUNT_AFTER.match(text, end):
        yield start, after.end(), Monsters(name, _dice(after[1] or after[2]))
    elif before and _NOT_CREATURES.isdisjoint(map(_stem, before["between"].split())):
        yield before.start(), end, Monsters(name, _dice(before["count"]))
    if text[start].isupper() or text[end - 1] == "s" or _ARTICLE.search(text, since, start):
        yield start, end, Monsters(name)


def _strangers(text: str) -> Found:
    """What reads like monsters, though no stat block is known for them."""
    for pattern in _STRANGERS:
        for match in pattern.finditer(text):
            words = match["name"].split()
            if _NOT_CREATURES.isdisjoint(map(_stem, words)):
                name = singular(" ".join(word[0].upper() + word[1:] for word in words))
                yield *match.span(), Monsters(name[:80], _dice(match["count"]), known=False)
