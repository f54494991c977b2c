from urllib.parse import urlencode

from django import forms
from django.http import HttpResponse, HttpResponseBase, HttpResponseRedirect

from campaigns.notes import notes_editor, posted_draft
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
from campaigns.scope import CampaignScope
from characters.queries import party
from play.models import Claim, GameSession, Stage
from play.sessions import queries
from play.sessions.actions import finds as find_actions, sessions
from play.sessions.actions.awards import AmendSession, ApproveSession, StalePreview
from play.sessions.amendments import plan_amendment
from play.sessions.awards import roster, shown_proposal
from play.sessions.forms import (
    AcceptAllForm,
    AdjustmentForm,
    AmendmentForm,
    ApprovalForm,
    CorrectionForm,
    KillForm,
    NewTreasureForm,
    OlderForm,
    TitleForm,
)
from play.sessions.panels import finders, finds_context, logging_context, past_sessions
from play.sessions.recaps import notes_on, recap_of
from rules.engine.money import NO_GOLD
from rules.engine.refusal import Refusal
from rules.fields import MoneyField
from web.addresses import url
from web.errors import Gone
from web.replies import done


@page_view
@cached_page
def session(request: Request) -> Page:
    scope, older = request.scope, OlderForm(request.GET)
    before = older.cleaned_data["before"] if older.is_valid() else None
    if current := queries.open_session(scope):
        return _open_page(request, current, before)
    context = {**purse_context(scope), "past": past_sessions(scope, before)}
    return Page("play/sessions/between.html", context)


@page_view
def session_recap(request: Request, number: int) -> HttpResponse:
    scope = request.scope
    shown = queries.session_numbered(scope, number)
    if not shown.is_settled:
        _enter(scope, shown)
    return _numbered(request, number=number)


def _enter(scope: CampaignScope, session: GameSession) -> None:
    """An open session's pages are about a party that is in it."""
    parties = queries.parties_in(scope, session.number)
    if parties and scope.party not in parties:
        scope.party_id = parties[0].id


@cached_page
def _numbered(request: Request, number: int) -> Page:
    shown = queries.session_numbered(request.scope, number)
    if not shown.is_settled:
        return _open_page(request, shown)
    return Page("play/sessions/recap.html", recap_context(request.scope, shown))


def _open_page(request: Request, current: GameSession, before: int | None = None) -> Page:
    scope = request.scope
    context = {
        **finds_context(scope, current),
        **logging_context(scope, suggest_monsters=scope.is_referee),
        **purse_context(scope),
        **notes_context(scope, current),
        "preview": shown_proposal(scope, current) if current.stage == Stage.ENDED else None,
        "attendees": [(each, queries.is_present(scope, each)) for each in roster(scope)],
        "past": past_sessions(scope, before),
    }
    return Page("play/sessions/open.html", context)


@referee_action
def begin_session(request: Request) -> HttpResponseBase:
    return submit(request, sessions.OpenSession())


@referee_action
def end_session(request: Request) -> HttpResponseBase:
    return submit(request, sessions.EndSession(), to=url("session", request.scope.campaign.id))


@referee_action
def resume_session(request: Request) -> HttpResponseBase:
    return submit(request, sessions.ResumeSession())


@referee_action
def name_session(request: Request, number: int) -> HttpResponseBase:
    return submit(request, sessions.NameSession(number, cleaned(TitleForm(request.POST))["title"]))


@referee_action
def set_attendance(request: Request, character_id: int) -> HttpResponseBase:
    return submit(request, sessions.SetAttendance(character_id, bool(request.POST.get("present"))))


@action_view
def log_treasure(request: Request) -> HttpResponseBase:
    return submit(request, find_actions.LogTreasure(**cleaned(NewTreasureForm(request.POST))))


@action_view
def log_kill(request: Request) -> HttpResponseBase:
    return submit(request, find_actions.LogKill(**cleaned(KillForm(request.POST))))


@referee_action
def accept_finds(request: Request) -> HttpResponseBase:
    return submit(request, find_actions.AcceptAll(**cleaned(AcceptAllForm(request.POST))))


@referee_action
def accept_find(request: Request, claim_id: int) -> HttpResponseBase:
    return submit(request, find_actions.AcceptFind(claim_id))


@referee_page
def find_page(request: Request, claim_id: int) -> HttpResponseBase:
    scope = request.scope
    found = scope.find(Claim, claim_id)
    if found is None:
        raise Gone("That find is no longer there.", url("session", scope.campaign.id))
    session = scope.get(GameSession, found.session_id)
    _enter(scope, session)
    for shown in [] if session.is_settled else queries.shown_finds(scope, session):
        if shown.id == claim_id:
            context = {"claim": shown, "session": session, "finders": finders(party(scope))}
            return page(request, "play/sessions/find.html", context)
    return HttpResponseRedirect(url("session_recap", scope.campaign.id, session.number))


