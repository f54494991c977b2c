// Keeps unsent text in this tab while its writer logs in again, or looks at another page.

// A control's id holds the address of its form. Someone else may be next to log in here.
const key = (control) => `draft:${document.getElementById("page").dataset.member}:${control.id}`;
const isText = (control) => control.id && Trek.isTextBox(control) && !["password", "file"].includes(control.type);

Trek.saveDrafts = (controls) => {
  for (const control of controls.filter(isText)) {
    const pinned = [...(control.form?.querySelectorAll("[data-pinned]") ?? [])].map((one) => [one.name, one.value]);
    sessionStorage.setItem(key(control), JSON.stringify({ value: control.value, pinned }));
  }
};

function restore(control) {
  const draft = JSON.parse(sessionStorage.getItem(key(control)));
  if (!draft) return false;
  sessionStorage.removeItem(key(control));
  // It was on its way as the page was left.
  if (draft.value.trim() === control.defaultValue.trim()) return false;
  control.value = draft.value;
  for (const [name, old] of draft.pinned) control.form.elements.namedItem(name).value = old;
  Trek.reveal(control);
  return true;
}

addEventListener("pagehide", () => Trek.saveDrafts(Trek.unsentProse()));

document.addEventListener("trek:page", () => {
  const restored = [...document.querySelectorAll("#page :is(input, textarea)")].filter(isText).filter(restore);
  if (restored.length) Trek.say("What you typed is back in its place. It has not been sent yet.");
});

// The text that was put back may have brought an old version with it.
document.addEventListener("click", (event) => event.target.closest("[type=reset]") && Trek.refresh());

document.addEventListener("submit", (event) => event.target.hasAttribute("data-logout") && sessionStorage.clear());
