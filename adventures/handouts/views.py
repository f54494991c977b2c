from django import forms
from django.contrib.postgres.forms import SimpleArrayField
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, HttpResponseBase

from adventures.handouts import actions
from adventures.handouts.panels import audience, form_context
from adventures.handouts.queries import handouts_for, shown_handout
from adventures.models import Showing
from campaigns.models import Membership
from campaigns.ordering import OrderForm
from campaigns.pages import Request, action_view, cleaned, page, page_view, referee_action, submit
from campaigns.pictures import store
from campaigns.pictures.reading import FIELD, read_picture
from rules.engine.refusal import Refusal
from web.addresses import url

HANDOUTS_A_PAGE = 24


class WordsForm(forms.Form):
    title = forms.CharField(required=False)
    text = forms.CharField(required=False)

    def clean_text(self) -> str:
        # Browsers send each line break as two characters.
        return str(self.cleaned_data["text"]).replace("\r\n", "\n")


class AudienceForm(forms.Form):
    member_ids = SimpleArrayField(forms.IntegerField(), required=False, widget=forms.SelectMultiple)

    def clean_member_ids(self) -> tuple[int, ...]:
        return tuple(map(int, self.cleaned_data["member_ids"]))


class NewHandoutForm(WordsForm, AudienceForm):
    later = forms.BooleanField(required=False)


@page_view
def handouts(request: Request) -> HttpResponse:
    scope = request.scope
    shown = Paginator(handouts_for(scope), HANDOUTS_A_PAGE).get_page(request.GET.get("page"))
    context: dict[str, object] = {"handouts": shown}
    if scope.is_referee:
        showings = scope.rows(Showing, handout_id=tuple(each.id for each in shown))
        context |= {
            **form_context(scope),
            "names": [(each.id, each.title) for each in shown.paginator.object_list],
            "shown_ids": {showing.handout_id for showing in showings},
            "megabytes": f"{store.bytes_in_use(scope) / store.MEGABYTE:.1f}",
            "quota": store.QUOTA // store.MEGABYTE,
        }
    return page(request, "adventures/handouts/list.html", context)


@page_view
def handout(request: Request, handout_id: int) -> HttpResponse:
    scope = request.scope
    context: dict[str, object] = {"handout": shown_handout(scope, handout_id)}
    if scope.is_referee:
        context |= audience(scope)
        showings = scope.rows(Showing, handout_id=handout_id)
        context["viewers"] = [scope.get(Membership, each.member_id).name for each in showings]
    return page(request, "adventures/handouts/handout.html", context)


@page_view
def handout_picture(request: Request, handout_id: int, digest: str) -> HttpResponse:
    if shown_handout(request.scope, handout_id).picture != digest:
        raise Http404
    return store.picture_response(request.scope, digest)


@referee_action
def add_handout(request: Request) -> HttpResponseBase:
    data = cleaned(NewHandoutForm(request.POST))
    if data.pop("later"):
        data["member_ids"] = ()
    elif not data["member_ids"]:
        raise Refusal("Choose who is to see it, or keep it for later.", "member_ids")
    uploads = request.FILES.getlist(FIELD)
    picture = read_picture(uploads[-1]) if uploads else None
    return submit(request, actions.AddHandout(picture=picture, **data))


@referee_action
def show_handout(request: Request, handout_id: int) -> HttpResponseBase:
    return submit(request, actions.ShowHandout(handout_id, **cleaned(AudienceForm(request.POST))))


@referee_action
def reword_handout(request: Request, handout_id: int) -> HttpResponseBase:
    return submit(request, actions.RewordHandout(handout_id, **cleaned(WordsForm(request.POST))))


@referee_action
def order_handouts(request: Request) -> HttpResponseBase:
    return submit(request, actions.OrderHandouts(**cleaned(OrderForm(request.POST))))


@referee_action
def remove_handout(request: Request, handout_id: int) -> HttpResponseBase:
    to = url("handouts", request.scope.campaign.id)
    return submit(request, actions.RemoveHandout(handout_id), to=to)


@action_view
def put_away(request: Request, showing_id: int) -> HttpResponseBase:
    return submit(request, actions.PutAway(showing_id), quiet=True)
