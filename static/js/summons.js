// An update never scrolls the page, so whatever wants an answer out of sight gets a bar that leads to it.

const bar = Trek.element("button", { id: "summons", type: "button" });
const region = Trek.element("aside", { ariaLabel: "Waiting for you", hidden: true });
region.append(bar);
document.body.prepend(region);

const wanted = () => document.querySelector("#page [data-summons]");

const watcher = new IntersectionObserver((entries) => {
  const { target, intersectionRatio, boundingClientRect } = entries.at(-1);
  bar.textContent = target.dataset.summons ?? "";
  region.hidden = target !== wanted() || intersectionRatio > 0.5 || boundingClientRect.top >= 0;
}, { threshold: [0, 0.5] });

document.addEventListener("trek:page", () => {
  watcher.disconnect();
  if (wanted()) watcher.observe(wanted());
  else region.hidden = true;
});

bar.addEventListener("click", () => wanted()?.scrollIntoView({ block: "start" }));
