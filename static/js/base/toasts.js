// The messages that the browser gives. The server's own arrive as an hx-partial.
function toast(template, text) {
  const made = Trek.copyOf(template);
  made.querySelector("p").textContent = text;
  return made;
}

Trek.say = (text) => Trek.find("#toasts").replaceChildren(toast("#plain-toast", text));

Trek.warn = (text, retry, tray = "#toasts") => {
  const made = toast(retry ? "#retry-toast" : "#bad-toast", text);
  if (retry) made.querySelector("button").onclick = retry;
  // The sheet that was sent would hide the message. Any other is still being filled in.
  Trek.find(":popover-open:has([data-pending])")?.hidePopover();
  Trek.find("#toasts").replaceChildren();
  Trek.find(tray).append(made);
};

// Whoever presses on without retrying has decided against it.
htmx.on("submit", ({ target }) => target.matches("[method=post]") && Trek.find("#retries").replaceChildren());
Trek.onClick("[data-dismiss]", (button) => button.closest(".toast, .rescued").remove());
