"""From a tap to its painted result, on a phone whose CPU is a quarter as fast as this one."""

import json
import shutil
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Locator, sync_playwright

from benchmarks.figures import Figure
from tests.fixtures.browser import PHONE, QUIET
from tests.fixtures.server import CHECKOUT, Installation, Server

SLOWDOWN = 4
SHARE_OF_OLDER = 0.5
WARM_UP = 2
PRESS_MS = 80
# Long enough for the last update to end, and for two taps not to be a double tap.
PAUSE_MS = 400
# A message posted from an animation frame arrives once that frame has been painted.
STOPWATCH = """(selector) => {
    const text = () => document.querySelector(selector)?.textContent;
    const before = text(), channel = new MessageChannel();
    let lifted;
    addEventListener("pointerup", (event) => (lifted = event.timeStamp), { once: true });
    new MutationObserver((_, observer) => {
        if (text() === before) return;
        observer.disconnect();
        requestAnimationFrame(() => channel.port2.postMessage(0));
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
    window.waited = new Promise((resolve, reject) => {
        channel.port1.onmessage = () => resolve(performance.now() - lifted);
        setTimeout(reject, 30_000, `The tap did not change ${selector}.`);
    });
}"""


class Phone:
    """The first player of one version's sample campaign."""

    def __init__(self, browser: Browser, installation: Installation, server: Server) -> None:
        player = json.loads(installation.run("demo", "--json").stdout)["players"][0]
        self.sheet = server.url + player["sheet"]
        self.page = browser.new_context(**PHONE).new_page()
        with server.logged_in(player) as client:
            cookies = [
                {"name": k, "value": v, "url": server.url} for k, v in client.cookies.items()
            ]
        self.page.context.add_cookies(cookies)
        self.devtools = self.page.context.new_cdp_session(self.page)

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def time(self, control: Locator, changes: str) -> float:
        """Milliseconds from the finger lifting until the element `changes` shows new text."""
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        self.page.evaluate(STOPWATCH, changes)
        self.page.wait_for_timeout(PAUSE_MS)
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self._touch("touchStart", finger)
        self.page.wait_for_timeout(PRESS_MS)
        self._touch("touchEnd")
        waited = self.page.evaluate("waited")
        # Slowing keeps a core busy, which would count against the other version.
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        self.page.wait_for_timeout(PAUSE_MS)
        return waited

    def _touch(self, kind: str, *fingers: dict[str, float]) -> None:
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [*fingers]})


def change_hp(phone: Phone, turn: int) -> float:
    """A hit of 5 and a healing of 9 by turns, so that the character lives."""
    phone.button("Damage or heal").tap()
    phone.page.locator("#change-hp .choice").nth(8 if turn % 2 else 4).tap()
    return phone.time(phone.button("Heal" if turn % 2 else "Take a hit"), ".vitals")


def choose_item(phone: Phone, turn: int) -> float:
    """The first item is chosen and let go by turns."""
    return phone.time(phone.page.locator("a.tile").first, ".item-card")


# Each tap's page, from the sheet's address.
TAPS = {"tap-hp": ("", change_hp), "tap-item": ("gear/", choose_item)}


def tap_figures(
    installation: Installation, server: Server, older: str | None, rounds: int
) -> list[Figure]:
    """The versions take turns, so that other load on the machine falls on both alike."""
    with ExitStack() as stack:
        browser = stack.enter_context(_chromium())
        phones = [Phone(browser, installation, server)]
        if older:
            manage = stack.enter_context(_checkout(older)) / "manage.py"
            other = stack.enter_context(Installation(command=(sys.executable, str(manage))))
            phones.append(Phone(browser, other, other.serve()))
        return [figure for name in TAPS for figure in _figures(name, phones, rounds)]


def _figures(name: str, phones: list[Phone], rounds: int) -> list[Figure]:
    path, tap = TAPS[name]
    waits = defaultdict(list)
    for phone in phones:
        phone.page.goto(phone.sheet + path)
    for turn in range(WARM_UP + rounds):
        for phone in phones:
            waits[phone].append(tap(phone, turn))
    now, *older = (round(median(waits[phone][WARM_UP:])) for phone in phones)
    if not older:
        return [Figure(name, now, "ms")]
    return [
        Figure(name, now, "ms", older[0] * SHARE_OF_OLDER),
        Figure(f"{name}-older", older[0], "ms"),
    ]


@contextmanager
def _chromium() -> Iterator[Browser]:
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@contextmanager
def _checkout(folder_or_ref: str) -> Iterator[Path]:
    if Path(folder_or_ref, "manage.py").exists():
        yield Path(folder_or_ref).resolve()
        return
    files = subprocess.run(["git", "archive", folder_or_ref], cwd=CHECKOUT, stdout=subprocess.PIPE)
    if files.returncode:
        sys.exit(f"{folder_or_ref} is neither a checkout's folder nor a commit.")
    with TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=files.stdout, check=True)
        yield Path(folder)
