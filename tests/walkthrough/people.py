"""People at their screens, who know only the words and controls that they can see."""

import re
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from playwright.sync_api import Locator, Page, expect

from tests.fixtures.browser import settled


def phrase(text):
    """The words in order, however they are spaced, and not as part of a longer number."""
    words = r"\s*".join(re.sub(r"[.+*?()\[\]|$^]", r"\\\g<0>", word) for word in text.split())
    return re.compile(rf"(?<![\d,.−]){words}(?!\d|[,.]\d)", re.IGNORECASE)


@dataclass(frozen=True)
class Person:
    page: Page
    by_touch: bool
    # The part of the page that they are looking at, if not all of it.
    part: Locator | None = None
    taps: list[Locator] = field(default_factory=list)

    def _find(self, role, name, exact=False):
        return (self.part or self.page).get_by_role(role, name=name, exact=exact)

    def _use(self, control):
        control.tap() if self.by_touch else control.click()
        self.taps.append(control)
        settled(self.page)

    @contextmanager
    def within_taps(self, most):
        before = len(self.taps)
        yield
        assert len(self.taps) - before <= most

    def at(self, role, name):
        return replace(self, part=self._find(role, name))

    def under(self, heading):
        """The innermost panel or row with this heading."""
        boxes = self.page.locator("section, article, li", has=self._find("heading", heading))
        return replace(self, part=boxes.last)

    def presses(self, name, exact=False):
        self._use(self._find("button", name, exact).first)

    def opens(self, name, exact=False):
        """Presses a button, and looks at the dialog that comes up."""
        self.presses(name, exact)
        return replace(self, part=self.page.get_by_role("dialog"))

    def follows(self, name, exact=False):
        self._use(self._find("link", name, exact).first)

    def goes_to(self, tab):
        tabs = self.page.get_by_role("navigation")
        link = tabs.get_by_role("link", name=tab, exact=True)
        if not link.count():
            self._use(tabs.get_by_role("button", name="More"))
        self._use(link.last)

    def unfolds(self, summary):
        fold = (self.part or self.page).get_by_role("group").filter(has_text=summary).last
        if fold.get_attribute("open") is None:
            self._use(fold.get_by_text(summary).first)

    def picks(self, *names, role="radio"):
        for name in names:
            self._use(self._find(role, name))

    def selects(self, label, option):
        self._find("combobox", label).select_option(label=option)

    def types(self, values):
        for label, value in values.items():
            boxes = (self.part or self.page).get_by_label(re.compile(f"^\\s*{re.escape(label)}"))
            boxes.and_(self.page.locator("input:visible")).fill(str(value))

    def sees(self, *texts):
        for text in texts:
            expect(self._sight).to_contain_text(phrase(text), use_inner_text=True)

    def spots(self, role, name):
        """Without scrolling."""
        expect(self._find(role, name)).to_be_in_viewport()

    def sees_no(self, text):
        expect(self._sight).not_to_contain_text(phrase(text), use_inner_text=True)

    def sees_in_order(self, *texts):
        expect(self._sight.get_by_role("listitem")).to_contain_text(texts)

    def is_told(self, text):
        """By the message that follows an action, or a refusal."""
        said = self.page.get_by_role("status").or_(self.page.get_by_role("alert"))
        expect(said.filter(has_text=phrase(text)).last).to_be_in_viewport()

    @property
    def _sight(self):
        return self.part or self.page.get_by_role("main")


@dataclass(frozen=True)
class Group:
    setup_link: str
    referee: Person
    brannoc: Person
    zoe: Person

    @property
    def players(self):
        return self.brannoc, self.zoe
