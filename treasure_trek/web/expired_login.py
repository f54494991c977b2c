"""Django sends a logged-out POST to the login page and drops it. This keeps what was typed."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse

from accounts.forms import LoginForm
from accounts.views.login import login_page
from treasure_trek.web.addresses import form_page
from treasure_trek.web.pages import is_htmx
from treasure_trek.web.unsent import Unsent

View = Callable[[HttpRequest], HttpResponse]


def expired_login_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code == 302 and response["Location"].startswith(
            f"{settings.LOGIN_URL}?next="
        ):
            return _ask_to_log_in(request, response)
        return response

    return middleware


def _ask_to_log_in(request: HttpRequest, redirect: HttpResponse) -> HttpResponse:
    if request.method == "POST":
        redirect = redirect_to_login(form_page(request))
    if is_htmx(request):
        return HttpResponse(status=401, headers={"HX-Redirect": redirect["Location"]})
    if request.method != "POST":
        return redirect
    # The status stays a redirect for a form with nothing worth keeping.
    unsent = Unsent.of(request)
    if not any(unsent.values.values()):
        return redirect
    return login_page(request, LoginForm(request), unsent=unsent.packed(), status=401)
