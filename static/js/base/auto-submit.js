// A form marked data-auto sends itself: a search as it is typed, anything else once it changes.

const timers = new WeakMap();

function sendSoon(form, pause) {
  clearTimeout(timers.get(form));
  form.toggleAttribute("data-typing", true);
  const send = () => {
    if (form.hasAttribute("data-pending")) return sendSoon(form, 50);
    form.removeAttribute("data-typing");
    if (form.isConnected) Trek.send(form, null);
  };
  timers.set(form, setTimeout(send, pause));
}

function onEdit({ target, type }) {
  if (!target.form?.hasAttribute("data-auto")) return;
  const asYouType = Trek.isTextBox(target) && !target.form.matches("[method=post]");
  if (asYouType === (type === "input")) sendSoon(target.form, asYouType ? 200 : 0);
}

document.addEventListener("input", onEdit);
document.addEventListener("change", onEdit);

// Enter both changes a field and submits its form.
document.addEventListener("submit", ({ target }) => {
  clearTimeout(timers.get(target));
  target.removeAttribute("data-typing");
});
