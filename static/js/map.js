// Panning and zooming a map, and handing the squares that are picked on it to a form.
const TAP = 8; // Pixels that a finger may slip.
const SQUARE = { least: 1, usual: 36, most: 120 }; // Pixels to a square.
const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

// The server draws the same map for everyone. Where this screen is looking is kept here.
let view = null;
let gesture = null;
const fingers = new Map();

const svg = () => document.querySelector("#board > .map");
const tool = () => Trek.all("[data-takes]:checked").at(-1);
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const marked = (square) => document.querySelector(`[data-at="${square}"]`);
const say = (text) => Trek.all(".board-status").forEach((status) => (status.textContent = text));
const advise = () => say(Trek.all("[data-advice]:checked").at(-1)?.dataset.advice ?? "");

// A square viewBox fits the shorter side, so the browser itself keeps it centred as the window changes.
const side = () => Math.min(svg().clientWidth, svg().clientHeight);
const scale = () => side() / view.size;

function show() {
  svg().querySelector("set").removeAttribute("href");
  svg().setAttribute("viewBox", `${view.x - view.size / 2} ${view.y - view.size / 2} ${view.size} ${view.size}`);
  svg().toggleAttribute("data-keys", !!view.keys);
  svg().querySelector(".cursor").setAttribute("d", `M${view.cursor}h1v1h-1z`);
  svg().querySelector(".picked").setAttribute("d", view.from && tool() ? outline(view.from, view.to) : "");
}

function outline([x, y], [x2, y2]) {
  const { takes } = tool().dataset;
  const box = (a, b, c, d) => `M${Math.min(a, c)} ${Math.min(b, d)}H${Math.max(a, c) + 1}V${Math.max(b, d) + 1}H${Math.min(a, c)}z`;
  if (takes === "line") return `M${x} ${y}L${x2} ${y2}`;
  const bend = Math.abs(x2 - x) >= Math.abs(y2 - y) ? [x2, y] : [x, y2];
  return takes === "path" ? box(x, y, ...bend) + box(...bend, x2, y2) : box(x, y, x2, y2);
}

// Shows all of the map, or as much of it around a square as fits with squares of these sizes.
function frame(square = [0, 0], least = 0, most = 2 * SQUARE.usual) {
  const box = svg().querySelector("set").getAttribute("to").split(" ").map(Number);
  const room = [svg().clientWidth, svg().clientHeight];
  view.size = side() / clamp(Math.min(room[0] / box[2], room[1] / box[3]), least, most);
  [view.x, view.y] = room.map((pixels, axis) => {
    const [middle, slack] = [box[axis] + box[axis + 2] / 2, Math.max(box[axis + 2] - pixels / scale(), 0) / 2];
    return clamp(square[axis] + 0.5, middle - slack, middle + slack);
  });
}

function keepInView([x, y], margin) {
  const [across, down] = [svg().clientWidth, svg().clientHeight].map((pixels) => Math.max(pixels / scale() / 2 - margin, 0));
  view.x = clamp(view.x, x + 0.5 - across, x + 0.5 + across);
  view.y = clamp(view.y, y + 0.5 - down, y + 0.5 + down);
}

function pointAt({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg().getScreenCTM().inverse());
  return [x, y];
}

// A wall runs between the corners of squares.
const squareAt = (point) => point.map((at) => clamp(tool()?.dataset.takes === "line" ? Math.round(at) : Math.floor(at), 0, 256));

function zoom(factor, [x, y] = [view.x, view.y]) {
  const kept = scale() / clamp(scale() / factor, SQUARE.least, SQUARE.most);
  Object.assign(view, { x: x + (view.x - x) * kept, y: y + (view.y - y) * kept, size: view.size * kept });
}

let sending = Promise.resolve();
// One at a time, since a form that is waiting for its reply cannot be sent again.
function send(find, [x, y], [x2, y2] = ["", ""]) {
  sending = sending.then(Trek.idle).then(() => {
    const form = find();
    for (const [name, value] of Object.entries({ x, y, x2, y2 })) if (form?.elements[name]) form.elements[name].value = value;
    form?.requestSubmit();
    return new Promise((resolve) => setTimeout(resolve));
  });
}

function finish(from, to) {
  const { form } = tool();
  view.from = null;
  advise();
  send(() => form, from, to);
}

// `point` is where in the square a pointer was. The keyboard picks an edge by the squares on both sides.
function pick(square, point) {
  const takes = tool()?.dataset.takes;
  view.cursor = square;
  if (!takes) return marked(square) ? marked(square).click() : send(() => document.querySelector("form[data-map-tap]"), square);
  if (view.from) return finish(view.from, square);
  if (takes === "square") return finish(square);
  if (takes === "edge" && point) {
    const [dx, dy] = point.map((at, axis) => at - square[axis] - 0.5);
    const step = Math.abs(dx) > Math.abs(dy) ? [Math.sign(dx), 0] : [0, Math.sign(dy) || 1];
    return finish(square, square.map((at, axis) => Math.max(at + step[axis], 0)));
  }
  view.from = view.to = square;
  say(takes === "edge" ? "Now pick the square on its other side." : "Now pick the other end.");
}

