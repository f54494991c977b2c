// Two kinds of tap must press nothing. One closes a phone's popover, by landing on its backdrop. The other
// is the second half of a double tap: the reply to the first may have put anything under the finger.
const DOUBLE_TAP = { ms: 300, pixels: 30 };
let byFinger, onBackdrop, latest, sender;

addEventListener("pointerdown", ({ target, pointerType }) => {
  byFinger = pointerType !== "mouse";
  onBackdrop = matchMedia("(max-width: 47.99rem)").matches && Trek.find(".popover:popover-open") && !target.closest(":popover-open");
}, true);

// A mouse's clicks are counted by the system, at its user's own pace. Not every phone counts taps.
function isSecondHalf({ detail, timeStamp, x, y }) {
  if (!byFinger) return detail === 2;
  return timeStamp - sender.timeStamp < DOUBLE_TAP.ms && Math.hypot(x - sender.x, y - sender.y) < DOUBLE_TAP.pixels;
}

addEventListener("click", (click) => {
  latest = click.detail ? click : null; // A key's click has no count.
  if (latest && (onBackdrop || (sender && isSecondHalf(click)))) {
    click.preventDefault();
    click.stopPropagation();
  }
  sender = null;
}, true);

addEventListener("mousedown", (event) => onBackdrop && event.preventDefault(), true); // It would move the focus.
addEventListener("input", () => (sender = null), true);
Trek.expectSecondTap = () => (sender = latest);
