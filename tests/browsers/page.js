// What the tests ask of a page. Each call sends this file, and then names one function.

if (!window.scriptErrors) {
  window.scriptErrors = [];
  addEventListener("error", ({ message }) => window.scriptErrors.push(message));
}

const tidy = (text) => text.replace(/\s+/g, " ").trim();
const isShown = (element) => element.checkVisibility() && !element.closest("details:not([open]) > :not(summary)");
const all = (selector, within = document) => [...within.querySelectorAll(selector)].filter(isShown);
const nextFrame = () => new Promise((done) => requestAnimationFrame(done));

function nameOf(control) {
  const copy = (control.labels?.[0] ?? control).cloneNode(true);
  copy.querySelectorAll(".popover").forEach((each) => each.remove());
  return tidy(control.getAttribute("aria-label") ?? copy.textContent);
}

// Whoever has opened a popover looks there. A whole name beats a part of one.
function find(selector, name) {
  const controls = all(selector, all(":popover-open").at(-1)).filter((each) => !each.disabled);
  const found = controls.find((each) => nameOf(each) === name) ?? controls.find((each) => nameOf(each).includes(name));
  found?.scrollIntoView({ block: "center", behavior: "instant" });
  return found ?? null;
}

const words = (selector) => all(selector).map((each) => each.innerText).join("\n");

const isSettled = () => document.readyState === "complete" && !document.querySelector("[data-busy]");

// Opens each popover with its button at the top, middle and foot of the window, folded and unfolded.
// On a phone, where the button is makes no difference.
async function tryPopovers() {
  const tried = [], outside = [];
  for (const button of all("[popovertarget]:not([popovertargetaction=hide], :disabled)")) {
    const popover = button.popoverTargetElement;
    const name = popover.getAttribute("aria-label") ?? popover.id;
    tried.push(name);
    for (const block of innerWidth < 768 ? ["start"] : ["start", "center", "end"]) {
      button.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
      button.click();
      const folds = [...popover.querySelectorAll("details:not([open])")];
      for (const open of folds.length ? [false, true] : [false]) {
        folds.forEach((fold) => (fold.open = open));
        await nextFrame();
        const { top, left, right, bottom, height } = popover.getBoundingClientRect();
        if (height < 40 || top < -1 || left < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) {
          outside.push(`${name}, scrolled by ${scrollY}: from ${[left, top]} to ${[right, bottom]}`);
        }
      }
      folds.forEach((fold) => (fold.open = false));
      popover.hidePopover();
    }
  }
  return { tried, outside };
}

const lineUnder = (selector) => getComputedStyle(all(selector)[0]).textDecorationLine;

function pointOf(x, y) {
  const map = document.querySelector("#map");
  map.scrollIntoView({ block: "center", behavior: "instant" });
  const point = new DOMPoint(x + 0.5, y + 0.5).matrixTransform(map.getScreenCTM());
  return [point.x, point.y].map(Math.round);
}

// How much of the map's frame its floor spans, the longer way. It is 0 if any floor sticks out.
function floorInFrame() {
  const [frame, floor] = ["#map", "#map .floor"].map((part) => document.querySelector(part).getBoundingClientRect());
  const isInside = floor.left >= frame.left && floor.right <= frame.right && floor.top >= frame.top && floor.bottom <= frame.bottom;
  return isInside * Math.max(floor.width / frame.width, floor.height / frame.height);
}
