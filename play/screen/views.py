from typing import Any

from django import forms
from django.http import HttpResponse, HttpResponseBase, HttpResponseRedirect

from campaigns.homebrew.queries import equipment_for
from campaigns.log.panels import latest_lines
from campaigns.models import Membership
from campaigns.names import checked_name
from campaigns.notes import posted_draft
from campaigns.pages import (
    Page,
    Request,
    cached_page,
    cleaned,
    page,
    page_view,
    referee_action,
    referee_page,
    submit,
)
from campaigns.scope import CampaignScope
from campaigns.write import Offer, RefusalWithOffer
from characters.gear.actions.items import Find
from characters.gear.forms import QualityField
from characters.health.forms import EffectForm, GoldForm
from characters.models import Character, DailyUse, Item
from characters.models.gear import MOST_IN_A_STACK
from characters.queries import effects_of, in_party, preload, sheet_of, today
from characters.sheet.printing import tallied
from database.names import searchable
from play.combat.panels import on_screen as fight_on_screen
from play.paper.panels import paper_rolls
from play.screen import actions
from play.screen.panels import CUSTOM, EVERYONE, card, numbers, party_tools, row
from play.sessions.queries import present
from play.time.panels import time_panel
from rules.engine.clock import format_clock
from rules.engine.refusal import Refusal
from rules.fields import DiceField, WholeField
from web.addresses import url

LOG_LINES = 8
MOST_OFFERED = 6


@referee_page
@cached_page
def referee_screen(request: Request) -> Page:
    scope = request.scope
    playing = [each for each in in_party(scope) if each.in_play]
    context = {
        "rows": [
            (each.id, row(scope, each), each.paper_player and paper_rolls(scope, each, False))
            for each in playing
        ],
        "numbers": [numbers(scope, each) for each in playing],
        "fight": fight_on_screen(scope),
        "tools": party_tools(scope),
        "time": time_panel(scope),
        "log": latest_lines(scope, LOG_LINES),
    }
    return Page("play/screen/page.html", context)


@referee_action
def save_referee_notes(request: Request) -> HttpResponseBase:
    return submit(request, actions.WriteRefereeNotes(posted_draft(request)))


@referee_page
def referee_entrance(request: Request) -> HttpResponse:
    """To the screen, or until there are characters to the page that invites the players."""
    scope = request.scope
    name = "referee_screen" if scope.rows(Character) else "campaign"
    return HttpResponseRedirect(url(name, scope.campaign.id))


class DiceForm(forms.Form):
    amount = DiceField()


class ItemForm(forms.Form):
    name = forms.CharField(required=False)
    # The answer to an offer, where the name alone did not settle it.
    ref = forms.CharField(required=False)
    quality = QualityField()
    count = WholeField(1, MOST_IN_A_STACK, required=False)


def _chosen(request: Request) -> tuple[int, ...]:
    scope, ticked = request.scope, set(request.POST.getlist("who"))
    ids = {str(each.id): each.id for each in in_party(scope)}
    if not ticked <= {EVERYONE, *ids}:
        raise Refusal("One of those characters is no longer there. Choose again.", "who")
    everyone = [each.id for each in present(scope)] if EVERYONE in ticked else []
    return tuple(sorted({*everyone, *(ids[each] for each in ticked - {EVERYONE})}))


@referee_action
def damage_party(request: Request) -> HttpResponseBase:
    amount = cleaned(DiceForm(request.POST))["amount"]
    return submit(
        request, actions.DamageParty(_chosen(request), amount, request.POST.get("how") != "harm")
    )


@referee_action
def heal_party(request: Request) -> HttpResponseBase:
    return submit(request, actions.HealParty(_chosen(request), **cleaned(DiceForm(request.POST))))


@referee_action
def change_party_gold(request: Request) -> HttpResponseBase:
    data = cleaned(GoldForm(request.POST))
    amount = data["amount"] if data["how"] == "gain" else -data["amount"]
    return submit(request, actions.ChangePartyGold(_chosen(request), amount, data["reason"]))


@referee_action
def affect_party(request: Request) -> HttpResponseBase:
    return submit(
        request, actions.AffectParty(_chosen(request), **cleaned(EffectForm(request.POST)))
    )


@referee_action
def equip_party(request: Request) -> HttpResponseBase:
    data = cleaned(ItemForm(request.POST))
    thing = _thing_named(request.scope, checked_name(data["name"]), data["ref"])
    find = Find(**thing, quality=data["quality"], count=data["count"])
    return submit(request, actions.EquipParty(_chosen(request), find))


def _thing_named(scope: CampaignScope, name: str, ref: str) -> dict[str, Any]:
    if ref:
        return {"columns": {"name": name}} if ref == CUSTOM else {"ref": ref}
    near = sorted(equipment_for(scope, name), key=lambda row: len(row.name))
    if near and searchable(near[0].name) == searchable(name):
        return {"ref": near[0].ref}
    raise RefusalWithOffer(
        "Which do you mean?" if near else "The tables have nothing by that name.",
        *(Offer(row.name, "ref", row.ref) for row in near[:MOST_OFFERED]),
        Offer("Make it a new Size 1 item", "ref", CUSTOM),
        field="name",
    )


@page_view
@cached_page
def party(request: Request) -> Page:
    scope = request.scope
    everyone = in_party(scope)
    context = {
        "cards": [card(scope, each) for each in everyone if each.in_play],
        "former": [each for each in everyone if not each.in_play],
    }
    return Page("play/screen/party.html", context)


@page_view
def print_party(request: Request) -> HttpResponse:
    scope = request.scope
    characters = [each for each in in_party(scope) if each.in_play]
    preload(scope, characters)
    scope.rows(Membership)
    uses = scope.rows(DailyUse, day=tuple({today(scope, each) for each in characters}))
    context = {
        "members": [
            (
                each,
                sheet_of(scope, each),
                scope.get(Membership, each.player_id),
                effects_of(scope, each),
                {
                    use.trait
                    for use in uses
                    if (use.character_id, use.day) == (each.id, today(scope, each))
                },
            )
            for each in characters
        ],
        "stash": tallied(item.as_rule() for item in scope.rows(Item, owner_id=None)),
        "time": format_clock(scope.party.clock),
    }
    return page(request, "play/screen/party_print.html", context)
