from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse, HttpResponseBase

from campaigns.pages import (
    Page,
    Request,
    action_view,
    cached_page,
    cleaned,
    page,
    page_view,
    referee_action,
    referee_page,
    submit,
)
from campaigns.panels import Context
from campaigns.scope import CampaignScope, Forbidden
from characters.gear import display, forms
from characters.gear.actions.items import AddItem, AddToParty, EditItem, Find, RollWear
from characters.gear.actions.light import Light, PutOut
from characters.gear.actions.loadout import (
    DropItem,
    GiveGold,
    GiveItem,
    MergeBundles,
    MoveItem,
    SplitBundle,
    UseItem,
)
from characters.gear.actions.party_stash import (
    DropFromParty,
    PayIntoPurse,
    SellForParty,
    SetPurse,
    ShareWithEveryParty,
    TakeFromParty,
    TakeFromPurse,
)
from characters.gear.queries import finders_of, may_share, party_reach, reach_of, recipients, run_by
from characters.models import Character, Item
from characters.queries import character_context, items_of
from rules.engine.fitting import why_not
from rules.engine.gear import Item as RuleItem, Place, Use
from rules.engine.loadout import ON_PERSON, Compartment, Loadout, hands_taken, spot_of
from rules.engine.packing import Reach, why_out_of_reach
from rules.tables import EQUIPMENT
from web.addresses import url

_OFF_PERSON = (Place.STASH, Place.PARTY, Place.GROUND)


@dataclass(frozen=True)
class Shown:
    """A place as it is drawn. `fits` is None unless tapping it would try to move something."""

    compartment: Compartment
    closed: bool
    fits: bool | None


@page_view
@cached_page
def gear(request: Request, character_id: int) -> Page:
    return Page("characters/gear/page.html", _context(request, character_id))


def _context(request: Request, character_id: int) -> Context:
    scope = request.scope
    context = character_context(scope, character_id)
    character, loadout = context["character"], context["sheet"].loadout
    item = display.selected_among(request, items_of(scope, character))
    selection = (
        display.owned_item_context(scope, character, loadout, item) if item else {"item": None}
    )
    movable = item and context["editable"] and not selection["out_of_reach"]
    moving = selection["rule"] if movable and not selection["rule"].destroyed else None
    others = (
        recipients(scope, character) if context["editable"] and may_share(scope, character) else []
    )
    search = request.GET.get("find", "")
    return {
        **context,
        "recipients": [(each.id, each.name) for each in others],
        **selection,
        "places": _places(scope, character, loadout, moving),
        "stashed": display.matching(loadout[Place.STASH].items, search),
        "searchable": bool(search) or len(loadout[Place.STASH].items) > display.MANY,
        "states": {each.id: display.state_of(each) for each in items_of(scope, character)},
        "in_town": party_reach(scope).town,
        "columns_of": display.columns_of,
        "hands_taken": hands_taken,
        "icon_of": display.icon_of,
    }


def _places(
    scope: CampaignScope, character: Character, loadout: Loadout, moving: RuleItem | None
) -> dict[str, Shown]:
    reach = reach_of(scope)
    drawn = [
        *(loadout[place] for place in ON_PERSON),
        *(each for each in loadout.containers if _is_open(each, moving)),
        *(loadout[place] for place in _OFF_PERSON),
    ]
    places = {each.spot.key: _shown(loadout, each, moving, reach) for each in drawn}
    if moving and not may_share(scope, character):
        places[Place.PARTY] = Shown(loadout[Place.PARTY], closed=True, fits=False)
    return places


def _is_open(compartment: Compartment, moving: RuleItem | None) -> bool:
    """An empty sack that is put away, or a bare shield, is not worth a box of its own."""
    container = compartment.container
    assert container is not None
    if compartment.items or container.is_mount:
        return True
    if container.is_sack:
        return container.place in (Place.HANDS, Place.INSIDE)
    return moving is not None and moving.use == Use.HOLY_SYMBOL


def _shown(
    loadout: Loadout, compartment: Compartment, moving: RuleItem | None, reach: Reach
) -> Shown:
    spot = compartment.spot
    closed = bool(why_out_of_reach(loadout, spot, reach))
    if moving is None or spot == spot_of(moving) or spot.container_id == moving.id:
        return Shown(compartment, closed, None)
    return Shown(compartment, closed, not closed and not why_not(loadout, moving, spot))


@action_view
def move_item(request: Request, character_id: int, item_id: int) -> HttpResponseBase:
    action = MoveItem(character_id, item_id, **cleaned(forms.MoveForm(request.POST)))
    return submit(request, action, to=url("gear", request.scope.campaign.id, character_id))


@action_view
def drop_item(request: Request, character_id: int, item_id: int) -> HttpResponseBase:
    return submit(
        request, DropItem(character_id, item_id, **cleaned(forms.ContentsForm(request.POST)))
    )


@action_view
def use_item(request: Request, character_id: int, item_id: int) -> HttpResponseBase:
    count = cleaned(forms.CountForm(request.POST))["count"]
    return submit(request, UseItem(character_id, item_id, count or 1))


@action_view
def split_item(request: Request, character_id: int, item_id: int) -> HttpResponseBase:
    return submit(
        request, SplitBundle(character_id, item_id, **cleaned(forms.SplitForm(request.POST)))
    )


@action_view
def merge_item(request: Request, character_id: int, item_id: int) -> HttpResponseBase:
    return submit(
        request, MergeBundles(character_id, item_id, **cleaned(forms.MergeForm(request.POST)))
    )


