import os
from pathlib import Path

import dj_database_url

from treasure_trek.web.settings import *  # noqa: F403

BASE_DIR = Path(__file__).resolve().parent.parent
SECRET_KEY = os.environ.get("TREASURE_TREK_SECRET_KEY", "")
DEBUG = False
ALLOWED_HOSTS = ["*"]

INSTALLED_APPS = [
    "treasure_trek",
    "play",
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
    "ninja",
]

ROOT_URLCONF = "treasure_trek.urls"
DATABASES = {"default": dj_database_url.config(default="postgres:///treasure_trek")}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
AUTH_USER_MODEL = "accounts.User"
USE_I18N = False
TIME_ZONE = "UTC"
