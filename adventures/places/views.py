from collections.abc import Mapping
from dataclasses import replace

from django.http import HttpResponse, HttpResponseBase
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from adventures.models import Meeting, Place, Reveal, Section
from adventures.places import actions, files, forms, queries
from adventures.places.editing import checked_key
from adventures.places.monsters import FightMonsters
from adventures.places.panels import blocks_of, latest_result, live_text
from adventures.places.treasure import RevealTreasure
from adventures.tables.actions import RollOnTable
from campaigns.models import Entry
from campaigns.notes import version
from campaigns.ordering import OrderForm, in_order
from campaigns.pages import (
    Page,
    Request,
    cached_page,
    cleaned,
    page,
    referee_action,
    referee_page,
    submit,
)
from campaigns.write import Action
from play.grid.scene import is_on_a_map
from play.rolls.actions.rolls import RollDice
from rules.engine.keys import Kind
from rules.engine.live_text import Figures, Names, read_live
from rules.engine.prose import INERT, folded
from rules.engine.random_tables import RandomTable
from rules.engine.refusal import blaming
from rules.models.rows import STARTER
from web.addresses import url

MOST_REMARKS = 100
MOST_AT_LARGE = 10


@referee_page
@cached_page
def places(request: Request) -> Page:
    every = in_order(request.scope.rows(Place))
    has_starter = any(each.source == STARTER for each in every)
    names = [(each.id, each.name) for each in every]
    context = {"places": every, "names": names, "has_starter": has_starter}
    return Page("adventures/places/list.html", context)


@referee_action
def order_places(request: Request) -> HttpResponseBase:
    return submit(request, actions.OrderPlaces(**cleaned(OrderForm(request.POST))))


@referee_action
def order_sections(request: Request, place_id: int) -> HttpResponseBase:
    return submit(request, actions.OrderSections(place_id, **cleaned(OrderForm(request.POST))))


def _made(entry: Entry) -> str:
    return url("place", entry.campaign_id, entry.created(Place)[0])


@referee_action
def add_starter(request: Request) -> HttpResponseBase:
    return submit(request, actions.starter(), to=_made)


@referee_page
def place_editor(request: Request, place_id: int | None = None) -> HttpResponse:
    if place_id is None:
        return _editor(request, None, {"text": "", "name": "", "seen": ""}, {}, preview=False)
    place = request.scope.get(Place, place_id)
    text = queries.text_of(queries.sections_of(request.scope, place))
    values = {"text": text, "name": place.name, "seen": version(text)}
    return _editor(request, place, values, place.corrections, preview=False)


@referee_action
def save_place(request: Request, place_id: int | None = None) -> HttpResponseBase:
    """Shows the preview, until `save` is sent."""
    values = cleaned(forms.KeyForm(request.POST))
    corrections = forms.posted_corrections(request.POST)
    place = None if place_id is None else request.scope.get(Place, place_id)
    if not place and (file := request.FILES.get("file")):
        with blaming("file"):
            read = files.read_upload(file)
            if isinstance(read, str):
                return _editor(request, None, values | {"text": read}, corrections, preview=True)
            values |= {"text": read.text, "name": read.name}
            return _editor(request, None, values, read.corrections, preview=True, brought=read)
    brought = files.unpack(packed) if (packed := request.POST.get("brought")) else None
    if "save" not in request.POST:
        return _editor(request, place, values, corrections, preview=True, brought=brought)
    if place:
        edit = actions.EditPlace(place.id, corrections=corrections, **values)
        return submit(request, edit, to=url("place", place.campaign_id, place.id))
    typed = {"text": values["text"], "name": values["name"], "corrections": corrections}
    add = replace(brought, **typed) if brought else actions.AddPlace(**typed)
    return submit(request, add, to=_made)


def _editor(
    request: Request,
    place: Place | None,
    values: Mapping[str, str],
    corrections: Mapping[str, str],
    *,
    preview: bool,
    brought: actions.AddPlace | None = None,
) -> HttpResponse:
    """`brought` is an exported place that is being previewed."""
    key = checked_key(values["text"], corrections) if preview else None
    context = {"place": place, "key": key, "corrections": corrections, "readings": forms.READINGS}
    if key:
        named = {"name": values["name"] or actions.name_for(key), "tally": actions.tally(key)}
        values = {**values, **named}
    extra = {"values": values, "folded": folded, "most": MOST_REMARKS}
    from_file = {"brought": brought, "packed": brought and files.pack(brought)}
    return page(request, "adventures/places/editor.html", context | extra | from_file)


