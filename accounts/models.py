from functools import lru_cache
from hashlib import sha256
from typing import TYPE_CHECKING, ClassVar

from django.conf import settings
from django.contrib.auth.models import AbstractUser, UserManager
from django.contrib.sessions.base_session import AbstractBaseSession
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from accounts.names import LONGEST_NAME, folded, tidy_name, validate_name

NAME_TAKEN = "Someone here already has that name. Add a surname or a number."

if TYPE_CHECKING:
    _TextField = models.TextField[str, str]
else:
    _TextField = models.TextField


class FoldedNameField(_TextField):
    """Folded in Python, since what Postgres makes of `Ë` depends on the server's locale."""

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        return folded(model_instance.serializable_value("username"))


class Users(UserManager["User"]):
    def named(self, name: str) -> models.QuerySet["User"]:
        return self.filter(folded_name=folded(name))

    def admins(self) -> models.QuerySet["User"]:
        """Those who can open the admin, and do anything there."""
        return self.filter(is_superuser=True, is_staff=True, is_active=True)

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(AbstractUser):
    """An account. It needs a name and a password, and no e-mail address."""

    username = models.CharField(
        "name",
        max_length=LONGEST_NAME,
        unique=True,
        validators=[validate_name],
        error_messages={"unique": NAME_TAKEN},
    )
    folded_name = FoldedNameField(unique=True, editable=False)

    objects: ClassVar[Users] = Users()

    REQUIRED_FIELDS = []

    def clean(self) -> None:
        self.username = tidy_name(self.username)
        if User.objects.named(self.username).exclude(pk=self.pk).exists():
            raise ValidationError({"username": NAME_TAKEN})

    @property
    def password_mark(self) -> str:
        return sha256(self.password.encode()).hexdigest()

    def get_session_auth_hash(self) -> str:
        return _session_hash(self.password, settings.SECRET_KEY)

    def check_password(self, raw_password: str) -> bool:
        """Django may hash a right password afresh. It is no new password, so the tokens stay."""
        before = self.password_mark
        is_right = super().check_password(raw_password)
        if self.password_mark != before:
            self.api_tokens.filter(password_mark=before).update(password_mark=self.password_mark)
        return is_right


@lru_cache(maxsize=4096)
def _session_hash(password: str, signed_with: str) -> str:
    """Every request checks it."""
    return AbstractUser.get_session_auth_hash(User(password=password))


class Session(AbstractBaseSession):
    """Django's session, with its user in a column so that one query can load both."""

    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")


class ApiToken(models.Model):
    """Lets a program read, and perhaps act, as its owner. Only a digest of the secret is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    # It works only while its owner's password is the one that it was made under.
    password_mark = models.CharField(max_length=64)
    may_act = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    last_used_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name


class SiteSettings(models.Model):
    """One row, made when it is first needed."""

    open_sign_up = models.BooleanField(
        "anyone may sign up",
        default=False,
        help_text="Otherwise people join through a campaign's invitation.",
    )
    setup_token = models.CharField(max_length=64, blank=True, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = "site settings"

    def __str__(self) -> str:
        return "Site settings"

    @classmethod
    def current(cls) -> "SiteSettings":
        return cls.objects.get_or_create(pk=1)[0]


def lock_account(user_id: int) -> None:
    """Makes one person's requests take turns. Take this lock before any campaign's."""
    User.objects.select_for_update(no_key=True).filter(id=user_id).first()
