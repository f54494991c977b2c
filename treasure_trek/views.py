"""The front page, with a person's campaigns and characters, the theme, and the app's manifest."""

from datetime import timedelta
from typing import cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.signup import sign_up_is_open
from campaigns.members.queries import MOST_CAMPAIGNS, places_of
from campaigns.models import Membership
from campaigns.settings.actions import start_campaign
from campaigns.settings.purging import erased_on
from campaigns.write import IdempotencyKey
from characters.models import Character, Status
from characters.queries import by_player
from rules.engine.refusal import Refusal
from web.addresses import static, url
from web.pages import render_page, theme_response
from web.replies import done, refuse

LONGEST_KEPT = timedelta(days=400)
A_DAY = 24 * 60 * 60


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        return render_page(
            request, "treasure_trek/welcome.html", {"sign_up_is_open": sign_up_is_open()}
        )
    places = list(places_of(request.user.pk))
    current = [each for each in places if each.campaign.deleted_at is None]
    refereed = [each.campaign for each in places if each.is_referee]
    context = {
        "places": current,
        "characters": _characters(current),
        "deleted": [(each, until) for each in refereed if (until := erased_on(each))],
        "most": MOST_CAMPAIGNS,
    }
    return render_page(request, "treasure_trek/home.html", context)


def _characters(places: list[Membership]) -> dict[int, list[Character]]:
    in_play = Character.objects.filter(
        player__in=places, status__in=(Status.PENDING, Status.ACTIVE)
    )
    return by_player(in_play.defer("notes").order_by("hireling", "id"))


@login_required
@require_POST
def new_campaign(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    name, page_key = request.POST.get("name", ""), request.POST.get("key")
    key = IdempotencyKey(user.pk, repr((request.path, page_key, name))) if page_key else None
    try:
        campaign = start_campaign(user, name, key).campaign
    except Refusal as refusal:
        return refuse(request, refusal.message, refusal.field)
    return done(request, f"You are the Referee of {campaign}.", to=url("campaign", campaign.id))


@require_safe
@never_cache
def theme(request: HttpRequest) -> HttpResponse:
    """Keeps the `chosen` theme in a cookie. Given the `system`'s, it switches from or to that."""
    response, chosen = HttpResponse(status=204), request.GET.get("chosen", "")
    if other := {"light": "dark", "dark": "light"}.get(request.GET.get("system", "")):
        chosen = "" if request.COOKIES.get("theme") == other else other
        response = theme_response(chosen)
    if chosen in ("light", "dark"):
        response.set_cookie("theme", chosen, LONGEST_KEPT, samesite="Lax", httponly=True)
    else:
        response.delete_cookie("theme", samesite="Lax")
    return response


# What a phone needs to put the app on its home screen. There is no service worker: installing needs
# none, and so no private page is ever kept by one.
@require_safe
@cache_control(public=True, max_age=A_DAY)
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {"src": static(f"app-icons/{side}.png"), "sizes": f"{side}x{side}", "purpose": purpose}
        for side in (192, 512)
        for purpose in ("any", "maskable")
    ]
    described = {
        "id": "/",
        "name": "Treasure Trek",
        "description": "Character sheets, dice and bookkeeping for your table.",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#f1e7cf",
        "theme_color": "#231b14",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")
