from functools import partial

from django import forms
from django.http import HttpResponse, HttpResponseBase

from campaigns.homebrew.queries import equipment_for, kits_for
from campaigns.pages import (
    Page,
    Request,
    action_view,
    cached_page,
    cleaned,
    page,
    page_view,
    submit,
)
from campaigns.scope import CampaignScope
from characters.gear.display import catalogue
from characters.gear.forms import QualityField, QuotedForm, SaleForm
from characters.gear.inventory import MOST_ITEMS
from characters.models import Item
from characters.queries import items_of
from characters.town.actions import Buy, BuyKit, Repair, Sell, why_no_repair
from characters.town.kits import KitOffer, Shop
from characters.town.panels import on_sale
from characters.town.queries import town_context
from rules.engine import smithing
from rules.fields import WholeField
from web.addresses import url

MOST_KITS = 30


class PurchaseForm(QuotedForm):
    ref = forms.CharField()
    quality = QualityField()
    count = WholeField(1, MOST_ITEMS, required=False, blank_as=1)


class KitForm(forms.Form):
    ref = forms.CharField()
    seen = forms.CharField(required=False)


@page_view
@cached_page
def shop(request: Request, character_id: int) -> Page:
    context = town_context(request.scope, character_id)
    wares = catalogue(request, context["loadout"], for_sale=True) if context["is_open"] else {}
    draw = partial(on_sale, request.scope, context["character"], context["editable"])
    return Page("characters/town/shop.html", {**context, **wares, "on_sale": draw})


@page_view
@cached_page
def kits(request: Request, character_id: int) -> Page:
    scope = request.scope
    context = town_context(scope, character_id)
    shop = Shop(scope)
    offers = [shop.offer(kit, context["character"]) for kit in kits_for(scope, limit=MOST_KITS)]
    # A small purse cuts several kits down to the same few things.
    distinct: dict[frozenset[str], KitOffer] = {}
    for offer in offers:
        distinct.setdefault(frozenset(offer.outfit.names), offer)
    shown = {
        "offers": [offer for names, offer in distinct.items() if names],
        "incomplete": [offer for offer in offers if offer.unsold],
    }
    return Page("characters/town/kits.html", {**context, **shown})


@action_view
def buy_kit(request: Request, character_id: int) -> HttpResponseBase:
    action = BuyKit(character_id, **cleaned(KitForm(request.POST)))
    return submit(request, action, to=url("gear", request.scope.campaign.id, character_id))


@action_view
def buy(request: Request, character_id: int) -> HttpResponseBase:
    # A button sends one value, which here holds a quality and the price shown for it.
    quality, _, quoted = request.POST.get("pick", "").partition(":")
    form = PurchaseForm({"quality": quality, "quoted": quoted} | request.POST.dict())
    return submit(request, Buy(character_id, **cleaned(form)))


@action_view
def sell_item(request: Request, character_id: int, item_id: int) -> HttpResponseBase:
    return submit(request, Sell(character_id, item_id, **cleaned(SaleForm(request.POST))))


@page_view
def blacksmith(request: Request, character_id: int) -> HttpResponse:
    scope = request.scope
    context = town_context(scope, character_id)
    reasons = {
        item: why_no_repair(scope, context["loadout"], item)
        for item in items_of(scope, context["character"])
        if item.quality is not None
    }
    quotes = _quotes(scope, [item for item, reason in reasons.items() if not reason])
    work = {
        "quotes": quotes,
        "total": smithing.total_fee(quote for quote, _ in quotes),
        "declined": [(item.as_rule(), reason) for item, reason in reasons.items() if reason],
    }
    return page(request, "characters/town/blacksmith.html", {**context, **work})


def _quotes(scope: CampaignScope, items: list[Item]) -> list[tuple[smithing.Quote, bool]]:
    """Each quote, and whether the shop has that item to set against it."""
    rows = equipment_for(scope, name=tuple({item.name for item in items})) if items else []
    listed = {row.name: row.price for row in rows if row.for_sale}
    return [
        (
            smithing.quote(item.as_rule(), scope.house_rules, listed.get(item.name)),
            item.name in listed,
        )
        for item in items
    ]


@action_view
def repair(request: Request, character_id: int, item_id: int | None = None) -> HttpResponseBase:
    return submit(request, Repair(character_id, item_id, **cleaned(QuotedForm(request.POST))))
