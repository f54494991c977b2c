"""A person at WebKit or Firefox, who knows only the words and controls that they can see."""

import time
from pathlib import Path

from tests.browsers.drivers import DriverError
from tests.walkthrough.people import phrase

PHONE, LAPTOP = (390, 664), (1280, 682)
PATIENCE = 60
_PAGE = Path(__file__).with_name("page.js").read_text()
_TAB, _ENTER = "\ue004", "\ue007"
_TEXT_BOX = "input:not([type=radio], [type=checkbox]), textarea"


class Person:
    def __init__(self, send, wifi):
        self._send, self.wifi = send, wifi
        send("SetTimeouts", script=3000 * PATIENCE)

    def asks(self, expression, *arguments):
        script = f"{_PAGE}\nreturn {expression}"
        return self._send("ExecuteScript", script=script, args=list(arguments))

    def _until(self, wanted, attempt):
        """A live update may replace a control at any moment, so a refused command is sent again."""
        deadline, refusal = time.monotonic() + PATIENCE, None
        while time.monotonic() < deadline:
            try:
                if result := attempt():
                    return result
            except DriverError as error:
                refusal = error
            time.sleep(0.1)
        raise AssertionError(f"No {wanted} in:\n{self.reads('body')}") from refusal

    def _use(self, selector, name, *commands):
        def attempt():
            found = self.asks("isSettled() && find(...arguments)", selector, name)
            for command, parameters in commands if found else ():
                self._send(command, id=next(iter(found.values())), **parameters)
            return found

        self._until(f"control named {name!r}", attempt)
        self._until("end to the request", lambda: self.asks("isSettled()"))

    def resizes_to(self, size):
        def attempt():
            frame = self.asks("[outerWidth - innerWidth, outerHeight - innerHeight]")
            self._send("SetWindowRect", width=size[0] + frame[0], height=size[1] + frame[1])
            return self.asks("[innerWidth, innerHeight]") == list(size)

        self._until(f"window of {size}", attempt)

    def visits(self, url):
        self._send("Navigate", url=url)

    def presses(self, *names):
        for name in names:
            self._use("button", name, ("ElementClick", {}))

    def follows(self, name):
        self._use("a", name, ("ElementClick", {}))

    def goes_to(self, tab):
        if not self.asks("all('nav a').some((link) => nameOf(link).startsWith(arguments[0]))", tab):
            self.presses("More")
        self._use("nav a", tab, ("ElementClick", {}))

    def unfolds(self, summary):
        if not self.asks("find('summary', arguments[0])?.parentElement.open", summary):
            self._use("summary", summary, ("ElementClick", {}))

    def picks(self, *names):
        for name in names:
            self._use("label:has([type=radio], [type=checkbox])", name, ("ElementClick", {}))

    def types(self, values):
        """A tuple is several dice, each with a box of its own."""
        for label, value in values.items():
            text = _TAB.join(map(str, value)) if isinstance(value, tuple) else str(value)
            keys = ("ElementSendKeys", {"text": text.replace("\n", _ENTER)})
            self._use(_TEXT_BOX, label, ("ElementClear", {}), keys)

    def taps(self, *squares):
        """On the map."""
        for square in squares:
            x, y = self.asks("pointOf(...arguments)", *square)
            move = {"type": "pointerMove", "x": x, "y": y}
            press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
            finger = {"type": "pointer", "id": "finger", "actions": [move, *press]}
            self._send("PerformActions", actions=[finger])
            self._until("end to the request", lambda: self.asks("isSettled()"))

    def finds(self, selector):
        self._until(selector, lambda: self.asks("!!document.querySelector(arguments[0])", selector))

    def reads(self, selector):
        return self.asks("words(arguments[0])", selector)

    def sees(self, *texts, within="body"):
        for text in texts:
            self._until(repr(text), lambda text=text: phrase(text).search(self.reads(within)))

    def sees_no(self, text):
        self._until(f"end to {text!r}", lambda: not phrase(text).search(self.reads("body")))

    def is_told(self, text):
        self.sees(text, within=".toast, [role=alert]")
