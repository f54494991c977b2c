"""Importing these starts nothing and touches no folder; `cli.py` does that for each command."""

import os

from treasure_trek.hosting import bridge, cluster, connections, environment, logs, public_site
from treasure_trek.hosting.data_folder import DataFolder
from treasure_trek.web.settings import *  # noqa: F403

_data = DataFolder.chosen()

DEBUG = False
SECRET_KEY = os.environ.get(environment.SECRET_KEY, "")
LISTENING_ON = os.environ.get(environment.LISTENING_ON)
PUBLIC_URL = environment.public_url()
globals().update(public_site.settings_for(PUBLIC_URL))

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
