"""What goes wrong on a small phone: a target too small for a finger, or text at 200% too wide."""

import re
from contextlib import contextmanager

from tests.fixtures.browser import BROKEN_WORDS, END_FADES, SIDEWAYS, broken_words

WIDTH = 320
# A number, and not the digits in a link's key.
NUMBER = re.compile(r"[\d,.%d]+")
SIDEWAYS_INSIDE = """(popover) =>
    popover.scrollWidth > popover.clientWidth + 1 ? [`${popover.id} scrolls sideways`] : []"""
# A label or an ::after can enlarge a control. WCAG exempts a link within a sentence.
SMALL_TARGETS = """(part) => {
    const isInline = (each) => getComputedStyle(each).display === "inline";
    const isProse = (node) => node.textContent.trim()
        && (!node.matches || isInline(node) && !node.matches("a") && !node.querySelector("a"));
    const isInASentence = (each) => isInline(each)
        && ([...each.parentElement.childNodes].some(isProse) || isInASentence(each.parentElement));
    const size = (each) => {
        const { width, height } = each.getBoundingClientRect();
        const after = getComputedStyle(each, "::after");
        const extra = after.position === "absolute" ? after : {};
        return [Math.max(width, parseFloat(extra.width) || 0),
            Math.max(height, parseFloat(extra.height) || 0)];
    };
    return [...part.querySelectorAll("a[href], button, input, select, textarea, summary")]
        .filter((each) => each.checkVisibility({ visibilityProperty: true }))
        .filter((each) => !each.closest(".visually-hidden, [inert], :disabled"))
        .filter((each) => !isInASentence(each))
        .filter((each) => [each, ...each.labels ?? []].every(
            (target) => Math.min(...size(target)) < 43.5))
        .map((each) => `${size(each).map(Math.round).join("×")} px is a small target: `
            + each.outerHTML.slice(0, 160)) }"""


def unfold(page):
    page.locator("details").evaluate_all("(folds) => folds.forEach((fold) => fold.open = true)")


@contextmanager
def on_a_small_phone(page):
    """Gives a function that sets the text's size, in percent."""
    size, browser = page.viewport_size, page.context.new_cdp_session(page)
    had_touch = page.evaluate("matchMedia('(pointer: coarse)').matches")

    def set_text(percent):
        pixels = 16 * percent // 100
        browser.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})
        page.wait_for_function(
            "(size) => getComputedStyle(document.documentElement).fontSize === size",
            arg=f"{pixels}px",
        )
        page.evaluate(END_FADES)

    page.set_viewport_size({"width": WIDTH, "height": 640})
    browser.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    assert page.evaluate("matchMedia('(pointer: coarse)').matches")
    yield set_text
    set_text(100)
    browser.send("Emulation.setTouchEmulationEnabled", {"enabled": had_touch})
    page.set_viewport_size(size)


def in_each_popover(page, script):
    """What `script` lists in each popover, opened in turn. One call, since a page has dozens."""
    return page.evaluate(
        """() => [...document.querySelectorAll(".popover")].flatMap((popover) => {
            popover.showPopover();
            const found = (SCRIPT)(popover);
            popover.hidePopover();
            return found })""".replace("SCRIPT", script)
    )


def small_targets(page):
    found = page.locator("body").evaluate(SMALL_TARGETS) + in_each_popover(page, SMALL_TARGETS)
    return list(dict.fromkeys(found))


def overflows(page):
    """What scrolls sideways, and the numbers that are split over two lines."""
    broken = {*broken_words(page), *in_each_popover(page, BROKEN_WORDS)}
    return [
        *page.evaluate(SIDEWAYS, WIDTH),
        *in_each_popover(page, SIDEWAYS_INSIDE),
        *(f"{word} is split" for word in broken if NUMBER.fullmatch(word)),
    ]
