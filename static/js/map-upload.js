// Marking two corners on a picture before it is sent, and showing how far an upload has got.
const CORNERS = ["x", "y", "x2", "y2"];
let picture = null;

function preview(form) {
  const canvas = form.querySelector("canvas");
  canvas.parentElement.hidden = !picture || !form.elements.file.files.length;
  if (canvas.parentElement.hidden) return;
  const width = (canvas.width = Math.min(picture.width, 1600));
  const height = (canvas.height = (picture.height * width) / picture.width);
  const pen = Object.assign(canvas.getContext("2d"), { strokeStyle: "#e0301e", fillStyle: "#e0301e", lineWidth: width / 600 });
  pen.drawImage(picture, 0, 0, width, height);
  const typed = CORNERS.map((name, place) => (parseFloat(form.elements[name].value) * (place % 2 ? height : width)) / 100);
  const dot = width / 70;
  for (const place of [0, 2]) pen.fillRect(typed[place] - dot / 2, typed[place + 1] - dot / 2, dot, dot);
  const unmarked = typed.every(Number.isNaN);
  const [x, y, x2, y2] = unmarked ? [0, 0, width, 0] : typed;
  const wide = Math.abs(x2 - x) / parseInt(form.elements.across.value);
  if (!(wide > 2)) return;
  const tall = Math.abs(y2 - y) / Math.round(Math.abs(y2 - y) / wide) || wide;
  for (let at = x % wide; at < width; at += wide) pen.strokeRect(at, -9, 0, height + 18);
  for (let at = y % tall; at < height; at += tall) pen.strokeRect(-9, at, width + 18, 0);
}

htmx.on("input", async ({ target }) => {
  const form = target.closest("[data-lining-up]");
  if (form && target.type === "file") {
    picture?.close();
    picture = null;
    for (const name of CORNERS) form.elements[name].value = "";
    picture = await createImageBitmap(target.files[0]).catch(() => null);
  }
  if (form) preview(form);
});

Trek.onClick("[data-lining-up] canvas", (canvas, { offsetX, offsetY }) => {
  const form = canvas.closest("form");
  const boxes = CORNERS.map((name) => form.elements[name]);
  const here = [offsetX / canvas.clientWidth, offsetY / canvas.clientHeight].map((part) => Math.min(Math.max(100 * part, 0), 100));
  // Once both are marked, a tap moves the nearer one.
  const far = (place) => (boxes[place].value ? Math.hypot(boxes[place].value - here[0], boxes[place + 1].value - here[1]) : -1);
  const place = far(0) <= far(2) ? 0 : 2;
  here.forEach((value, axis) => (boxes[place + axis].value = value.toFixed(2)));
  preview(form);
});

Trek.onPage(() => Trek.all("[data-lining-up]").forEach(preview));

// So that a file that is too large is refused before it is sent.
htmx.on("change", ({ target }) => {
  const { mostBytes, tooLarge } = target.dataset;
  if (mostBytes) target.setCustomValidity(target.files[0]?.size > mostBytes ? tooLarge : ""), target.reportValidity();
});

// htmx sends by `fetch`, which cannot tell how much has gone.
htmx.on("htmx:config:request", ({ target, detail: { ctx } }) => {
  const bar = target.querySelector?.(":scope > .upload-progress progress");
  if (bar) ctx.fetch = (address, { method, headers, body }) => new Promise((resolve, onerror) => {
    const request = Object.assign(new XMLHttpRequest(), { onerror });
    request.upload.onprogress = ({ loaded, total }) => (loaded < total ? (bar.value = loaded / total) : bar.removeAttribute("value"));
    request.onload = () => resolve(new Response(request.response, { status: request.status, headers: request.getAllResponseHeaders().match(/.+/g).map((line) => line.split(/: (.*)/, 2)) }));
    request.open(method, address);
    for (const header of Object.entries(headers)) request.setRequestHeader(...header);
    bar.value = 0;
    request.send(body);
  });
});