function onMap(name, act, options) {
  const listener = (event) => {
    if (!view || !event.target.closest?.("#board > .map")) return;
    act(event);
    show();
  };
  document.addEventListener(name, listener, options);
}

onMap("pointerdown", (event) => {
  svg().setPointerCapture(event.pointerId);
  if (event.isPrimary) fingers.clear();
  fingers.set(event.pointerId, event);
  const draws = event.button === 0 && ["area", "path", "line"].includes(tool()?.dataset.takes);
  if (gesture?.draws && gesture.moved) view.from = null;
  gesture = fingers.size > 1 ? { moved: true } : { start: event, point: pointAt(event), draws, moved: event.button > 0 };
  view.keys = false;
});

onMap("pointermove", (event) => {
  const before = fingers.get(event.pointerId);
  if (view.from) view.to = squareAt(pointAt(event));
  if (!before || !gesture) return;
  const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  if (!(gesture.moved ||= apart(event, gesture.start) > TAP)) return;
  fingers.set(event.pointerId, event);
  if (gesture.draws) return Object.assign(view, { from: squareAt(gesture.point), to: squareAt(pointAt(event)) });
  const other = [...fingers.values()].find((each) => each !== event);
  const anchor = pointAt(other ?? before);
  if (other) zoom(apart(before, other) / apart(event, other) || 1, anchor);
  view.x -= (event.clientX - before.clientX) / scale() / fingers.size;
  view.y -= (event.clientY - before.clientY) / scale() / fingers.size;
});

onMap("pointerup", (event) => {
  if (!fingers.delete(event.pointerId) || fingers.size || !gesture) return;
  if (!gesture.moved) pick(squareAt(gesture.point), gesture.point);
  else if (gesture.draws) finish(squareAt(gesture.point), squareAt(pointAt(event)));
  gesture = null;
});

onMap("pointercancel", () => (gesture = view.from = null));

onMap("wheel", (event) => {
  event.preventDefault();
  zoom(Math.exp(clamp(event.deltaY, -100, 100) / (event.ctrlKey ? 100 : 500)), pointAt(event));
}, { passive: false });

onMap("keydown", (event) => {
  const { key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (key in ARROWS) {
    view.to = view.cursor = view.cursor.map((at, axis) => clamp(at + ARROWS[key][axis] * (event.shiftKey ? 5 : 1), 0, 256));
    keepInView(view.cursor, 1.5);
    const there = marked(view.cursor);
    say(`Column ${view.cursor[0]}, row ${view.cursor[1]}. ${there?.ariaLabel ?? (there?.labels?.[0] ?? there)?.textContent ?? ""}`);
  } else if (key === "Enter" || key === " ") pick(view.cursor);
  else if (key === "Escape") (view.from = null), advise();
  else if (["+", "=", "-"].includes(key)) zoom(key === "-" ? 1.43 : 0.7);
  else return;
  view.keys = true;
  event.preventDefault();
  event.stopPropagation();
}, true);

Trek.onClick("[data-zoom]", ({ dataset }) => {
  if (dataset.zoom === "all") frame();
  else zoom(Number(dataset.zoom));
  show();
});

htmx.on("change", ({ target }) => {
  if (!view || !target.matches("[data-advice]")) return;
  // A switch in another form would otherwise go on taking the gestures.
  for (const other of Trek.all("[type=checkbox][data-takes]")) other.checked &&= other === target;
  view.from = null;
  advise();
  show();
});

Trek.onPage(() => {
  if (!svg()) return (view = null);
  const key = `${location.pathname} ${svg().parentElement.dataset.map}`;
  const { focus, threat } = svg().querySelector("[data-focus]")?.dataset ?? {};
  const square = focus?.split(",").map(Number);
  if (view?.key !== key) {
    view = { key };
    square ? frame(square, SQUARE.usual, SQUARE.usual) : frame();
    view.cursor = [view.x, view.y].map(Math.floor);
  }
  const hasMoved = square && focus !== view.focus;
  if (hasMoved) keepInView(square, view.focus ? 4 : 1), (view.cursor = square);
  if (threat && (hasMoved || threat !== view.threat)) keepInView(threat.split(",").map(Number), 2), keepInView(square, 1);
  Object.assign(view, { focus, threat });
  if (!svg().hasAttribute("tabindex")) frame(square, SQUARE.usual); // Nobody can pan a television.
  if (!view.from && !view.keys) advise();
  show();
});
