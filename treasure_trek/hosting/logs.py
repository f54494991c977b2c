"""Logs for standard output. Set-up, invite and reset links carry their secrets in the path."""

import logging
import re
from copy import copy
from typing import Any

from django.http import HttpRequest
from django.urls import Resolver404, resolve

from treasure_trek.hosting.outages import outage_of

# Postgres quotes the row at fault, whatever is in it.
ROW_DETAIL = re.compile(r"^DETAIL: .*?(?=\n\n|\Z)", re.MULTILINE | re.DOTALL)
SHORTEST_SECRET = 12


def logging_settings(*, serving: bool) -> dict[str, Any]:
    # Another command's standard output is its result, which a script may be reading.
    stream = "ext://sys.stdout" if serving else "ext://sys.stderr"
    layout = "%(asctime)s %(levelname)s %(name)s: %(message)s"
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"discreet": {"()": DiscreetFormatter, "fmt": layout}},
        "handlers": {
            "console": {"class": "logging.StreamHandler", "stream": stream, "formatter": "discreet"}
        },
        "root": {"handlers": ["console"], "level": "WARNING"},
        "loggers": {
            "django": {"handlers": [], "level": "WARNING"},
            # A refusal or a mistyped address is no news to the host.
            "django.request": {"level": "ERROR"},
        },
    }


class DiscreetFormatter(logging.Formatter):
    """Names a request by its route, not its path."""

    def format(self, record: logging.LogRecord) -> str:
        record = _without_needless_traceback(copy(record))
        request = getattr(record, "request", None)
        hidden = _stand_ins(request) if isinstance(request, HttpRequest) else {}
        text = ROW_DETAIL.sub("DETAIL: (left out)", super().format(record))
        for secret, stand_in in hidden.items():
            text = text.replace(secret, stand_in)
        return text


def _without_needless_traceback(record: logging.LogRecord) -> logging.LogRecord:
    error = record.exc_info[1] if record.exc_info else None
    if outage := outage_of(error):
        record.msg, record.args = f"{record.getMessage()}: {outage.value} ({error})", None
    if outage or record.name.startswith("django.security"):
        record.exc_info = record.exc_text = None
    return record


def _stand_ins(request: HttpRequest) -> dict[str, str]:
    if len(request.path) < SHORTEST_SECRET:
        return {}
    try:
        match = resolve(request.path_info)
    except Resolver404:
        route, parts = "(no such page)", {}
    else:
        route, parts = f"/{match.route}", match.kwargs
    as_logged = request.path.encode("unicode_escape").decode()
    texts = {part: f"<{name}>" for name, part in parts.items() if isinstance(part, str)}
    long_texts = {part: name for part, name in texts.items() if len(part) >= SHORTEST_SECRET}
    return {as_logged: route, request.path: route, **long_texts}
