// What a request for the page has beyond htmx's own: the versions of the panels shown, and a Retry.
const underWay = new Set();
const isVisit = ({ request }) => request.method === "GET";

Trek.shown = () => Trek.find("#shown form").dataset.versions;
Trek.idle = async () => {
  while (underWay.size) await new Promise((resolve) => addEventListener("htmx:finally:request", resolve, { once: true }));
};
Trek.refresh = () => Trek.idle().then(() => htmx.trigger("#refresh", "refresh")).then(Trek.idle);

htmx.on("htmx:config:request", ({ detail: { ctx }, defaultPrevented }) => {
  if (defaultPrevented || !ctx.swap.startsWith("outerSync") || (ctx.sourceElement.id === "refresh" && underWay.size)) return;
  // A page that is slow to come must not hold up the choice of another.
  for (const earlier of isVisit(ctx) ? [...underWay].filter(isVisit) : []) Object.assign(earlier, { answered: true }).request.abort?.();
  underWay.add(ctx);
  Trek.find("#progress").toggleAttribute("data-busy", true);
  if (ctx.sourceElement.matches("a")) ctx.sourceElement.closest(":popover-open")?.hidePopover();
});

// Not when it was queued, since the replies before it have changed the page.
htmx.on("htmx:before:request", ({ detail: { ctx } }) => {
  Object.assign(ctx.request.headers, { Shown: ctx.whole ? Trek.shown().split(" ", 3).join(" ") : Trek.shown(), "HX-Request": "true", "HX-Current-URL": location.href });
  if (ctx.sourceElement.id === "refresh") ctx.request.action = location.href;
});

htmx.on("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  const { status, headers, raw } = ctx.response;
  ctx.answered = status < 500;
  if (raw.redirected && ctx.push) ctx.push = "true";
  const isPage = headers.get("Vary")?.includes("Shown") && !(ctx.press && status >= 400);
  if (ctx.answered && (isPage || ctx.hx.redirect || ctx.swap === "textContent")) return;
  event.preventDefault();
  if (ctx.answered && !ctx.press && underWay.has(ctx)) location.assign(raw.url); // Such as the admin, or a file.
});

htmx.on("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!underWay.delete(ctx)) return;
  Trek.find("#progress").toggleAttribute("data-busy", underWay.size > 0);
  if (ctx.answered || ctx.sourceElement.id === "refresh") return;
  // A press keeps its values and its key, so one that did arrive is not done twice.
  const { press, push, sourceElement, request: { method, action } } = ctx;
  const again = () => htmx.ajax(method, action, { press, push: push ?? "true", source: press && sourceElement.isConnected ? sourceElement : null });
  const explained = ctx.response?.headers.get("Content-Type")?.startsWith("text/plain") && ctx.text;
  if (press) Trek.warn(explained || "No answer, so that may not have been done.", again, "#retries");
  else Trek.warn(explained || "That page could not be loaded.", again);
});

// Back can bring a page out of the browser's cache, with old numbers, a used key or someone else's draft.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward") location.reload();
});
