"""Axe, a small phone, large text and a zoomed laptop, on every page that the routes list."""

import pytest
from django.conf import settings

from tests.fixtures.browser import DESKTOP, PHONE, axe_findings, settled, sticking_out
from tests.safety import routes
from tests.safety.routes import ANYONE, MEMBER, REFEREE, ROUTES
from tests.safety.small_screens import on_a_small_phone, overflows, small_targets, unfold
from tests.safety.walking import Route, scene_for
from tests.safety.world import PLACE

# At 200%, a laptop's 1280×800 is laid out as 640×400.
ZOOMED = (640, 400)
# Each person's screen, and which of the pages open to them differ from what the others see.
VISITS = {
    "referee": (DESKTOP, lambda route: True),
    "owner": (PHONE, lambda route: route.allowed != ANYONE),
    "player": (PHONE, lambda route: "{character_id}" in route.address),
    "admin": (DESKTOP, lambda route: "referee" not in route.allowed or route.name == "account"),
    "stranger": (PHONE, lambda route: True),
}
WAGES_DUE = (routes.hired, routes.a_dawn)
HIRELING = {"character_id": "newest_character"}
# States that change what a page holds, but not who may see it.
OTHER_STATES = (
    Route("GET", "sheet", MEMBER, after=WAGES_DUE),
    Route("GET", "story", REFEREE, using=HIRELING, after=WAGES_DUE),
    Route("GET", "referee_screen", REFEREE, after=(*WAGES_DUE, routes.fight_over)),
    Route("GET", "grid", MEMBER, after=tuple(routes.exploring)),
    Route("GET", "map", REFEREE, after=(routes.map_shown,)),
    Route("POST", "add_place", REFEREE, "text=" + PLACE),
)


def pages_for(who, world):
    """Each route's reply, where that is a page and not a file or a redirect."""
    _, is_wanted = VISITS[who]
    for route in (*(each for each in ROUTES if each.method == "GET"), *OTHER_STATES):
        if who in route.allowed and is_wanted(route):
            with scene_for(route, world) as scene:
                request = route.request(world)
                reply = scene.send(request, world.visitors[who])
            assert reply.status_code == 200 or route not in OTHER_STATES, route
            if reply.status_code == 200 and reply.get("Content-Type", "").startswith("text/html"):
                yield request.path, reply


def show(page, path, reply):
    """The live server cannot see a scene that was rolled back, so it serves only the assets."""
    page.route(
        f"**{path}", lambda it: it.fulfill(body=reply.content, headers=dict(reply.headers)), times=1
    )
    page.goto(path)
    settled(page)


def faults_of(page, path, passed_looks):
    unfold(page)
    yield from axe_findings(page, passed_looks)
    yield from sticking_out(page, *ZOOMED)
    with on_a_small_phone(page) as set_text:
        yield from overflows(page)
        # The admin's pages are Django's own, with its sizes in pixels.
        if not path.startswith("/admin/"):
            yield from small_targets(page)
            for blank in page.locator(".icon-only:visible:not(:has(.icon:visible))").all():
                yield f"{blank.text_content()} has no icon"
            set_text(200)
            yield from (f"with text at 200%, {fault}" for fault in overflows(page))


@pytest.mark.long
@pytest.mark.parametrize("who", VISITS)
def test_every_page_passes_axe_in_both_themes_and_holds_on_small_screens(screens, world, who):
    page = screens.open(VISITS[who][0])
    if session := world.visitors[who].session:
        cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session, "url": screens.base_url}
        page.context.add_cookies([cookie])
    faults, passed_looks, pages = [], set(), list(pages_for(who, world))
    for path, reply in pages:
        show(page, path, reply)
        faults += [f"{path}: {fault}" for fault in faults_of(page, path, passed_looks)]
    assert len(pages) >= 5
    assert not faults, "\n".join(faults)