@referee_page
@cached_page
def place(request: Request, place_id: int) -> Page:
    scope = request.scope
    contents = queries.Contents(scope, scope.get(Place, place_id))
    others = [each for each in contents.own if each.kind != Kind.ROOM]
    opening = [scope.get(Section, each.id) for each in others[:1] if each.position == 0]
    here = queries.current_room(scope, scope.party)
    at_large = queries.results_with_survivors(scope, contents.place)[:MOST_AT_LARGE]
    context = {
        "place": contents.place,
        "rooms": contents.rooms,
        "others": others,
        "names": [(e.id, str(e)) for e in contents.own if e.position or e.kind != Kind.NOTES],
        "opening": [live_text(scope, each, contents, False) for each in opening if each.body],
        "at_large": [live_text(scope, each, contents, False) for each in at_large],
        "here": here and here.id,
        "result": latest_result(scope, False),
    }
    return Page("adventures/places/place.html", context)


@referee_page
@cached_page
def section(request: Request, section_id: int) -> Page:
    scope = request.scope
    shown = scope.get(Section, section_id)
    contents = queries.contents_for(scope, shown)
    marks = read_live(shown.body, contents.names, {}).marks
    phrases = {
        folded(mark.phrase): mark.phrase[:60]
        for mark in marks
        if not isinstance(mark.meaning, Figures | RandomTable)
    }
    inert = {key for key, reading in contents.place.corrections.items() if reading == INERT}
    mentions = [scope.rows(model, section_id=shown.id) for model in (Meeting, Reveal)]
    context = {
        "shown": shown,
        "place": contents.place,
        "text": live_text(scope, shown, contents, False),
        "seen": version(shown.text),
        "phrases": [(key, phrase, key in inert) for key, phrase in phrases.items()],
        "before": next((e for e in contents.own[::-1] if e.position < shown.position), None),
        "after": next((e for e in contents.own if e.position > shown.position), None),
        "played": shown.entered or any(mentions),
        "result": latest_result(scope, False),
    }
    return Page("adventures/places/section.html", context)


@referee_action
def save_section(request: Request, section_id: int) -> HttpResponseBase:
    place_id = request.scope.get(Section, section_id).place_id
    values = cleaned(forms.KeyForm(request.POST))
    return submit(request, actions.EditPlace(place_id, section_id=section_id, **values))


@referee_action
def delete_place(request: Request, place_id: int) -> HttpResponseBase:
    to = url("places", request.scope.campaign.id)
    return submit(request, actions.DeletePlace(place_id), to=to)


@referee_action
def correct_phrase(request: Request, place_id: int) -> HttpResponseBase:
    values = cleaned(forms.CorrectionForm(request.POST))
    return submit(request, actions.SetPhraseLive(place_id, **values))


@referee_action
def name_monster(request: Request, place_id: int) -> HttpResponseBase:
    values = cleaned(forms.MonsterNameForm(request.POST))
    return submit(request, actions.NameMonster(place_id, **values))


@referee_page
def export_place(request: Request, place_id: int) -> HttpResponse:
    place = request.scope.get(Place, place_id)
    name = f"{slugify(place.name) or 'place'}.json"
    headers = {
        "Content-Disposition": content_disposition_header(True, name),
        "Cache-Control": "private, no-store",
    }
    text = files.export_place(request.scope, place)
    return HttpResponse(text, content_type="application/json", headers=headers)


@referee_page
def print_place(request: Request, place_id: int) -> HttpResponse:
    place = request.scope.get(Place, place_id)
    sections = [
        (each, list(blocks_of(read_live(each.body, Names(), place.corrections))))
        for each in queries.sections_of(request.scope, place)
    ]
    return page(request, "adventures/places/print.html", {"place": place, "sections": sections})


@referee_action
def enter(request: Request, section_id: int) -> HttpResponseBase:
    to = url("referee_screen", request.scope.campaign.id)
    leave_town = "leave_town" in request.POST
    return submit(request, actions.EnterRoom(section_id, leave_town=leave_town), to=to)


@referee_action
def leave(request: Request) -> HttpResponseBase:
    return submit(request, actions.LeavePlace())


@referee_action
def restock(request: Request, section_id: int) -> HttpResponseBase:
    return submit(request, actions.RestockRoom(section_id))


@referee_action
def tap(request: Request, section_id: int) -> HttpResponseBase:
    request.scope.get(Section, section_id)
    tapped = cleaned(forms.TapForm(request.POST))
    action: Action
    if tapped["dice"]:
        action = RollDice(tapped["dice"], secret=True)
    elif tapped["treasure"]:
        action = RevealTreasure(section_id, tapped["treasure"])
    elif tapped["table"] or tapped["line"] is not None:
        action = RollOnTable(section_id, tapped["table"], tapped["line"] or 0)
    elif tapped["room"]:
        action = actions.EnterRoom(tapped["room"])
    else:
        action = actions.EnterRoom(section_id, tapped["label"])
    return submit(request, action)


@referee_action
def fight_monsters(request: Request, section_id: int) -> HttpResponseBase:
    action = FightMonsters(section_id, **cleaned(forms.FightForm(request.POST)))
    where = "grid" if is_on_a_map(request.scope) else "fight"
    return submit(request, action, to=url(where, request.scope.campaign.id))
