"""Axe, a narrow phone and a zoomed laptop, on every page that the routes list."""

import pytest
from django.conf import settings

from tests.fixtures.browser import DESKTOP, PHONE, axe_findings, settled, sticking_out
from tests.safety.routes import ANYONE, ROUTES
from tests.safety.walking import scene_for

# At 200%, a laptop's 1280×800 is laid out as 640×400.
SMALL_SCREENS = ((320, 640), (640, 400))
# Each person's screen, and which of the pages open to them differ from what the others see.
VISITS = {
    "referee": (DESKTOP, lambda route: True),
    "owner": (PHONE, lambda route: route.allowed != ANYONE),
    "player": (PHONE, lambda route: "{character_id}" in route.address),
    "admin": (DESKTOP, lambda route: "referee" not in route.allowed or route.name == "account"),
    "stranger": (PHONE, lambda route: True),
}


def pages_for(who, world):
    """Each route's reply, where that is a page and not a file or a redirect."""
    _, is_wanted = VISITS[who]
    for route in ROUTES:
        if route.method == "GET" and who in route.allowed and is_wanted(route):
            with scene_for(route, world) as scene:
                request = route.request(world)
                reply = scene.send(request, world.visitors[who])
            if reply.status_code == 200 and reply.get("Content-Type", "").startswith("text/html"):
                yield request.path, reply


def show(page, path, reply):
    """The live server cannot see a scene that was rolled back, so it serves only the assets."""
    page.route(
        f"**{path}", lambda it: it.fulfill(body=reply.content, headers=dict(reply.headers)), times=1
    )
    page.goto(path)
    settled(page)


@pytest.mark.long
@pytest.mark.parametrize("who", VISITS)
def test_every_page_passes_axe_in_both_themes_and_holds_on_small_screens(screens, world, who):
    page = screens.open(VISITS[who][0])
    if session := world.visitors[who].session:
        cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session, "url": screens.base_url}
        page.context.add_cookies([cookie])
    faults, pages = [], list(pages_for(who, world))
    for path, reply in pages:
        show(page, path, reply)
        too_wide = (fault for size in SMALL_SCREENS for fault in sticking_out(page, *size))
        faults += [f"{path}: {fault}" for fault in (*axe_findings(page), *too_wide)]
    assert len(pages) >= 5
    assert not faults, "\n".join(faults)