@referee_action
def correct_find(request: Request, claim_id: int) -> HttpResponseBase:
    action = find_actions.CorrectFind(claim_id, **cleaned(CorrectionForm(request.POST)))
    return submit(request, action, to=url("session", request.scope.campaign.id))


@referee_action
def reject_find(request: Request, claim_id: int) -> HttpResponseBase:
    action = find_actions.RejectFind(claim_id, keep_coins=bool(request.POST.get("keep_coins")))
    back = url("session", request.scope.campaign.id) if request.POST.get("back") else None
    return submit(request, action, to=back)


@referee_action
def adjust_award(request: Request, character_id: int) -> HttpResponseBase:
    return submit(
        request, sessions.AdjustAward(character_id, **cleaned(AdjustmentForm(request.POST)))
    )


@referee_action
def approve_session(request: Request) -> HttpResponseBase:
    data = cleaned(ApprovalForm(request.POST))
    return submit(
        request,
        ApproveSession(data["seen"], tuple(data["rejecting"])),
        to=lambda entry: url("session_recap", entry.campaign_id, entry.session_number or 0),
    )


@referee_page
def amend_session(request: Request, number: int) -> HttpResponseBase:
    scope = request.scope
    session = queries.session_numbered(scope, number)
    if not session.is_settled:
        return HttpResponseRedirect(url("session", scope.campaign.id))
    form = AmendmentForm(scope, session, request.GET if "preview" in request.GET else None)
    try:
        plan = plan_amendment(scope, session, form.amendment()) if form.is_valid() else None
    except Refusal as refusal:
        plan = None
        form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)
    context = {"session": session, "form": form, "plan": plan}
    return page(request, "play/sessions/amend.html", context)


@referee_action
def confirm_amendment(request: Request, number: int) -> HttpResponseBase:
    scope = request.scope
    form = AmendmentForm(scope, queries.session_numbered(scope, number), request.POST)
    typed = {name: request.POST[name] for name in form.fields if request.POST.get(name)}
    preview = url("amend_session", scope.campaign.id, number)
    preview += f"?{urlencode(typed | {'preview': 'on'})}"
    if "preview" in request.POST:
        return done(request, "", to=preview)
    data = cleaned(form)
    action = AmendSession(number, form.amendment(), data["reason"], data["seen"])
    try:
        return submit(request, action, to=url("session_recap", scope.campaign.id, number))
    except StalePreview as stale:
        return done(request, f"{stale.message} Here is a new one.", to=preview)


def purse_context(scope: CampaignScope) -> Context:
    if not (scope.is_referee and scope.party.purse):
        return {"sharers": []}
    sharers = [(each.id, each.name) for each in party(scope)]
    return {"sharers": sharers, "sharing": [each.id for each in queries.present(scope)]}


@referee_action
def share_evenly(request: Request) -> HttpResponseBase:
    if not request.POST.get("chosen"):
        return submit(request, sessions.ShareEvenly())
    form = forms.Form(request.POST)
    form.fields["amount"] = MoneyField(required=False)
    choices = [(each.id, each.name) for each in party(request.scope)]
    form.fields["among"] = forms.TypedMultipleChoiceField(
        choices=choices, coerce=int, required=False
    )
    data = cleaned(form)
    return submit(request, sessions.ShareEvenly(data["amount"], tuple(data["among"])))


@referee_action
def share_by_amounts(request: Request) -> HttpResponseBase:
    names = {each.id: f"gold-{each.id}" for each in party(request.scope)}
    form = forms.Form(request.POST)
    for name in names.values():
        form.fields[name] = MoneyField(required=False, blank_as=NO_GOLD)
    data = cleaned(form)
    return submit(
        request, sessions.ShareByAmounts(tuple((pk, data[name]) for pk, name in names.items()))
    )


def recap_context(scope: CampaignScope, session: GameSession) -> Context:
    recap = recap_of(scope, session)
    return {
        **notes_context(scope, session),
        "session": session,
        "recap": recap,
        "preview": recap.preview,
        "last_number": queries.latest_sessions(scope, 1)[0].number,
        "worth": queries.worth,
    }


def notes_context(scope: CampaignScope, session: GameSession) -> Context:
    notes = notes_on(scope, session)
    mine = next((text for author, text in notes if author.id == scope.member.id), "")
    action = url("write_session_note", scope.campaign.id, session.number)
    return {"notes": notes, "mine": mine, "editor": notes_editor(scope, action, mine, "Your notes")}


@action_view
def write_session_note(request: Request, number: int) -> HttpResponseBase:
    return submit(request, sessions.WriteSessionNote(number, posted_draft(request)))
