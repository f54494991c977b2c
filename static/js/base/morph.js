// Keeps a morph from disturbing the person who is using the page.
Trek.controlsOf = (root) => Trek.all("input:not([type=hidden]), textarea, select", root);
Trek.stateOf = (control) => (Trek.isBox(control) ? control.checked : control.value);
// What tells apart two forms with one action.
Trek.marksOf = (form) => Trek.all("[type=hidden]:not([data-pinned], [name=csrfmiddlewaretoken], [name=key], [name=moment], [name^=initial-])", form).map(({ value }) => value);

function usualState(control) {
  if (control.options) return ([...control.options].findLast((option) => option.defaultSelected) ?? control.options[0])?.value ?? "";
  return Trek.isBox(control) ? control.defaultChecked : control.defaultValue;
}

// `sent` holds what the server has just accepted.
Trek.unsentControls = (sent) => Trek.controlsOf(Trek.find("#page")).filter((control) => Trek.stateOf(control) !== (sent?.get(control) ?? usualState(control)));

// A morph matches by id. Without one, typed text could end up in a neighbouring row's form.
function nameForms(root) {
  const counts = {};
  const name = (element, id) => {
    counts[id] = (counts[id] ?? 0) + 1;
    if ((element.getAttribute("id") ?? "form:").startsWith("form:")) element.setAttribute("id", `form:${id}:${counts[id]}`);
    return element.getAttribute("id");
  };
  for (const [action, twins] of Map.groupBy(Trek.all("form", root), (form) => form.getAttribute("action"))) {
    for (const form of twins) {
      const id = name(form, [action, twins.length > 1 && Trek.marksOf(form)]);
      for (const control of Trek.controlsOf(form)) name(control, [id, control.name, Trek.isBox(control) && control.value]);
    }
  }
}

// Keeps what is being read where it is when something arrives above it.
function holdPlace() {
  const top = (element) => element.getBoundingClientRect().top;
  const anchor = scrollY > 0 && Trek.all("#content [id]").find((each) => each.offsetParent && top(each) >= 0 && top(each) < innerHeight);
  const before = anchor && top(anchor);
  return () => anchor?.offsetParent && scrollBy(0, top(anchor) - before);
}

let pinned = []; // Left as they are while their form has unsent edits.

htmx.registerExtension("undisturbed", {
  htmx_before_swap(source, { ctx, tasks }) {
    ctx.isNewPage = tasks.some(({ type, target }) => type === "main" && target.id === "page");
    ctx.isUpdate = source.matches(".live, #refresh");
    ctx.focused = document.activeElement;
    ctx.unsent = new Map(Trek.unsentControls(ctx.press?.sent).map((control) => [control, Trek.stateOf(control)]));
    ctx.returnToPlace = ctx.isUpdate ? holdPlace() : null;
    for (const { target, fragment, swapSpec } of tasks) if (swapSpec.style === "outerMorph") [target, fragment].forEach(nameForms);
    pinned = [...ctx.unsent.keys()].flatMap(({ form }) => (form && form !== ctx.press?.form ? Trek.all("[data-pinned], [data-grows]:has(.spare)", form) : []));
  },
  htmx_before_morph_node(old, { newNode }) {
    // Whoever changed their mind last, the server or the reader, decides whether it is open.
    if (old.tagName === "DETAILS" && old.hasAttribute("data-open") === newNode.open) newNode.open = old.open;
    return !pinned.includes(old);
  },
  // htmx goes on to focus any `autofocus` in these, which would take the focus from a typist.
  htmx_before_settle(target, { task, newContent }) {
    if (task.swapSpec.style === "outerMorph") newContent.splice(0).forEach((element) => htmx.process(element));
    else if (target.id === "page") Trek.find("#content").focus({ preventScroll: true });
  },
  htmx_after_swap(_, { ctx }) {
    for (const control of Trek.controlsOf(Trek.find("#page"))) {
      const state = ctx.unsent.get(control) ?? usualState(control);
      const isOffered = !control.options || [...control.options].some(({ value }) => value === state);
      if (isOffered && Trek.stateOf(control) !== state) control[Trek.isBox(control) ? "checked" : "value"] = state;
    }
    ctx.returnToPlace?.();
    if (ctx.isNewPage && location.hash) document.getElementById(location.hash.slice(1))?.scrollIntoView();
  },
});
