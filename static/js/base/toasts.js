// The messages that the browser gives. The server's own arrive as an hx-partial.
function toast(template, text) {
  const made = Trek.copyOf(template);
  made.querySelector("p").textContent = text;
  return made;
}

Trek.say = (text) => htmx.find("#toasts").replaceChildren(toast("#plain-toast", text));

Trek.warn = (text, retry, tray = "#toasts") => {
  const made = toast(retry ? "#retry-toast" : "#bad-toast", text);
  if (retry) made.querySelector("button").onclick = retry;
  htmx.find(":popover-open")?.hidePopover(); // An open sheet would hide the message.
  htmx.find("#toasts").replaceChildren();
  htmx.find(tray).append(made);
};

// Whoever presses on without retrying has decided against it.
htmx.on("submit", ({ target }) => target.matches("[method=post]") && htmx.find("#retries").replaceChildren());
Trek.onClick("[data-dismiss]", (button) => button.closest(".toast, .rescued").remove());
