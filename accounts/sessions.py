"""A session engine and an authentication backend that identify the viewer in one query.

Postgres is given only a digest of a session's key, so no log or backup of its holds a cookie.
"""

from contextvars import ContextVar
from functools import lru_cache
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.base_session import AbstractBaseSession

from accounts.models import Session, User
from database import sql
from database.sql import run_prepared

# Django gives a backend the user's id but not the request, so the user is handed over here.
_just_loaded: ContextVar[User | None] = ContextVar("just_loaded", default=None)

# Every request runs this, and compiling it through the ORM costs more than running it.
_USER_FIELDS = [field.attname for field in User._meta.concrete_fields]
_COLUMNS = [*(f"person.{name}" for name in _USER_FIELDS), "session_data", "session_key"]
LOGIN_WIDTH, LOGIN_COLUMNS = len(_COLUMNS), ", ".join(_COLUMNS)
LOGINS = """(SELECT * FROM accounts_session WHERE expire_date > now()) session
    LEFT JOIN accounts_user person ON person.id = session.user_id"""
_LOGIN = f"SELECT {LOGIN_COLUMNS} FROM {LOGINS} WHERE session_key = %s"
LOGIN_CHANNEL = "login_changed"


def _digest(key: str | None) -> str:
    return sha256((key or "").encode()).hexdigest()[:40]


class SessionStore(db.SessionStore):
    # Its `LOGIN_COLUMNS`. A query that reads them with something else saves `load` its own.
    row: tuple[Any, ...] = ()
    # Set for a change that is only a convenience, so that a read-only database still shows pages.
    may_go_unsaved = False

    @property
    def stored_key(self) -> str:
        return _digest(self.session_key)

    @classmethod
    def get_model_class(cls) -> type[Session]:
        return Session

    def create_model_instance(self, data: dict[str, Any]) -> AbstractBaseSession:
        session = super().create_model_instance(data)
        assert isinstance(session, Session)
        session.session_key = _digest(session.session_key)
        session.user_id = data.get(SESSION_KEY)
        return session

    def exists(self, session_key: str) -> bool:
        return super().exists(_digest(session_key))

    def delete(self, session_key: str | None = None) -> None:
        if key := session_key or self.session_key:
            super().delete(_digest(key))

    def save(self, must_create: bool = False) -> None:
        try:
            super().save(must_create)
        except UpdateError as error:
            if self.may_go_unsaved:
                return
            # Django takes any failure for a logout, and would tell the user to start afresh.
            failure = error.__context__
            if failure and failure.__cause__:
                raise failure from failure.__cause__
            raise

    def load(self) -> dict[str, Any]:
        _just_loaded.set(None)
        for row in [self.row] if self.row else run_prepared(_LOGIN, [self.stored_key]):
            *user, data, _ = row
            if any(user):
                _just_loaded.set(sql.table(User).build(user))
            return dict(_decoded(data, settings.SECRET_KEY))
        # As Django's own engines do, so that the next save makes a new key.
        self._session_key = None
        return {}


@lru_cache(maxsize=4096)
def _decoded(data: str, signed_with: str) -> dict[str, Any]:
    """Checking the signature costs as much as the query. Sessions hold only plain values."""
    return SessionStore().decode(data)


class SessionUserBackend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        user = _just_loaded.get()
        _just_loaded.set(None)
        if user is None or user.pk != user_id:
            return super().get_user(user_id)
        return user if self.user_can_authenticate(user) else None


def recheck_streams(user_id: int) -> None:
    """Call after ending any of a user's logins, so that the streams which used it end too."""
    sql.run("SELECT pg_notify(%s, %s)", [LOGIN_CHANNEL, str(user_id)])