@action_view
def roll_wear(request: Request, character_id: int, item_id: int) -> HttpResponseBase:
    return submit(request, RollWear(character_id, item_id))


@action_view
def give_item(request: Request, character_id: int, item_id: int) -> HttpResponseBase:
    return submit(request, GiveItem(character_id, item_id, **cleaned(forms.GiftForm(request.POST))))


@action_view
def give_gold(request: Request, character_id: int) -> HttpResponseBase:
    return submit(request, GiveGold(character_id, **cleaned(forms.GoldGiftForm(request.POST))))


def _home_of(request: Request, character_id: int | None) -> str:
    campaign_id = request.scope.campaign.id
    if character_id is None:
        return url("party_stash", campaign_id)
    return url("gear", campaign_id, character_id)


@page_view
def find_item(request: Request, character_id: int | None = None) -> HttpResponse:
    context: dict[str, Any] = {"character": None}
    if character_id is None:
        request.scope.require_referee()
    elif not (context := dict(character_context(request.scope, character_id)))["editable"]:
        raise Forbidden("Only this character's player or the Referee can add items.")
    context |= {"back": _home_of(request, character_id), "custom": "custom" in request.GET}
    if context["custom"]:
        context |= {"form": forms.CustomItemForm(), "sections": EQUIPMENT.sections}
    else:
        context |= display.catalogue(request, context["sheet"].loadout if character_id else None)
    return page(request, "characters/gear/find.html", context)


@action_view
def add_item(request: Request, character_id: int | None = None) -> HttpResponseBase:
    if "ref" in request.POST:
        find, to = Find(**cleaned(forms.FoundForm(request.POST))), None
    else:
        form = forms.CustomItemForm(request.POST)
        state = {name: cleaned(form)[name] for name in ("quality", "count", "value_hidden")}
        find, to = Find(columns=form.column_values(), **state), _home_of(request, character_id)
    action = AddToParty(find) if character_id is None else AddItem(character_id, find)
    return submit(request, action, to=to)


@referee_page
def edit_item(request: Request, item_id: int) -> HttpResponse:
    item = request.scope.get(Item, item_id)
    shown = {
        name: getattr(item, name) for name in forms.ItemForm.base_fields if name != "make_room"
    }
    context = {
        "item": item,
        "form": forms.ItemForm(initial=shown),
        "sections": EQUIPMENT.sections,
        "back": f"{_home_of(request, item.owner_id)}?item={item.id}",
    }
    return page(request, "characters/gear/edit.html", context)


@referee_action
def save_item(request: Request, item_id: int) -> HttpResponseBase:
    form = forms.ItemForm(request.POST)
    make_room = cleaned(form)["make_room"]
    action = EditItem(item_id, form.edited(), make_room)
    return submit(
        request, action, to=lambda _: _home_of(request, request.scope.get(Item, item_id).owner_id)
    )


@referee_action
def reveal_value(request: Request, item_id: int) -> HttpResponseBase:
    return submit(request, EditItem(item_id, {"value_hidden": False}))


@page_view
def party_stash(request: Request) -> HttpResponse:
    scope, search = request.scope, request.GET.get("find", "")
    items = {item.id: item for item in scope.rows(Item, owner_id=None)}
    selected = display.selected_among(request, items.values())
    listed = display.matching((item.as_rule() for item in items.values()), search)
    context = {
        **(display.item_context(scope, selected) if selected else {"item": None}),
        "rows": [
            (rule, items[rule.id], display.known_value(scope, items[rule.id], rule))
            for rule in listed
        ],
        "items": items,
        "searchable": bool(search) or len(items) > display.MANY,
        "takers": [(each.id, each.name) for each in run_by(scope)],
        "is_open": reach_of(scope).town,
        "finders": {item.id: finders_of(scope, item) for item in items.values()},
        "icon_of": display.icon_of,
    }
    return page(request, "characters/gear/party_stash.html", context)


@action_view
def take_from_party(request: Request, item_id: int) -> HttpResponseBase:
    return submit(
        request, TakeFromParty(item_id=item_id, **cleaned(forms.TakingForm(request.POST)))
    )


@action_view
def share_with_every_party(request: Request, item_id: int) -> HttpResponseBase:
    return submit(request, ShareWithEveryParty(item_id))


@action_view
def sell_for_party(request: Request, item_id: int) -> HttpResponseBase:
    return submit(request, SellForParty(item_id, **cleaned(forms.SaleForm(request.POST))))


@referee_action
def drop_from_party(request: Request, item_id: int) -> HttpResponseBase:
    return submit(request, DropFromParty(item_id, **cleaned(forms.ContentsForm(request.POST))))


@action_view
def use_purse(request: Request) -> HttpResponseBase:
    data = cleaned(forms.PurseForm(request.POST))
    action = TakeFromPurse if data["how"] == "take" else PayIntoPurse
    return submit(request, action(data["character_id"], data["amount"]))


@referee_action
def set_purse(request: Request) -> HttpResponseBase:
    return submit(request, SetPurse(**cleaned(forms.PurseCorrectionForm(request.POST))))


@action_view
def light_item(request: Request, character_id: int, item_id: int) -> HttpResponseBase:
    return submit(request, Light(character_id, item_id, **cleaned(forms.LightForm(request.POST))))


@action_view
def put_out_item(request: Request, character_id: int, item_id: int) -> HttpResponseBase:
    return submit(request, PutOut(character_id, item_id))
