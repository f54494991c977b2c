// A new page may have no place for what someone is writing, as when their session is approved.
// Its form then moves to the top of the page, where it can still be sent.

let serial = 0;

Trek.unsentProse = (sent) => Trek.unsentControls(sent).filter((control) => control.hasAttribute("data-prose"));

function shelter(form) {
  const panel = Trek.element("section", { id: `rescued-${(serial += 1)}`, className: "panel urgent rescued" });
  const why = "The page has changed, and this is not sent yet.";
  panel.toggleAttribute("data-client", true);
  panel.append(Trek.element("b", { role: "status", textContent: why }), form);
  form.addEventListener("reset", () => panel.remove());
  document.getElementById("content").prepend(panel);
}

Trek.rescuing = (showPage, sent) => {
  const writing = Trek.unsentProse(sent).map((box) => ({ box, form: box.form }));
  const focused = document.activeElement;
  showPage();
  for (const { box, form } of writing.filter(({ box }) => !box.isConnected)) {
    const twin = document.getElementById(form.getAttribute("id"));
    if (twin) {
      twin.replaceWith(form);
      Trek.reveal(form);
    } else {
      shelter(form);
    }
    if (box === focused) box.focus();
  }
  // A form whose place has come back has been morphed into it.
  for (const empty of document.querySelectorAll(".rescued:not(:has(form))")) empty.remove();
};
