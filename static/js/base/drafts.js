// What is typed is kept in this tab until its form is sent or cancelled, and put back when its box returns.
const BOXES = "form:not([role=search]) :is(textarea, input:not([type=hidden], [type=password], [type=file], [type=checkbox], [type=radio]))";
const user = () => Trek.find("#shown form").dataset.user;
const keys = new WeakMap(); // For each box met so far, the key of its draft if it has one.

// The key names the writer, since someone else may be next to log in here.
function keyOf(box) {
  const place = [...box.form.elements].filter(({ name }) => name === box.name).indexOf(box);
  return JSON.stringify([user(), box.form.getAttribute("action"), Trek.marksOf(box.form), box.name, place]);
}

htmx.on("input", ({ target: box }) => {
  if (!user() || !box.matches(BOXES)) return;
  const pinned = Trek.all("[data-pinned]", box.form).map(({ name, value }) => [name, value]);
  sessionStorage.removeItem(keys.get(box)); // An update may have changed its form's marks.
  keys.set(box, keyOf(box));
  sessionStorage.setItem(keys.get(box), JSON.stringify({ value: box.value, pinned }));
});

Trek.forgetDrafts = (root) => Trek.all(BOXES, root).forEach((box) => sessionStorage.removeItem(keys.get(box)));
Trek.onClick("[data-cancel]", () => Trek.forgetDrafts(Trek.find("#content")));
// Only a boosted POST waits to hear that it succeeded.
htmx.on("submit", ({ target }) => target.hasAttribute("data-pending") || Trek.forgetDrafts(target));
htmx.on("submit", ({ target }) => target.hasAttribute("data-logout") && sessionStorage.clear());
// The text that was put back may have brought an old version with it.
Trek.onClick("[type=reset]", () => htmx.ajax("GET", location.href, { source: "#refresh", whole: true }));

function restore(box, isNewPage) {
  const draft = !keys.has(box) && sessionStorage.length && JSON.parse(sessionStorage.getItem(keyOf(box)));
  if (!keys.has(box)) keys.set(box, null);
  if (!draft) return;
  // It may have been on its way as the page was left.
  if (draft.value.trim() === box.defaultValue.trim()) return sessionStorage.removeItem(keyOf(box));
  box.value = draft.value;
  for (const [name, old] of draft.pinned) box.form.elements.namedItem(name).value = old;
  Trek.reveal(box, isNewPage ? undefined : "details"); // An update must not open a popover.
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

// An update may leave no place for what is being written. Its form then moves to the top of the page.
function rescue(box, wasFocused) {
  const twin = Trek.all("textarea").find(({ value }) => value === box.value);
  if (!twin) {
    Trek.find("#content").prepend(Trek.copyOf("#rescued"));
    Trek.find(".rescued").append(box.form);
    htmx.process(box.form, true);
  }
  if (wasFocused) (twin ?? box).focus();
}

Trek.onPage((ctx) => {
  // A form's elements are a live list, so this meets the spare boxes that a restored die adds.
  for (const form of document.forms) for (const box of form.elements) if (box.matches(BOXES)) restore(box, !ctx || ctx.isNewPage);
  if (!ctx?.isUpdate && !ctx?.press) return;
  for (const box of ctx.unsent.keys()) if (box.type === "textarea" && !box.isConnected) rescue(box, box === ctx.focused);
});
