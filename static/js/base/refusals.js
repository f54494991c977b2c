// Puts each refusal beside its cause, where it stays until the form is tried again.
const READING_TIME = 10_000;
let placed = [];
let serial = 0;

// For a refusal whose form has left the page, as when someone else took the last gem.
const announce = ({ note }) => Trek.warn(note.querySelector("p").textContent);

function place({ note, form, button, control }) {
  if (control?.closest(".field")) control.closest(".field").append(note);
  else if (control) (control.closest("label") ?? control).after(note);
  else if (button?.isConnected) ([...form.children].find((child) => child.contains(button)) ?? button).after(note);
  else form.append(note);
  control?.setAttribute("aria-invalid", "true");
  control?.setAttribute("aria-describedby", note.id);
}

Trek.clearRefusals = (tried) => {
  for (const { note, control } of placed.filter(({ form }) => form === tried || form.matches(".post"))) {
    note.remove();
    for (const name of ["aria-invalid", "aria-describedby"]) control?.removeAttribute(name);
  }
  placed = placed.filter(({ note }) => note.isConnected);
};

Trek.showRefusals = (press, text) => {
  const entries = Trek.all(".refusal", new DOMParser().parseFromString(text, "text/html")).map((note) => {
    const control = Trek.controlsOf(press.form).find(({ name }) => name === note.dataset.field);
    return { ...press, note: Object.assign(note, { id: `refusal-${(serial += 1)}` }), control, at: performance.now() };
  });
  if (!entries.length) return Trek.warn("The server turned that down."); // A proxy's own page.
  if (!press.form.closest("#page")) return announce(entries[0]);
  entries.forEach((entry) => (place(entry), Trek.reveal(entry.note)));
  placed.push(...entries);
  if (!entries[0].note.checkVisibility()) announce(entries[0]);
  entries[0].control?.focus({ preventScroll: true });
  entries[0].note.scrollIntoView({ block: "nearest" });
};

// One offer can lead to another refusal, whose offer must not undo the first.
Trek.offers = [];
Trek.onClick("[data-offer]", ({ form, name, value }) => {
  const { button, offers } = placed.find((entry) => entry.form === form);
  Trek.offers = [...offers, [name, value]];
  form.requestSubmit(button?.isConnected ? button : null);
  Trek.offers = [];
});

Trek.onPage((ctx) => {
  // An update that follows hard on a refusal must not take it away unread.
  const unread = placed.find(({ form, at }) => !form.isConnected && performance.now() - at < READING_TIME);
  if (unread && ctx.isUpdate && !ctx.isNewPage) announce(unread);
  placed = placed.filter(({ form }) => form.isConnected);
  placed.filter(({ note }) => !note.isConnected).forEach(place);
});
