// Keeps unsent text in this tab while its writer logs in again.

const key = () => `drafts:${location.pathname}`;

Trek.saveDrafts = () => {
  const drafts = Trek.unsentControls()
    .filter((control) => control.id && Trek.isTextBox(control) && !["password", "file"].includes(control.type))
    .map(({ id, value, form }) => {
      const pinned = [...(form?.querySelectorAll("[data-pinned]") ?? [])].map((one) => [one.name, one.value]);
      return { id, value, pinned };
    });
  sessionStorage.setItem(key(), JSON.stringify(drafts));
};

function restore({ id, value, pinned }) {
  const control = document.getElementById(id);
  if (!control) return false;
  control.value = value;
  for (const [name, old] of pinned) control.form.elements.namedItem(name).value = old;
  Trek.reveal(control);
  return true;
}

document.addEventListener("trek:page", () => {
  const drafts = JSON.parse(sessionStorage.getItem(key()) ?? "[]");
  if (!drafts.filter(restore).length) return;
  sessionStorage.removeItem(key());
  Trek.say("What you typed is back in its place. It has not been sent yet.");
});
