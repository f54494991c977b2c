"""Adding, editing and entering places. The players are told of none of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import field
from importlib.resources import files
from typing import Any

from adventures.models import Meeting, Place, Reveal, Section, Visit
from adventures.places.editing import MOST_CORRECTIONS, checked_key, new_place, rewrite
from adventures.places.queries import Contents, contents_for, sections_of, text_of, visit_of
from campaigns.homebrew.actions import AddRow
from campaigns.homebrew.queries import MONSTERS
from campaigns.models import EntryKind, Party
from campaigns.names import checked_line, checked_name
from campaigns.notes import version
from campaigns.ordering import ChangeOrder, rearranged
from campaigns.write import Action, Offer, Outcome, RefusalWithOffer, Write
from play.time.actions import SetAwayFromTown
from rules.engine.keys import Key, Kind
from rules.engine.live_text import Monsters, name_key
from rules.engine.prose import INERT, clean, folded
from rules.engine.refusal import Refusal, blaming
from rules.engine.stat_blocks import read_stat_blocks
from rules.engine.wording import listed, plural, quoted
from rules.models.rows import STARTER

AFTER_ENTERING: list[Callable[[Write, Party, Section], None]] = []
_NOUNS = {Kind.ROOM: "room", Kind.TABLE: "table", Kind.MONSTER: "stat block"}


def tally(key: Key) -> str:
    """`3 rooms and 1 table`."""
    counts = {
        Kind.ROOM: len(key.of_kind(Kind.ROOM)),
        Kind.TABLE: sum(len(part.tables) for part in key.parts),
        Kind.MONSTER: sum(len(part.blocks) for part in key.parts),
    }
    return listed([plural(n, _NOUNS[kind]) for kind, n in counts.items() if n]) or "only notes"


def name_for(key: Key) -> str:
    tables = [] if key.of_kind(Kind.ROOM) else key.of_kind(Kind.TABLE)
    return key.title or (tables[0].name if tables else "A place with no name")


def create_place(
    write: Write, name: str, rooms: Sequence[tuple[str, str, str]], intro: str = ""
) -> tuple[Place, list[Section]]:
    """From each room's number, name and text. The rooms come back in the same order."""
    headings = [" ".join(f"## {label}. {title}".split()) for label, title, _ in rooms]
    bodies = [f"{head}\n\n{room[2]}\n\n" for head, room in zip(headings, rooms, strict=True)]
    corrections = {folded(heading): Kind.ROOM.value for heading in headings[:MOST_CORRECTIONS]}
    name = checked_name(name)
    key = checked_key("".join([f"# {name}\n\n{intro}\n\n", *bodies]), corrections)
    place = new_place(write, key, name, corrections=corrections)
    made = [each for each in sections_of(write, place) if each.text.partition("\n")[0] in headings]
    return place, made


class AddPlace(Action):
    """`monsters` are rows for the bestiary, each added unless it has one of that name."""

    kind = EntryKind.NOTES
    text: str
    name: str = ""
    source: str = ""
    corrections: Mapping[str, str] = field(default_factory=dict)
    aliases: Mapping[str, str] = field(default_factory=dict)
    monsters: Sequence[Mapping[str, Any]] = ()

    def run(self, write: Write) -> Outcome:
        key = checked_key(self.text, self.corrections)
        name = checked_name(self.name or name_for(key))
        fields = {"corrections": dict(self.corrections), "aliases": dict(self.aliases)}
        place = new_place(write, key, name, source=checked_line(self.source), **fields)
        contents = Contents(write, place)
        added = [
            AddRow(MONSTERS, columns).run(write).text
            for columns in self.monsters
            if not contents.in_bestiary(columns["name"])
        ]
        return Outcome(f"Added “{place}”, with {tally(key)}.", added, secret=True)


def starter() -> AddPlace:
    return AddPlace(files(__package__).joinpath("starter.md").read_text("utf-8"), source=STARTER)


