// Single keys, which can be turned off since dictation would press them by accident.
Trek.onClick("[data-shortcut-switch]", () => {
  localStorage.shortcuts = localStorage.shortcuts === "off" ? "on" : "off";
  Trek.say(`Keyboard shortcuts are ${localStorage.shortcuts}.`);
});

htmx.on("keydown", (event) => {
  const typing = event.target.matches("select") || Trek.isTextBox(event.target);
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  // A key meant for an open form must not act on the page behind it.
  const scope = Trek.find(":popover-open:has(form)") ?? document;
  const control = Trek.all("[data-shortcut]", scope).find((one) => one.dataset.shortcut === event.key && one.checkVisibility());
  if (!control || localStorage.shortcuts === "off") return;
  event.preventDefault();
  control.focus();
  if (!Trek.isTextBox(control)) control.click();
});
