// A reply can come back between the two halves of a double tap. The second half would then do the
// same thing again, or press whatever has moved under the finger.

const DOUBLE_TAP = { ms: 300, pixels: 30 };

let latest = null;
let sender = null;

// A mouse's clicks are counted by the system, at its user's own pace. Not every phone counts taps.
function isSecondHalf(click) {
  if (!sender || !click.detail) return false;
  if (!sender.byFinger) return click.detail === 2;
  const apart = Math.hypot(click.clientX - sender.x, click.clientY - sender.y);
  return click.timeStamp - sender.at < DOUBLE_TAP.ms && apart < DOUBLE_TAP.pixels;
}

let byFinger = false;
addEventListener("pointerdown", (event) => (byFinger = event.pointerType !== "mouse"), true);

addEventListener("click", (event) => {
  if (isSecondHalf(event)) {
    event.preventDefault();
    event.stopPropagation();
  }
  sender = null;
  latest = event.detail ? { at: event.timeStamp, x: event.clientX, y: event.clientY, byFinger } : null;
}, true);

addEventListener("input", () => (sender = null), true);

Trek.expectSecondTap = () => (sender = latest);
