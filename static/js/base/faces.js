// One box for each typed die. Where the number of dice is not known, there is always one spare.
htmx.on("input", ({ target: box }) => {
  if (!box.matches(".faces input") || !box.value) return;
  if (box.matches("[data-grows] > :last-child")) {
    const ariaLabel = `Die ${box.parentElement.children.length + 1}`;
    box.after(Object.assign(Trek.copyOf("#spare-die"), { name: box.name, ariaLabel }));
  }
  // A space moves on, so that "6 5 5 2" can be typed or pasted in one go.
  const [next, split] = [box.nextElementSibling, box.value.match(/^ *(\d+)[ ,]+(.*)/)];
  if (!next || !split) return;
  [box.value, next.value] = [split[1], split[2] || next.value];
  next.focus();
  if (!split[2]) next.select();
  for (const changed of [box, next]) changed.dispatchEvent(new Event("input", { bubbles: true }));
});

Trek.dropSpares = (form) => Trek.all(".faces .spare", form).forEach((box) => box.remove());
