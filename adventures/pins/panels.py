from adventures.models import Pin, Place, Section
from adventures.models.places import title_of
from campaigns.ordering import in_order
from campaigns.panels import Context, panel
from campaigns.scope import CampaignScope
from maps.models import Map
from rules.engine.keys import Kind


@panel("adventures/pins/numbers.html", cached=True)
def room_numbers(scope: CampaignScope, map: Map) -> Context:
    scope.require_referee()
    pins = scope.rows(Pin, map_id=map.id)
    rooms = scope.query(Section).filter(id__in=[pin.section_id for pin in pins])
    labels = dict(rooms.values_list("id", "label"))
    return {"pins": [(pin, labels[pin.section_id]) for pin in pins]}


@panel("adventures/pins/form.html")
def pin_form(scope: CampaignScope, map: Map) -> Context | None:
    places = {place.id: place.name for place in in_order(scope.rows(Place))}
    pinned = {pin.section_id: pin.map_id for pin in scope.rows(Pin)}
    found = scope.query(Section).filter(kind=Kind.ROOM).order_by("-place_id", "position")
    rooms = [
        (pk, f"{title_of(Kind.ROOM, label, name)} ({places[place_id]}){' ✓' * (pk in pinned)}")
        for pk, place_id, label, name in found.values_list("id", "place_id", "label", "name")
        if pinned.get(pk, map.id) == map.id
    ]
    unpinned = next((pk for pk, _ in rooms if pk not in pinned), None)
    return {"map": map, "rooms": rooms, "next": unpinned or rooms[0][0]} if rooms else None
