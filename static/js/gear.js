// Dragging an item is the two taps in one: it selects the item, then presses the place's button.
let dragged, selected;
const placeUnder = ({ target }) => dragged && target.closest?.("[data-place]");

htmx.on("dragstart", ({ target }) => {
  const tile = target.closest?.(".gear-page a.tile");
  dragged = tile && (tile.dataset.restOf ?? tile.id);
  if (tile?.matches(":not([aria-current])")) tile.click();
});
htmx.on("dragover", (event) => placeUnder(event) && event.preventDefault());
htmx.on("dragend", () => (dragged = null));

htmx.on("drop", async (event) => {
  const [item, place] = [dragged, placeUnder(event)];
  if (!place) return;
  event.preventDefault();
  await Trek.idle();
  // If it could not be selected, the buttons are still those of another item.
  Trek.find(`.gear-page:has(#${item}[aria-current]) #${place.id} .target button`)?.click();
});

// On a phone the selected item's card would often cover the item itself.
Trek.onPage(() => {
  const tile = Trek.find(".gear-page a.tile[aria-current]");
  if (tile && tile.id !== selected && !dragged) {
    tile.style.setProperty("--card-height", `${Trek.find(".item-card").offsetHeight}px`);
    tile.scrollIntoView({ block: "nearest" });
  }
  selected = tile?.id;
});
