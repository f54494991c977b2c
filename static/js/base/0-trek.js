// What the other scripts share.
window.Trek = {
  find: (selector) => document.querySelector(selector),
  all: (selector, root = document) => [...root.querySelectorAll(selector)],
  copyOf: (template) => Trek.find(template).content.firstElementChild.cloneNode(true),
  isBox: (control) => control.type === "checkbox" || control.type === "radio",
  isTextBox: (element) => element.matches("input, textarea") && !Trek.isBox(element),
  onClick: (selector, act) => htmx.on("click", (event) => event.target.closest(selector) && act(event.target.closest(selector), event)),
  // Once the page has loaded, and after each swap.
  onPage: (act) => ["DOMContentLoaded", "htmx:after:swap"].forEach((name) => htmx.on(name, ({ detail }) => act(detail?.ctx))),
  reveal(element, holders = "details, [popover]") {
    for (let box = element; (box = box.parentElement.closest(holders)); ) {
      if (box.tagName === "DETAILS") box.open = true;
      else box.togglePopover(true);
    }
  },
};
