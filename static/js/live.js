// Says when a campaign's page is not live, and keeps its stream in step with its own requests.
// htmx's SSE extension does the rest. See campaigns/live/streams.py.
const SILENCE = 40_000; // The server beats every 15 seconds.
const GRACE = 2_000; // A break shorter than this is not worth a message.
const { dataset } = document.documentElement;
let watchdog, grace, closed;

function setState(state) {
  grace = clearTimeout(grace);
  if (dataset.stream === state) return;
  dataset.stream = state;
  Trek.find("#live-notice").innerHTML = Trek.find(`#when-${state}`)?.innerHTML ?? "";
}

function reconnect() {
  closed = null;
  const target = Trek.find(".live");
  if (target) htmx.swap({ sourceElement: target, target, swap: "outerHTML settle:0", text: target.outerHTML });
}

const expectNews = () => (grace ??= setTimeout(setState, GRACE, "offline"));

function watch(wait) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => closed || reconnect(), wait);
}

// Each of a Referee's tabs stays with its own party. See campaigns/parties/choice.py.
htmx.on("htmx:before:request", ({ detail: { ctx } }) => (ctx.request.headers.Party = Trek.find(".live")?.dataset.party ?? ""));

// A browser allows six connections to a host, so a hidden tab does without.
htmx.on("htmx:config:request", (event) => {
  if (!event.target.matches?.(".live")) return;
  if (document.hidden) setState("idle");
  if (document.hidden || closed === event.target) event.preventDefault();
  else expectNews();
});
htmx.on("htmx:sse:before:connection", expectNews);

htmx.on("htmx:sse:before:message", ({ target, detail }) => {
  if (detail.message.event === "closed") return (closed = target), setState(detail.message.data);
  const [from, to] = detail.message.id.split(">");
  const isAt = (version) => !target.isConnected || Trek.shown().startsWith(version);
  watch(SILENCE);
  detail.waitUntil(Trek.idle().then(async () => {
    detail.cancelled = !target.isConnected || !isAt(from);
    if (detail.cancelled && !isAt(to)) await Trek.refresh();
    if (target.isConnected) setState("live");
  }));
});

// A page that could not catch up tries again through a new stream.
htmx.on("htmx:finally:request", ({ detail: { ctx } }) => ctx.sourceElement.id === "refresh" && !ctx.answered && watch(GRACE));
Trek.onPage(() => Trek.find(".live") || setState("idle"));
// Being "offline" is only a hint: a laptop that is on no network can still reach itself.
for (const change of ["online", "offline"]) addEventListener(change, reconnect);
htmx.on("visibilitychange", reconnect);
