// A press of a form's button, from the tap to its reply.
const pending = ({ form, button }, state) => [form, button].forEach((one) => one?.toggleAttribute("data-pending", state));

function pressOf({ form, submitter, body }) {
  // A panel that has not changed still holds its old CSRF token, key and moment. These are current.
  for (const [name, value] of [...new FormData(Trek.find("#shown form")), ...Trek.offers]) body.set(name, value);
  const controls = Trek.controlsOf(form).filter((control) => !control.hasAttribute("data-sticky"));
  return { form, button: submitter, body, offers: Trek.offers, sent: new Map(controls.map((control) => [control, Trek.stateOf(control)])) };
}

function clear(form) {
  Trek.forgetDrafts(form);
  Trek.dropSpares(form);
  Trek.clearRefusals(form);
}

htmx.on("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  if (ctx.request.method !== "POST") return;
  if (ctx.sourceElement.hasAttribute("data-pending")) return event.preventDefault();
  ctx.press ??= pressOf(ctx.request);
  Object.assign(ctx, { push: "false" }).request.body = ctx.press.body;
  pending(ctx.press, true);
  Trek.expectSecondTap();
  Trek.clearRefusals(ctx.press.form);
});

htmx.on("htmx:after:request", ({ detail: { ctx } }) => {
  const { press, response: { status } } = ctx;
  if (!press || status === 401 || status >= 500) return;
  if (status === 403) Trek.refresh(); // For a fresh CSRF token.
  if (status >= 400) return Trek.showRefusals(press, ctx.text);
  ctx.changedMeanwhile = [...press.sent].some(([control, state]) => Trek.stateOf(control) !== state);
  if (ctx.changedMeanwhile) return;
  clear(press.form);
  press.form.closest(".rescued")?.remove();
  press.form.closest("details.closes")?.removeAttribute("open");
  if (!(press.button ?? press.form).closest("[data-stays-open]")) ctx.finishedWith = press.form.closest(":popover-open");
});

// On the window, to come last: a Retry closes the form's popover, and that must not cancel it.
addEventListener("htmx:finally:request", ({ detail: { ctx: { press, changedMeanwhile, finishedWith } } }) => {
  // Not before the swap, as closing works out the page's styles, and that need only be done once.
  if (finishedWith?.matches(":popover-open")) finishedWith.hidePopover();
  if (press) pending(press, false);
  if (changedMeanwhile && press.form.hasAttribute("hx-trigger")) htmx.trigger(press.form, "change");
});

// Closing a popover cancels its form, or the next 5 typed there would make 55. Writing is kept, and
// so is a press with no answer, whose text the next key replaces.
addEventListener("beforetoggle", ({ target, newState }) => {
  if (newState === "open") target.querySelector("input[autofocus]")?.select();
  else Trek.all("form:not([data-pending], :has(textarea))", target).forEach((form) => form.reset());
}, true);
htmx.on("reset", ({ target }) => (clear(target), target.closest(".rescued")?.remove()));
