"""A section's text with its live phrases, and the party's room on the Referee's screen."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from adventures.models import Meeting, Place, Section
from adventures.places import queries
from adventures.places.monsters import is_fighting, usual_count
from campaigns.ordering import in_order
from campaigns.panels import Context, panel
from campaigns.scope import CampaignScope
from play.combat.panels import reaction_button, reaction_form
from play.combat.queries import running_fight
from play.models import Foe, MonsterGroup
from play.sessions.queries import present
from rules.engine.live_text import Call, LiveText, Mark, Monsters, RoomNumbered
from rules.engine.prose import Paragraph, one_line, paragraphs
from rules.engine.random_tables import TURN, RandomTable
from rules.engine.trials import CHECKS, SAVES, SKILL_CHECKS, TRIALS
from rules.spans import format_span

NEARBY = 8
MOST_PLACES_SHOWN = 4


class Run(NamedTuple):
    """Words of one look. `kind` is the name of their mark's meaning, if they have one."""

    text: str
    kind: str = ""
    mark: Mark | None = None


def blocks_of(live: LiveText) -> Iterator[tuple[str, Any]]:
    """Each paragraph's style and its runs, or "table" and the table."""
    tables = live.marks_of(RandomTable)
    for paragraph in paragraphs(live.text):
        while tables and tables[0][0].end < paragraph.start:
            tables.pop(0)
        if not tables or paragraph.start < tables[0][0].start:
            end = min(paragraph.end, tables[0][0].start) if tables else paragraph.end
            yield paragraph.style, list(_runs(live, Paragraph("", paragraph.start, end)))
        if tables and paragraph.end > tables[0][0].start and tables[0][1]:
            yield "table", tables[0][1]
            tables[0] = (tables[0][0], None)


def _runs(live: LiveText, part: Paragraph) -> Iterator[Run]:
    marks = [each for each in live.marks if each.start < part.end and each.end > part.start]
    stressed = [each for each in live.emphases if each.start < part.end and each.end > part.start]
    edges = {edge for each in marks for edge in (each.start, each.end)}
    edges |= {edge for each in stressed for edge in (each.start, each.end)}
    cuts = [e for e in edges if not any(mark.start < e < mark.end for mark in marks)]
    inside = sorted({part.start, part.end, *(cut for cut in cuts if part.start < cut < part.end)})
    for start, end in pairwise(inside):
        text = one_line(live.text[start:end])
        if mark := next((each for each in marks if each.start <= start < each.end), None):
            yield Run(text, type(mark.meaning).__name__, mark)
        else:
            looks = ["strong" if e.strong else "em" for e in stressed if e.start <= start < e.end]
            yield Run(text, "".join(looks))


@panel("adventures/places/text.html")
def live_text(
    scope: CampaignScope, section: Section, contents: queries.Contents, playing: bool
) -> Context:
    """While `playing`, a room's number takes the party there. Otherwise it is a link."""
    live = contents.live(section)
    bands, met = queries.bands(live), queries.meetings(scope, section, live)
    counted = [(m, them) for m, them in live.marks_of(Monsters) if bands[m.start] is m]
    calls = live.marks_of(Call)
    rooms = {each.label for _, each in live.marks_of(RoomNumbered)}
    return {
        "section": section,
        "playing": playing,
        "blocks": list(blocks_of(live)),
        "reference": queries.reference,
        "bands": bands,
        "monsters": [_band(scope, contents, m, them, met.get(m.start)) for m, them in counted],
        "fight": bool(counted) and running_fight(scope) is not None,
        "calls": calls,
        "trials": TRIALS,
        "choices": [(each.key, each.label) for each in (*SAVES, *CHECKS, *SKILL_CHECKS)],
        "present": present(scope) if calls else [],
        "revealed": queries.reveals(scope, section, live),
        "rooms": {label: contents.room(label, section) for label in rooms},
        "met": [_met(scope, each) for each in scope.rows(Meeting, section_id=section.id)],
    }


def _band(
    scope: CampaignScope,
    contents: queries.Contents,
    mark: Mark,
    monsters: Monsters,
    meeting: Meeting | None,
) -> Context:
    stats = None if meeting else contents.stats(monsters)
    group = scope.get(MonsterGroup, meeting.group_id) if meeting else None
    group = group or (stats and MonsterGroup(**stats.columns))
    return {
        "mark": mark,
        "name": monsters.name,
        "count": usual_count(mark, monsters),
        "group": group,
        "met": meeting and _met(scope, meeting),
        "reaction": group and reaction_form(scope, group.name),
        "quick_reaction": group and reaction_button(scope, group.name),
    }


def _met(scope: CampaignScope, meeting: Meeting) -> Context:
    """No HP are read during their fight, so that a blow does not redraw the room."""
    fighting = is_fighting(scope, meeting)
    left: list[Foe] = [] if fighting else queries.survivors(scope, meeting)
    name = scope.get(MonsterGroup, meeting.group_id).name
    return {"name": name, "fighting": fighting, "left": left}


@panel("adventures/places/on_screen.html")
def room_on_screen(scope: CampaignScope) -> Context:
    visit = queries.visit_of(scope, scope.party)
    place = visit and scope.find(Place, visit.place_id)
    room = visit and scope.find(Section, visit.room_id)
    places = [] if room else in_order(scope.rows(Place))[:MOST_PLACES_SHOWN]
    return {
        "result": latest_result(scope, True),
        "room": room and _room(scope, room),
        "place": place,
        "places": places,
    }


@panel("adventures/places/room.html", cached=True)
def _room(scope: CampaignScope, room: Section) -> Context:
    contents = queries.contents_for(scope, room)
    here = next((n for n, each in enumerate(contents.rooms) if each.id == room.id), 0)
    first = max(min(here - NEARBY // 2, len(contents.rooms) - NEARBY), 0)
    wandering = contents.wandering_table(room)
    visit = queries.visit_of(scope, scope.party)
    return {
        "room": room,
        "place": contents.place,
        "turn": _turn(scope),
        "text": live_text(scope, room, contents, True),
        "nearby": contents.rooms[first : first + NEARBY],
        "wandering": wandering,
        "checking": visit and visit.checking,
    }


@panel("adventures/places/turn.html", cached=True)
def _turn(scope: CampaignScope) -> Context:
    visit = queries.visit_of(scope, scope.party)
    return {"turn": (visit.spent if visit else 0) // TURN + 1}


@panel("adventures/places/result.html")
def latest_result(scope: CampaignScope, playing: bool) -> Context | None:
    visit = queries.visit_of(scope, scope.party)
    if not visit or not (result := scope.find(Section, visit.result_id)):
        return None
    contents = queries.contents_for(scope, result)
    live = contents.live(result)
    met = queries.meetings(scope, result, live)
    unmet = [(mark, them) for mark, them in live.marks_of(Monsters) if mark.start not in met]
    ready = [mark for mark, them in unmet if contents.stats(them)]
    return {
        "result": result,
        "text": live_text(scope, result, contents, playing),
        "offered": ready and queries.reference(ready[0]),
        "reaction": unmet and reaction_form(scope, unmet[0][1].name),
        "left": visit.left and format_span(visit.left),
        "resting": bool(visit.rested),
    }


@panel("adventures/places/tools.html")
def tools(scope: CampaignScope) -> Context | None:
    return {} if scope.is_referee else None


@panel("adventures/places/first_step.html")
def first_step(scope: CampaignScope) -> Context:
    return {"ready": bool(scope.rows(Place))}