class EditPlace(Action):
    """Replaces the whole text, or one section's. `seen` is the version that was edited."""

    kind = EntryKind.NOTES
    place_id: int
    text: str
    seen: str = ""
    section_id: int | None = None
    name: str = ""
    corrections: Mapping[str, str] | None = None
    forget: bool = False

    def run(self, write: Write) -> Outcome:
        place = write.get(Place, self.place_id)
        sections = sections_of(write, place)
        edited = [write.get(Section, self.section_id)] if self.section_id else sections
        if not edited or edited[0] not in sections:
            raise Refusal("That is not a part of this place's text.")
        if self.seen and self.seen != version(stored := text_of(edited)):
            raise RefusalWithOffer(
                "Someone else changed this text while you were editing it.",
                Offer("Save mine anyway", "overwrite", "on"),
                field="text",
                quote=stored if self.section_id else None,
            )
        start = sections.index(edited[0])
        above, below = text_of(sections[:start]), text_of(sections[start + len(edited) :])
        corrections = dict(place.corrections if self.corrections is None else self.corrections)
        if self.section_id and self.text.strip():
            checked_key(self.text, corrections)  # For a refusal that counts this box's lines.
        key = checked_key(f"{above}{clean(self.text).rstrip()}\n\n{below}", corrections)
        write.set(place, name=checked_name(self.name or place.name), corrections=corrections)
        rewrite(write, place, key, forget=self.forget)
        what = f"“{edited[0]}” of " if self.section_id else ""
        return Outcome(f"Edited {what}“{place}”, which has {tally(key)}.", secret=True)


class SetPhraseLive(Action):
    kind = EntryKind.NOTES
    place_id: int
    phrase: str
    live: bool

    def run(self, write: Write) -> Outcome:
        place, phrase = write.get(Place, self.place_id), folded(checked_name(self.phrase, "phrase"))
        others = {key: value for key, value in place.corrections.items() if key != phrase}
        write.set(place, corrections=_within_limit(others | ({} if self.live else {phrase: INERT})))
        now = "live again" if self.live else "plain text"
        return Outcome(f"{quoted(self.phrase)} is now {now} in “{place}”.", secret=True)


def _within_limit(corrections: dict[str, str]) -> dict[str, str]:
    if len(corrections) > MOST_CORRECTIONS:
        raise Refusal(f"A place keeps {MOST_CORRECTIONS} corrections. Reword the text instead.")
    return corrections


class NameMonster(Action):
    """Says what the text means by `name`: a stat block, which joins the text, or another name."""

    kind = EntryKind.NOTES
    place_id: int
    name: str
    text: str

    def run(self, write: Write) -> Outcome:
        place, name = write.get(Place, self.place_id), checked_name(self.name)
        if not self.text.strip():
            raise Refusal("Paste its stat block, or type the name of a known monster.", "text")
        meant = Contents(write, place).names.monsters.get(name_key(self.text[:200]))
        if meant is None:
            meant = self._add_block(write, place, name)
        elif not Contents(write, place).stats(Monsters(meant)):
            raise Refusal(f"{meant} is hidden in the bestiary. Paste a stat block instead.", "text")
        others = {key: value for key, value in place.aliases.items() if key != name_key(name)}
        alias = {} if name_key(meant) == name_key(name) else {name_key(name): meant}
        write.set(place, aliases=_within_limit(others | alias))
        return Outcome(f"In “{place}”, {quoted(name)} now has the numbers of {meant}.", secret=True)

    def _add_block(self, write: Write, place: Place, name: str) -> str:
        text = clean(self.text).strip()
        with blaming("text"):
            try:
                block = read_stat_blocks(text)[0]
            except Refusal:
                text = f"{name}\n{text}"  # The numbers alone will do.
                block = read_stat_blocks(text)[0]
        whole = f"{text_of(sections_of(write, place))}\n{text}"
        rewrite(write, place, checked_key(whole, place.corrections))
        return block.name


class OrderPlaces(ChangeOrder):
    def listed(self, write: Write) -> tuple[str, list[Place]]:
        return "places and tables", write.rows(Place)


