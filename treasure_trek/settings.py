"""Importing these starts nothing and touches no folder; `cli.py` does that for each command."""

import os
from datetime import timedelta
from pathlib import Path

from treasure_trek.hosting import bridge, cluster, connections, environment, logs, public_site
from treasure_trek.hosting.data_folder import DataFolder

_PACKAGE = Path(__file__).resolve().parent
# A wheel keeps templates/ and static/ inside the package; a checkout has them beside it.
ASSETS_DIR = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

MIDDLEWARE = [
    "web.middleware.redirect_loop_middleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "web.middleware.content_security_middleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "campaigns.middleware.ScopeMiddleware",
    "accounts.middleware.PacingMiddleware",
    "web.middleware.AdminFieldsMiddleware",
    "accounts.middleware.expired_login_middleware",
    "axes.middleware.AxesMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS_DIR / "templates"],
        "OPTIONS": {"environment": "treasure_trek.templating.environment"},
    },
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    },
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STATICFILES_FINDERS = [
    "web.bundles.BundleFinder",
    "django.contrib.staticfiles.finders.AppDirectoriesFinder",
]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "treasure_trek.hosting.static_storage.StaticStorage"},
}
WHITENOISE_KEEP_ONLY_HASHED_FILES = True

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; object-src 'none'"
)
CSRF_FAILURE_VIEW = "web.errors.csrf_failure"
CSRF_COOKIE_HTTPONLY = True
LOGIN_URL = "/accounts/login/"

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "accounts.sessions.SessionUserBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
SESSION_ENGINE = "accounts.sessions"
# A group may meet once a month, and nobody wants to type a password at the table.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60

AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_USERNAME_CALLABLE = "accounts.throttling.attempted_name"
AXES_CLIENT_IP_CALLABLE = "accounts.throttling.client_address"
AXES_LOCKOUT_CALLABLE = "accounts.views.locked_out"
AXES_SENSITIVE_PARAMETERS = ["username", "ip_address", "unsent", "next", "csrfmiddlewaretoken"]
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_VERBOSE = False
_data = DataFolder.chosen()

DEBUG = False
SECRET_KEY = os.environ.get(environment.SECRET_KEY, "")
LISTENING_ON = os.environ.get(environment.LISTENING_ON)
PUBLIC_URL = environment.public_url()
DISCORD_API = environment.discord_api()

globals().update(public_site.settings_for(PUBLIC_URL))

INSTALLED_APPS = [
    "treasure_trek",
    "play",
    "maps",
    "adventures",
    "characters",
    "campaigns",
    "rules",
    "accounts",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.contrib.postgres",
    "django_htmx",
    "axes",
]

ROOT_URLCONF = "treasure_trek.urls"
DATABASES = {"default": connections.database_settings(cluster.database_url(_data))}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
AUTH_USER_MODEL = "accounts.User"
USE_I18N = False
TIME_ZONE = environment.time_zone()
STATIC_ROOT = _data.static
LOGGING = logs.logging_settings(serving=bool(LISTENING_ON))
DATA_UPLOAD_MAX_MEMORY_SIZE = bridge.LARGEST_FORM
