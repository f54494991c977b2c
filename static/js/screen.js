// The Referee's screen: a character's HP opens the damage form with only that character chosen.

document.addEventListener("click", (event) => {
  const opener = event.target.closest("[data-pick]");
  for (const box of opener?.popoverTargetElement.querySelectorAll("[name=who]") ?? []) {
    box.checked = box.value === opener.dataset.pick;
  }
});

// With a mouse, typing carries on where it was after choosing who.
document.addEventListener("click", (event) => {
  if (event.pointerType === "mouse" && event.target.matches(".screen-tools [name=who]")) {
    event.target.form.querySelector("[autofocus]").focus();
  }
});

// Each row is drawn on its own, so only the page knows which number it has.
document.addEventListener("trek:page", () => {
  [...document.querySelectorAll("[data-pick]")].slice(0, 9).forEach((opener, index) => {
    opener.dataset.shortcut = index + 1;
  });
});

document.addEventListener(
  "toggle",
  (event) => {
    if (event.target.id === "edit-notes" && event.newState === "open") event.target.querySelector("textarea").focus();
  },
  true,
);
