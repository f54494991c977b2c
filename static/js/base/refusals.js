// Puts each refusal beside its cause, where it stays until the form is tried again.

const READING_TIME = 10_000;

let placed = [];
let accepted = [];
let serial = 0;

function mark({ note, control }, invalid) {
  if (!control) return;
  control.setAttribute("aria-invalid", "true");
  control.setAttribute("aria-describedby", note.id);
  if (!invalid) ["aria-invalid", "aria-describedby"].forEach((name) => control.removeAttribute(name));
}

Trek.clearRefusals = (form) => {
  const stale = (entry) => entry.form === form || entry.form.matches(".post");
  for (const entry of placed.filter(stale)) {
    entry.note.remove();
    mark(entry, false);
  }
  placed = placed.filter((entry) => !stale(entry));
};

function place(note, form, submitter, control) {
  if (control) {
    const field = control.closest(".field");
    if (field) field.append(note);
    else (control.closest("label") ?? control).after(note);
  } else if (submitter?.isConnected) {
    ([...form.children].find((child) => child.contains(submitter)) ?? submitter).after(note);
  } else {
    form.append(note);
  }
}

Trek.reveal = (element) => {
  for (let box = element; (box = box.parentElement.closest("details, [popover]")); ) {
    if (box.tagName === "DETAILS") box.open = true;
    else box.togglePopover(true);
  }
};

// For a refusal whose form has left the page, as when someone else took the last gem.
const announce = (note) => Trek.warn(note.querySelector("p").textContent);

function notesIn(html) {
  const notes = [...html.querySelectorAll(".refusal")];
  if (notes.length) return notes;
  const note = Trek.element("div", { className: "refusal", role: "alert" });
  const text = html.querySelector("[data-problem]")?.textContent ?? html.body.textContent.slice(0, 200);
  note.append(Trek.element("p", { textContent: text || "The server turned that down." }));
  return [note];
}

Trek.showRefusals = (form, submitter, html) => {
  const notes = notesIn(html);
  if (!form.isConnected || form.closest(".toast")) return notes.forEach(announce);
  const entries = notes.map((note) => {
    const named = (control) => control.name === note.dataset.field && control.type !== "hidden";
    const control = [...form.elements].find((one) => named(one) && one.tagName !== "BUTTON");
    note.id = `refusal-${(serial += 1)}`;
    note.toggleAttribute("data-client", true);
    place(note, form, submitter, control);
    Trek.reveal(note);
    return { note, form, submitter, control, at: performance.now() };
  });
  entries.forEach((entry) => mark(entry, true));
  placed.push(...entries);
  if (!entries[0].note.checkVisibility()) announce(entries[0].note);
  entries[0].control?.focus({ preventScroll: true });
  entries[0].note.scrollIntoView({ block: "nearest" });
};

document.addEventListener("click", (event) => {
  const offer = event.target.closest("[data-offer]");
  const entry = placed.find(({ note }) => note.contains(offer));
  if (!entry) return;
  event.preventDefault();
  // One offer can lead to another refusal, whose offer must not undo the first.
  accepted = [...accepted.filter(({ form }) => form === entry.form), { form: entry.form, offer }];
  Trek.send(entry.form, entry.submitter, accepted.map(({ offer }) => [offer.name, offer.value]));
});

document.addEventListener("submit", () => (accepted = []));

document.addEventListener("trek:page", (event) => {
  const gone = placed.filter(({ note }) => !note.isConnected);
  placed = placed.filter(({ note }) => note.isConnected);
  // An update that follows hard on a refusal must not take it away unread.
  const unread = gone.find(({ at }) => performance.now() - at < READING_TIME);
  if (unread && event.detail.unasked) announce(unread.note);
  placed.forEach((entry) => mark(entry, true));
  if (!placed.length) accepted = [];
});
