from django import forms
from django.http import HttpResponse, HttpResponseBase

from campaigns.pages import Request, action_view, cleaned, page, page_view, referee_action, submit
from characters.hirelings import actions
from characters.queries import owns
from characters.town.queries import town_context
from rules.engine.hirelings import FULL_SHARE, JOBS, USUAL_SHARE
from rules.engine.money import NO_GOLD
from rules.engine.statistics import SCORE_DICE, STATISTICS
from rules.fields import MoneyField, WholeField
from web.addresses import url


class TermsForm(forms.Form):
    hireling = forms.BooleanField(required=False)
    employer_id = forms.IntegerField(required=False, min_value=1, max_value=2**62)
    wage = MoneyField(required=False, blank_as=NO_GOLD)
    coin_share = WholeField(0, FULL_SHARE, unit="%", required=False, blank_as=USUAL_SHARE)
    earns_exp = forms.BooleanField(required=False)
    write_off = forms.BooleanField(required=False)


@page_view
def hiring(request: Request, character_id: int) -> HttpResponse:
    scope = request.scope
    context = town_context(scope, character_id)
    offer = {
        "may_hire": owns(scope, context["character"]),
        "obstacle": actions.why_no_hiring(scope, context["character"]),
        "jobs": JOBS,
        "dice": [(each.value, each.label, SCORE_DICE) for each in STATISTICS],
    }
    return page(request, "characters/hirelings/hiring.html", {**context, **offer})


@action_view
def hire(request: Request, character_id: int) -> HttpResponseBase:
    sheet = url("sheet", request.scope.campaign.id, character_id)
    action = actions.Hire(character_id, request.POST.get("job", ""))
    return submit(request, action, to=f"{sheet}#hirelings")


@referee_action
def set_hireling(request: Request, character_id: int) -> HttpResponseBase:
    return submit(request, actions.SetHireling(character_id, **cleaned(TermsForm(request.POST))))


@action_view
def pay_wages(request: Request, character_id: int) -> HttpResponseBase:
    return submit(request, actions.PayWages(character_id))


@referee_action
def pay_party_wages(request: Request) -> HttpResponseBase:
    return submit(request, actions.PayPartyWages(bool(request.POST.get("purse"))))


@referee_action
def write_off_wages(request: Request, character_id: int) -> HttpResponseBase:
    return submit(request, actions.WriteOffWages(character_id))
