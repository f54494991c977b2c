"""Password-reset links, which an admin hands over in person since there is no e-mail."""

from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from accounts.models import User


def reset_path(user: User) -> str:
    """Works for three days, or until its owner next logs in or changes their password."""
    person = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("reset_password", args=[person, default_token_generator.make_token(user)])
