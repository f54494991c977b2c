// Keeps a campaign's page up to date. The stream says only which topics have moved, and the page
// then fetches itself again. See campaigns/live/events.py.

const ALWAYS = ["campaign", "members", "attention", "fight"];
const SILENCE = 40_000; // The server beats every 15 seconds.
const GRACE = 2_000; // A break shorter than this is not worth a message.
const RETRY = { first: 250, longest: 5_000 };
const NOTICES = {
  offline: ["Offline. This page may be out of date, and will catch up by itself."],
  gone: ["You are no longer in this campaign, or it has been deleted.", "Your campaigns", () => location.assign("/")],
  "logged-out": ["Your login has ended, so this page is not kept up to date.", "Log in", () => Trek.refresh().then(connect)],
  crowded: ["This page is paused, as you have too many open.", "Resume", () => connect()],
};

const shown = () => document.getElementById("page").dataset;
const bar = Trek.element("div", { id: "live-notice", role: "status" });
document.body.prepend(bar);

let campaign, source, retry, watchdog, grace;
let moved = {};
let failures = 0;

function setState(state) {
  clearTimeout(grace);
  grace = null;
  if (document.documentElement.dataset.stream === state) return;
  document.documentElement.dataset.stream = state;
  const [text, label, act] = NOTICES[state] ?? [];
  bar.replaceChildren(...(text ? [Trek.element("p", { textContent: text })] : []));
  if (label) bar.append(Trek.element("button", { className: "button", textContent: label, onclick: act }));
}

function isBehind() {
  if (shown().campaign !== campaign || !shown().live) return false;
  const listed = [...ALWAYS, ...shown().live.split(/\s+/)];
  const isListed = (topic) => listed.some((one) => (one.endsWith("*") ? topic.startsWith(one.slice(0, -1)) : one === topic));
  return Object.entries(moved).some(([topic, revision]) => revision > Number(shown().revision) && isListed(topic));
}

// Refreshes wait their turn and are merged, so a burst of news costs two fetches at most.
async function catchUp(needed = isBehind) {
  const asker = source;
  const reached = !needed() || (await Trek.refresh(needed));
  if (asker !== source) return;
  if (!reached) return retryLater();
  failures = 0;
  setState("live");
}

function disconnect() {
  source?.close();
  source = null;
  [retry, watchdog].forEach(clearTimeout);
}

function stop(state) {
  disconnect();
  setState(state);
}

function expectNews() {
  if (document.documentElement.dataset.stream !== "offline") grace ??= setTimeout(setState, GRACE, "offline");
}

function retryLater() {
  disconnect();
  expectNews();
  const pause = Math.min(RETRY.first * 2 ** failures++, RETRY.longest);
  retry = setTimeout(connect, pause * (0.5 + Math.random() / 2));
}

function stillAlive() {
  clearTimeout(watchdog);
  watchdog = setTimeout(retryLater, SILENCE);
}

function on(name, handle) {
  source.addEventListener(name, ({ data }) => (stillAlive(), handle(JSON.parse(data))));
}

// A browser allows six connections to a host, so a hidden tab does without.
function connect() {
  campaign = shown().campaign;
  if (!campaign || document.hidden) return stop("idle");
  disconnect();
  moved = {};
  source = new EventSource(`/campaigns/${campaign}/live/?since=${shown().revision}`);
  source.addEventListener("error", retryLater);
  on("moved", (topics) => (Object.assign(moved, topics), catchUp()));
  on("rewound", () => catchUp(() => true));
  on("beat", () => {});
  on("closed", stop);
  stillAlive();
  expectNews();
}

document.addEventListener("trek:page", () => {
  if (shown().campaign !== campaign) connect();
  // News that the last page did not list may have overtaken this one.
  else if (source && isBehind()) catchUp();
});
document.addEventListener("visibilitychange", connect);
// Being "offline" is only a hint: a laptop that is on no network can still reach itself.
for (const change of ["online", "offline"]) addEventListener(change, connect);
addEventListener("pagehide", () => stop("idle"));
addEventListener("pageshow", ({ persisted }) => persisted && connect());