class OrderSections(Action):
    """Moves a room, a table or some notes within the place's text. Its title stays on top."""

    kind = EntryKind.NOTES
    place_id: int
    moved_id: int
    after_id: int | None = None

    def run(self, write: Write) -> Outcome:
        place = write.get(Place, self.place_id)
        sections = sections_of(write, place)
        title = [each for each in sections[:1] if each.kind == Kind.NOTES]
        sections = title + rearranged(sections[len(title) :], self.moved_id, self.after_id)
        text = "".join(f"{each.text.rstrip()}\n\n" for each in sections)
        # A number that is out of sequence would no longer be taken for a room's.
        labels = {part.label for part in checked_key(text, place.corrections).parts}
        lost = [each for each in sections if each.kind == Kind.ROOM and each.label not in labels]
        rooms = {folded(each.text.partition("\n")[0]): Kind.ROOM.value for each in lost}
        key = checked_key(text, place.corrections | rooms)
        if [(p.kind, p.name) for p in key.parts] != [(s.kind, s.name) for s in sections]:
            raise Refusal(
                "There it would be read as a part of its neighbour. Choose another place, or "
                "edit the text to give each a heading that starts with ##.",
                "after_id",
            )
        write.set(place, corrections=place.corrections | rooms)
        rewrite(write, place, key)
        return Outcome(f"Moved “{write.get(Section, self.moved_id)}” in “{place}”.", secret=True)


class DeletePlace(Action):
    kind = EntryKind.NOTES
    place_id: int

    def run(self, write: Write) -> Outcome:
        place = write.get(Place, self.place_id)
        for model in (Meeting, Reveal, Visit):
            write.preload(model)
        write.remove(place)
        return Outcome(f"Deleted “{place}”.", secret=True)


def visit_for(write: Write, party: Party) -> Visit:
    return visit_of(write, party) or write.create(Visit(party_id=party.id))


def enter_room(write: Write, party: Party, room: Section) -> None:
    if room.kind != Kind.ROOM:
        raise Refusal(f"“{room}” is not a room.")
    visit = visit_for(write, party)
    if visit.place_id != room.place_id:
        write.add(visit, spent=-visit.spent)
    write.set(visit, place_id=room.place_id, room_id=room.id, result_id=None, left=0)
    write.set(room, entered=True)
    for hook in AFTER_ENTERING:
        hook(write, party, room)


class EnterRoom(Action):
    """With a `label`, the party goes to the room of that number in the same place."""

    kind = EntryKind.NOTES
    section_id: int
    label: str | None = None
    leave_town: bool = False

    def run(self, write: Write) -> Outcome:
        room = write.get(Section, self.section_id)
        if self.label is not None:
            if not (found := contents_for(write, room).room(self.label.strip(" ."), room)):
                raise Refusal(f"This place has no room {quoted(self.label[:20])}.", "label")
            room = write.get(Section, found.id)
        enter_room(write, write.party, room)
        text = f"The party entered “{room}”."
        if self.leave_town and not write.party.away_from_town:
            # Otherwise players could sell or stash their loot where they found it.
            text += " " + SetAwayFromTown(away=True).run(write).text
        return Outcome(text, secret=True)


class LeavePlace(Action):
    kind = EntryKind.NOTES

    def run(self, write: Write) -> Outcome:
        visit = visit_of(write, write.party)
        if not visit or not (place := write.find(Place, visit.place_id)):
            raise Refusal("The party is in no place, so nothing was changed.")
        write.set(visit, place_id=None, room_id=None, result_id=None, left=0)
        return Outcome(f"The party left “{place}”.", secret=True)


class RestockRoom(Action):
    """Forgets what has happened in a section, so that it is as its text says."""

    kind = EntryKind.NOTES
    section_id: int

    def run(self, write: Write) -> Outcome:
        section = write.get(Section, self.section_id)
        for model in (Meeting, Reveal):
            for mention in write.rows(model, section_id=section.id):
                write.remove(mention)
        write.set(section, entered=bool(write.rows(Visit, room_id=section.id)))
        return Outcome(f"Restocked “{section}”: it is as its text says.", secret=True)
