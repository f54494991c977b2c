"""Decorators and replies for the views inside a campaign."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, NamedTuple, cast

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from campaigns.cache.html import draw_page
from campaigns.log.actions import why_not_undo
from campaigns.log.queries import SENT_IN_SECRET, note_the_log
from campaigns.members.preview import PreviewScope, check_not_previewing, scope_to_show
from campaigns.models import Entry
from campaigns.panels import Context, campaign_context
from campaigns.parties.choice import enter_party
from campaigns.scope import CampaignScope, Forbidden, Missing, scope_for
from campaigns.write import Action, IdempotencyKey, RefusalWithOffer, perform
from campaigns.write.hooks import present_moment
from campaigns.write.rolling import FIELD_PREFIX
from rules.engine.dice import join_boxes
from rules.engine.refusal import Refusal
from web.addresses import url
from web.errors import Gone
from web.pages import page_html, page_response
from web.replies import done, refuse

View = Callable[..., HttpResponseBase]
Destination = str | Callable[[Entry], str] | None


class Request(HttpRequest):
    """The type of a request inside a campaign."""

    user: User
    scope: CampaignScope


def page_view(view: View) -> View:
    """A page or fragment for any member. The view gets `request.scope` in place of the id."""

    @wraps(view)
    def scoped(plain: HttpRequest, campaign_id: int, **route: Any) -> HttpResponseBase:
        request = _with_scope(plain, campaign_id)
        request.scope = scope_to_show(request.scope, request.session)
        enter_party(request, request.scope, route.get("character_id"))
        try:
            return view(request, **route)
        except Missing as missing:
            raise Gone(missing.message, request.path) from missing
        except Forbidden as forbidden:
            if isinstance(request.scope, PreviewScope):  # The error page has no way back.
                return HttpResponseRedirect(url("party", campaign_id))
            raise PermissionDenied(forbidden.message) from forbidden

    return login_required(require_safe(scoped))


def referee_page(view: View) -> View:
    return page_view(_for_referees(view))


def action_view(view: View) -> View:
    """A POST by any member; the action decides who may. A Refusal raised inside is the reply."""

    @wraps(view)
    def scoped(plain: HttpRequest, campaign_id: int, **route: Any) -> HttpResponseBase:
        request = _with_scope(plain, campaign_id)
        try:
            check_not_previewing(request.scope, request.session)
            enter_party(request, request.scope, route.get("character_id"))
            return view(request, **route)
        except Refusal as refusal:
            return refusal_reply(request, refusal)

    return login_required(require_POST(scoped))


def referee_action(view: View) -> View:
    """As `action_view`, turning players away before the form is read."""
    return action_view(_for_referees(view))


def _for_referees(view: View) -> View:
    @wraps(view)
    def guarded(request: Request, **route: Any) -> HttpResponseBase:
        request.scope.require_referee()
        return view(request, **route)

    return guarded


def _with_scope(plain: HttpRequest, campaign_id: int) -> Request:
    request = cast(Request, plain)
    # The middleware reads one. The page that answers an action has the one that it leaves behind.
    scope = getattr(request, "scope", None)
    if scope is None or scope.campaign.id != campaign_id or not scope.is_member:
        request.scope = scope_for(request.user.pk, campaign_id)
    return request


class Page(NamedTuple):
    template: str
    context: Context


def page(request: Request, template: str, context: Context | None = None) -> HttpResponse:
    # Its reads may not all be recorded, so any action but a move on a map may matter.
    note_the_log(request.scope)
    return _respond(request, None, lambda: Page(template, context or {}))


def cached_page(view: Callable[..., Page]) -> Callable[..., HttpResponse]:
    """For a view that reads only its address and the campaign. Cached until those change."""

    @wraps(view)
    def cached(request: Request, **route: Any) -> HttpResponse:
        key = (request.get_full_path(), request.user.is_staff)
        return _respond(request, key, lambda: view(request, **route))

    return cached


def _respond(request: Request, key: Hashable | None, view: Callable[[], Page]) -> HttpResponse:
    def draw() -> str:
        template, context = view()
        return page_html(request, template, {**campaign_context(request.scope), **context})

    fragment = draw_page(request.scope, key, draw)
    return page_response(
        request, fragment, hidden=lambda: {"moment": present_moment(request.scope)}
    )


class InvalidForm(Refusal):
    def __init__(self, form: BaseForm) -> None:
        super().__init__("The form has errors.")
        self.form = form


def cleaned(form: BaseForm) -> dict[str, Any]:
    """A form's clean values. Its errors, if it has any, become the reply."""
    if not form.is_valid():
        raise InvalidForm(form)
    return form.cleaned_data


def submit(
    request: Request, action: Action, *, to: Destination = None, quiet: bool = False
) -> HttpResponseBase:
    """Perform an action with the dice typed in the form; show the page it came from, or `to`.

    `quiet` leaves out the message, for a page that itself shows all that happened.
    """
    typed = {
        name.removeprefix(FIELD_PREFIX): join_boxes(values)
        for name, values in request.POST.lists()
        if name.startswith(FIELD_PREFIX)
    }
    moment = request.POST.get("moment")
    result = perform(request.scope, action, key=_key(request), moment=moment, typed=typed)
    request.scope = result.scope
    return _show(request, result.entry, to, quiet)


def refusal_reply(request: Request, refusal: Refusal) -> HttpResponseBase:
    # The second of two taps may fail before it reaches the write path, since the first has
    # changed what its form allows.
    key = _key(request)
    if key and (first := key.first_result(request.scope.campaign.id)):
        request.scope = scope_for(request.user.pk, first.campaign_id)
        return _show(request, first, None)
    if isinstance(refusal, InvalidForm):
        return refuse(request, refusal.form)
    if isinstance(refusal, RefusalWithOffer):
        offers, quote = refusal.offers, refusal.quote
        return refuse(request, refusal.message, refusal.field, offers=offers, quote=quote)
    status = 403 if isinstance(refusal, Forbidden) else 422
    return refuse(request, refusal.message, refusal.field, status=status)


def _key(request: Request) -> IdempotencyKey | None:
    """A page's forms share one key, so it is combined with this form's address and values."""
    if not request.POST.get("key"):
        return None
    fields = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    files = [(name, [(f.name, f.size) for f in sent]) for name, sent in request.FILES.lists()]
    return IdempotencyKey(request.user.pk, repr((request.path, fields, files)))


def _show(request: Request, entry: Entry, to: Destination, quiet: bool = False) -> HttpResponseBase:
    scope = request.scope
    destination = to(entry) if callable(to) else to
    if quiet:
        return done(request, "", to=destination)
    if entry.secret and not scope.is_referee:
        return done(request, SENT_IN_SECRET, to=destination)
    may_undo = scope.is_member and why_not_undo(scope, entry) is None
    return done(
        request,
        entry.text,
        undo_url=url("undo", entry.campaign_id, entry.id) if may_undo else None,
        to=destination,
        dice=[(die["sides"], die["value"], die["typed"]) for die in entry.dice],
    )
