"""Drawing and importing in a real browser, by mouse, finger and keyboard."""

import json

from playwright.sync_api import expect

from maps.models import Door, Map
from rules.engine.grid import reach
from tests.factories.maps import blank, dungeon, explored, terrain, two_colours, vtt
from tests.fixtures.browser import assert_accessible, settled

ON_SCREEN = """([x, y]) => {
  const matrix = document.querySelector("#board > .map").getScreenCTM();
  const point = new DOMPoint(x, y).matrixTransform(matrix);
  return [point.x, point.y];
}"""


def at(page, x, y):
    return page.evaluate(ON_SCREEN, [x, y])


def drag(page, a, b):
    page.mouse.move(*at(page, *a))
    page.mouse.down()
    page.mouse.move(*at(page, *b), steps=3)
    page.mouse.up()


def choose(page, tool):
    page.get_by_role("radio", name=tool, exact=True).check()


def toast(page, text):
    expect(page.locator(".toast").last).to_contain_text(text)
    settled(page)


def view(page):
    return [float(n) for n in page.locator("#board > .map").get_attribute("viewBox").split()]


def test_a_referee_draws_by_mouse_and_keyboard(table, desktop):
    page = desktop(table.referee.user, table.referee.url("maps"))
    page.get_by_role("button", name="Start drawing").click()
    toast(page, "Began the map Level 1")
    page.get_by_role("button", name="Zoom in").click()
    looking = view(page)
    choose(page, "Room")
    drag(page, (15.5, 10.5), (18.5, 12.5))
    toast(page, "Drew a room")
    choose(page, "Door")
    page.mouse.click(*at(page, 18.9, 11.5))
    toast(page, "Drew a door")
    assert Door.objects.get().edge == ((18, 11), 2)
    assert view(page) == looking

    choose(page, "Corridor")
    page.locator("#board > .map").focus()
    for key in ("ArrowRight", "Enter", "Shift+ArrowRight", "Enter"):
        page.keyboard.press(key)
    toast(page, "Drew a corridor")
    map = Map.objects.get()
    assert list(reach(terrain(table, map), (19, 11), 9))[-1] == (24, 11)
    page.locator(".toast").last.get_by_role("button", name="Undo").click()
    toast(page, "Undid")
    assert not terrain(table, map).is_floor((24, 11))
    assert_accessible(page)


def test_a_phone_draws_with_two_taps_and_pinches_without_drawing(table, phone):
    map = blank(table, 12, 12)
    page = phone(table.referee.user, table.referee.url("map", map.id))
    choose(page, "Room")
    page.locator("#board").scroll_into_view_if_needed()
    for square in ((2.5, 2.5), (4.5, 5.5)):
        page.touchscreen.tap(*at(page, *square))
    toast(page, "Drew a room")

    width, (x, y) = view(page)[2], at(page, 6, 6)
    touch = page.context.new_cdp_session(page)
    for kind, apart in (("touchStart", 30), ("touchMove", 45), ("touchMove", 60), ("touchEnd", 0)):
        fingers = [{"x": x + way * apart, "y": y} for way in (-1, 1) if apart]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    settled(page)
    assert round(width / view(page)[2], 1) == 2
    assert len(reach(terrain(table, map), (2, 2), 99)) == 12


def test_a_file_is_refused_beside_its_box_and_a_good_one_opens(table, desktop):
    page = desktop(table.referee.user, table.referee.url("maps"))
    for text in ("words", json.dumps(vtt())):
        file = {"name": "mill.dd2vtt", "mimeType": "text/plain", "buffer": text.encode()}
        page.get_by_label("A map file").set_input_files(file)
        page.get_by_role("button", name="Import the map").press("Enter")
        if text == "words":
            expect(page.locator(".field .refusal")).to_contain_text("not a One Page Dungeon")
    toast(page, "Imported the map mill: 32 squares and 1 door.")
    expect(page.locator("#board image")).to_have_count(1)


def test_an_import_shows_its_step_until_the_reply_comes(table, desktop):
    page, held = desktop(table.referee.user, table.referee.url("maps")), []
    page.route("**/import/", lambda route: held.append(route))
    file = {"name": "mill.dd2vtt", "mimeType": "text/plain", "buffer": b"words"}
    page.get_by_label("A map file").set_input_files(file)
    with page.expect_request("**/import/"):
        page.get_by_role("button", name="Import the map").click()
    expect(page.locator(".upload-progress span:visible")).to_contain_text("of 2")
    held[0].continue_()
    expect(page.locator(".field .refusal")).to_be_visible()
    expect(page.locator(".upload-progress:visible")).to_have_count(0)


def test_a_file_that_is_too_large_is_refused_before_it_is_sent(table, desktop, tmp_path):
    page = desktop(table.referee.user, table.referee.url("maps"))
    with (path := tmp_path / "vast.dd2vtt").open("wb") as file:
        file.truncate(60 * 1024 * 1024 + 1)
    (box := page.get_by_label("A map file")).set_input_files(path)
    assert "The most is 60 MB" in box.evaluate("box => box.validationMessage")


def test_a_picture_is_lined_up_by_tapping_two_corners(table, desktop):
    page = desktop(table.referee.user, table.referee.url("maps"))
    file = {"name": "cave.png", "mimeType": "image/png", "buffer": two_colours((400, 200))}
    page.get_by_label("A picture of a map").set_input_files(file)
    canvas = page.locator("canvas")
    expect(canvas).to_be_visible()
    box = canvas.bounding_box()
    for x, y in ((0.1, 0.2), (0.9, 0.8)):
        canvas.click(position={"x": box["width"] * x, "y": box["height"] * y})
    page.locator("[name=across]").fill("16")
    page.get_by_role("button", name="Use the picture").click()
    toast(page, "Imported the map cave: 200 squares")


def test_a_reveal_reaches_a_player_live_and_a_stroke_survives_a_lost_connection(
    table, live_phone, live_desktop
):
    map = explored(table, dungeon(), ((1, 1), (2, 2)))
    player = live_phone(table.anna.user, table.anna.url("print_seen_map"))
    page = live_desktop(table.referee.user, table.referee.url("map", map.id))
    page.get_by_role("link", name="Doors and fog").click()
    choose(page, "Reveal")
    page.route("**/tool/", lambda route: route.abort(), times=1)
    drag(page, (1.5, 1.5), (5.5, 3.5))
    page.get_by_role("button", name="Retry").click()
    toast(page, "Revealed part")
    expect(player.locator("#floor-0")).to_have_attribute("d", "M1 2h1v1h-1zM2 1h4v3h-4z")
    assert page.locator("#explored-0 path").evaluate("path => path.getBBox().width") == 5
