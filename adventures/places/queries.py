"""Reading a place: its sections, what their words refer to, and what play has left in them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from adventures.models import Meeting, Place, Reveal, Section, Visit
from adventures.models.places import RESULT, Mention, title_of
from campaigns.cache.reads import note, unrecorded
from campaigns.cache.versions import keys_read
from campaigns.homebrew.queries import monsters_for
from campaigns.models import HomebrewMonster, Party
from campaigns.scope import CampaignScope
from play.models import Foe, FoeState
from rules.engine.keys import Kind
from rules.engine.live_text import (
    LiveText,
    Mark,
    Monsters,
    Names,
    Treasure,
    name_key,
    read_live,
    table_key,
)
from rules.engine.prose import folded, unmarked
from rules.engine.random_tables import RandomTable, find_tables
from rules.engine.refusal import Refusal
from rules.engine.stat_blocks import StatBlock, find_stat_blocks
from rules.models import Monster
from rules.models.rows import NAME_LIMIT

M = TypeVar("M", bound=Mention)
KEYED = tuple(Kind)


def visit_of(scope: CampaignScope, party: Party) -> Visit | None:
    return next(iter(scope.rows(Visit, party_id=party.id)), None)


def current_room(scope: CampaignScope, party: Party) -> Section | None:
    visit = visit_of(scope, party)
    return scope.find(Section, visit.room_id) if visit else None


def sections_of(scope: CampaignScope, place: Place) -> list[Section]:
    return sorted(scope.rows(Section, place_id=place.id, kind=KEYED), key=lambda s: s.position)


def text_of(sections: Sequence[Section]) -> str:
    return "".join(section.text for section in sections)


def tables_in(scope: CampaignScope, section: Section) -> list[RandomTable]:
    return find_tables(unmarked(section.body)[0], scope.get(Place, section.place_id).corrections)


class Listed(NamedTuple):
    """A section without its text."""

    id: int
    place_id: int
    position: int
    kind: str
    label: str
    name: str
    entered: bool
    tables: list[str]
    monsters: list[str]
    wandering: bool

    def __str__(self) -> str:
        return title_of(self.kind, self.label, self.name)


class Stats(NamedTuple):
    columns: Mapping[str, Any]
    # As printed: one for each, or one for all, or none.
    hp: tuple[int, ...] = ()


@dataclass
class Contents:
    """What a place's text can refer to. Its own names come before the campaign's."""

    scope: CampaignScope
    place: Place

    @cached_property
    def listed(self) -> list[Listed]:
        shared = [each.id for each in self.scope.rows(Place, has_rooms=False)]
        sections = Section.objects.filter(place_id__in=[self.place.id, *shared])
        rows = sections.exclude(kind=RESULT).order_by("position").values_list(*Listed._fields)
        return sorted(map(Listed._make, rows), key=lambda each: each.place_id != self.place.id)

    @cached_property
    def own(self) -> list[Listed]:
        return [each for each in self.listed if each.place_id == self.place.id]

    @cached_property
    def rooms(self) -> list[Listed]:
        return [each for each in self.own if each.kind == Kind.ROOM]

    @cached_property
    def names(self) -> Names:
        last_first = self.listed[::-1]
        monsters = [*self._bestiary(), *(name for each in last_first for name in each.monsters)]
        return Names(
            {name_key(name): name for name in monsters} | self.place.aliases,
            {table_key(name): name for each in last_first for name in each.tables},
            frozenset(room.label.casefold() for room in self.rooms),
        )

    def _bestiary(self) -> list[str]:
        own = HomebrewMonster.objects.filter(campaign_id=self.place.campaign_id, retired=False)
        # A change to the site's rows redraws every campaign, so a panel need not depend on them.
        with unrecorded():
            site = Monster.objects.filter(retired=False).values_list("name", flat=True)
            names = list(site.union(own.values_list("name", flat=True), all=True))
        note(keys_read(HomebrewMonster, {}))
        return names

    def live(self, section: Section) -> LiveText:
        return read_live(section.body, self.names, self.place.corrections)

    def room(self, label: str, near: Section) -> Listed | None:
        """Where each level starts again from 1, a number means the room on the same level."""
        level, last, found = 0, "", []
        here = None
        for room in self.rooms:
            level += room.label == "1" and last != ""
            here = level if room.position <= near.position or here is None else here
            found += [(level, room)] if room.label.casefold() == label.casefold() else []
            last = room.label
        return min(found, key=lambda each: abs(each[0] - (here or 0)))[1] if found else None

    def table(self, name: str) -> tuple[Section, RandomTable] | None:
        for listed in (each for each in self.listed if name in each.tables):
            section = self.scope.get(Section, listed.id)
            for table in (each for each in tables_in(self.scope, section) if each.name == name):
                return section, table
        return None

    def wandering_table(self, room: Section | None) -> tuple[Section, RandomTable] | None:
        """The last one above the room, or else the first."""
        tables = [each for each in self.own if each.wandering]
        above = [each for each in tables if room and each.position <= room.position]
        for listed in above[-1:] or tables[:1]:
            section = self.scope.get(Section, listed.id)
            for table in (each for each in tables_in(self.scope, section) if each.wandering):
                return section, table
        return None

    def stats(self, monsters: Monsters) -> Stats | None:
        if block := monsters.block or self._block(name_key(monsters.name)):
            return Stats(block.columns(), block.each_hp)
        row = self.in_bestiary(monsters.name)
        return Stats(row.column_values()) if row else None

    def _block(self, key: str) -> StatBlock | None:
        for listed in (each for each in self.listed if key in map(name_key, each.monsters)):
            text = unmarked(self.scope.get(Section, listed.id).body)[0]
            for block in find_stat_blocks(text, len(text)):
                if name_key(block.name) == key and not block.problems:
                    return block
        return None

    def in_bestiary(self, name: str) -> HomebrewMonster | None:
        with unrecorded():
            rows = monsters_for(self.scope, name)
        note(keys_read(HomebrewMonster, {}))
        return next((row for row in rows if name_key(row.name) == name_key(name)), None)


def contents_for(scope: CampaignScope, section: Section) -> Contents:
    return Contents(scope, scope.get(Place, section.place_id))


def reference(mark: Mark) -> str:
    """Names a mark in a form."""
    return f"{mark.start} {folded(mark.phrase)}"


def mark_at(live: LiveText, kind: type, wanted: str) -> Mark:
    for mark, _ in live.marks_of(kind):
        if reference(mark) == wanted:
            return mark
    raise Refusal("The text has changed since, so nothing was done. Tap it again.")


def mention_of(mark: Mark) -> dict[str, str]:
    named = mark.meaning.piece if isinstance(mark.meaning, Treasure) else mark.meaning
    subject = name_key(getattr(named, "name", ""))
    return {"phrase": folded(mark.phrase), "subject": subject[:NAME_LIMIT]}


def _paired(marks: Sequence[Mark], mentions: list[M]) -> dict[int, M]:
    """Each mark's record, by its start: that of the same phrase, or else of the same subject."""
    found: dict[int, M] = {}
    for field in ("phrase", "subject"):
        for mark in marks if mentions else ():
            wanted = mention_of(mark)[field]
            alike = [each for each in mentions if getattr(each, field) == wanted]
            if alike and mark.start not in found:
                found[mark.start] = alike[0]
                mentions.remove(alike[0])
    return found


