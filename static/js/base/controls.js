// Small behaviours that data attributes ask for.
Trek.onClick("[data-print]", () => print());

Trek.onClick("[data-step]", (button) => {
  const input = button.closest(".stepper").querySelector("input");
  input.stepUp(Number(button.dataset.step));
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
});

// navigator.clipboard does not exist on plain HTTP, which is how phones reach a laptop.
Trek.onClick("[data-copy]", (button) => {
  const box = Object.assign(document.createElement("textarea"), { className: "visually-hidden", readOnly: true, value: button.dataset.copy });
  button.after(box);
  box.select();
  if (document.execCommand("copy")) Trek.say("Copied.");
  else Trek.warn("This browser would not copy it. Select the text and copy it by hand.");
  box.remove();
  button.focus();
});
