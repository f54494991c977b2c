"""Making an account, and who may."""

from datetime import timedelta

from django.contrib import auth
from django.http import HttpRequest
from django.utils import timezone

from accounts.forms import SignUpForm
from accounts.models import SiteSettings, User
from accounts.sessions import SessionStore

MOST_SIGN_UPS_AN_HOUR = 200
TOO_MANY_SIGN_UPS = "A great many people have just signed up. Try again in an hour."


def log_in(request: HttpRequest, user: User) -> None:
    auth.login(request, user, backend="accounts.sessions.SessionUserBackend")
    # Nothing else runs on a schedule, and logins are what leave sessions behind.
    SessionStore.clear_expired()


def sign_up(request: HttpRequest, form: SignUpForm) -> User | None:
    """Makes the account and logs it in; None if the form has errors. The caller checks who may."""
    user = form.save_if_valid()
    if user is not None:
        log_in(request, user)
    return user


def sign_up_is_open() -> bool:
    return SiteSettings.objects.filter(open_sign_up=True).exists()


def too_many_sign_ups() -> bool:
    recent = User.objects.filter(date_joined__gt=timezone.now() - timedelta(hours=1))
    return recent.count() >= MOST_SIGN_UPS_AN_HOUR
