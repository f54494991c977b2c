// Scrolls to an element with `data-reveal` and an id when a reply first adds it to the page.
let seen = [];
Trek.onPage((ctx) => {
  const present = Trek.all("[data-reveal]");
  if (ctx?.press) present.find(({ id }) => !seen.includes(id))?.scrollIntoView({ block: "start" });
  seen = present.map(({ id }) => id);
});

// An update never scrolls the page, so whatever wants an answer out of sight gets a button that leads to it.
const button = Trek.find("#summons");
const wanted = () => Trek.find("#page [data-summons]");
const watcher = new IntersectionObserver((entries) => {
  const { target, intersectionRatio, boundingClientRect } = entries.at(-1);
  button.textContent = target === wanted() && intersectionRatio <= 0.5 && boundingClientRect.top < 0 ? target.dataset.summons : "";
}, { threshold: [0, 0.5] });

Trek.onPage(() => {
  watcher.disconnect();
  if (wanted()) watcher.observe(wanted());
  else button.textContent = "";
});
button.onclick = () => wanted()?.scrollIntoView({ block: "start" });
