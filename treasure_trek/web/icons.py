"""Icons are symbols of one sprite, static/icons.svg."""

import re
from functools import cache

from django.conf import settings
from markupsafe import Markup

from treasure_trek.web.addresses import static


@cache
def icon(name: str) -> Markup:
    """A decorative icon. The control that holds it needs a text label."""
    if name not in _names():
        raise LookupError(f"static/icons.svg has no icon called {name!r}")
    html = Markup('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>')
    return html.format(static("icons.svg"), name)


@cache
def _names() -> frozenset[str]:
    sprite = (settings.ASSETS_DIR / "static" / "icons.svg").read_text(encoding="utf-8")
    return frozenset(re.findall(r'<symbol id="([^"]+)"', sprite))