def bands(live: LiveText) -> dict[int, Mark]:
    """For each mention of monsters, the one that counts them: "the goblins" are "6 goblins"."""
    mentions = live.marks_of(Monsters)
    first: dict[str, Mark] = {}
    for mark, monsters in sorted(mentions, key=lambda each: not (each[1].count or each[1].block)):
        first.setdefault(name_key(monsters.name), mark)
    return {m.start: m if them.count else first[name_key(them.name)] for m, them in mentions}


def meetings(scope: CampaignScope, section: Section, live: LiveText) -> dict[int, Meeting]:
    counted = [mark for start, mark in bands(live).items() if start == mark.start]
    return _paired(counted, scope.rows(Meeting, section_id=section.id))


def reveals(scope: CampaignScope, section: Section, live: LiveText) -> dict[int, Reveal]:
    marks = [mark for mark, _ in live.marks_of(Treasure)]
    return _paired(marks, scope.rows(Reveal, section_id=section.id))


def results_with_survivors(scope: CampaignScope, place: Place) -> list[Section]:
    """What came up on tables and lived through a fight, latest first, unless it is still up."""
    results = scope.rows(Section, place_id=place.id, kind=RESULT)
    met = scope.rows(Meeting, section_id=tuple(each.id for each in results)) if results else []
    foes = scope.rows(Foe, group_id=tuple(each.group_id for each in met)) if met else []
    living = {foe.group_id for foe in foes if foe.state != FoeState.DEAD}
    ids = {each.section_id for each in met if each.group_id in living}
    visit = visit_of(scope, scope.party)
    up = visit and visit.result_id
    return [each for each in results[::-1] if each.id in ids and each.id != up]


def survivors(scope: CampaignScope, meeting: Meeting) -> list[Foe]:
    """Those who fled too, since they may be met again."""
    return [foe for foe in scope.rows(Foe, group_id=meeting.group_id) if foe.state != FoeState.DEAD]
