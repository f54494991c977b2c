// Scrolls to an element with `data-reveal` and an id when a reply first adds it to the page.
(() => {
  let seen = null;
  document.addEventListener("trek:page", () => {
    const present = [...document.querySelectorAll("[data-reveal]")];
    const added = seen && present.find((each) => !seen.has(each.id));
    seen = new Set(present.map((each) => each.id));
    added?.scrollIntoView({ block: "start" });
  });
})();
