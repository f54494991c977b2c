// Fetches pages through htmx and shows them. Requests go one at a time, in the order of the
// taps, so that an older page can never arrive after a newer one.

const courier = document.getElementById("courier");
const pathOf = (address) => new URL(address, location).pathname;
const pageOf = (address) => pathOf(address) + new URL(address, location).search;

let queue = Promise.resolve();
let waiting = 0;
let shown = pageOf(location.href);
let refreshing = false;
let nextRefresh = null;
let latestVisit = null;

function enqueue(job) {
  waiting += 1;
  document.documentElement.toggleAttribute("data-busy", true);
  const result = queue.then(job).finally(() => {
    waiting -= 1;
    document.documentElement.toggleAttribute("data-busy", waiting > 0);
  });
  queue = result.catch(reportError);
  return result;
}

// A refresh on a bad connection must not hold up a tap.
function inTurn(job) {
  const result = enqueue(job);
  if (refreshing) {
    htmx.trigger(courier, "htmx:abort");
    Trek.refresh();
  }
  return result;
}

// A reply is `lost` when nothing came back, or when the server broke down over it.
async function ask(method, address, values) {
  const hasFile = [...(values?.values() ?? [])].some((value) => value instanceof File);
  courier.setAttribute("hx-encoding", hasFile ? "multipart/form-data" : "");
  let xhr = null;
  const handler = (_, reply) => (xhr = reply.xhr);
  await htmx.ajax(method, address, { source: courier, values, handler }).catch(() => {});
  if (!xhr || xhr.status >= 500) {
    const explained = xhr?.getResponseHeader("Content-Type")?.startsWith("text/plain");
    return { lost: true, why: explained ? xhr.responseText : null };
  }
  const html = new DOMParser().parseFromString(xhr.responseText, "text/html");
  const redirected = pageOf(xhr.responseURL) !== pageOf(address);
  return {
    html,
    status: xhr.status,
    page: html.getElementById("page"),
    leaveFor: xhr.getResponseHeader("HX-Redirect"),
    address: xhr.getResponseHeader("HX-Push-Url") ?? (redirected ? xhr.responseURL : null),
  };
}

function leave(reply, fallback) {
  if (reply.status === 401) Trek.saveDrafts(Trek.unsentControls());
  location.assign(reply.leaveFor ?? reply.address ?? fallback);
}

function show(reply, { address = reply.address ?? location.href, replace, ...morphing } = {}) {
  const samePage = pathOf(address) === pathOf(shown);
  if (pageOf(address) !== pageOf(location.href)) history[replace ? "replaceState" : "pushState"](null, "", address);
  shown = pageOf(address);
  document.title = reply.html.title;
  if (samePage) Trek.morph(reply.page, morphing);
  else Trek.replace(reply.page);
  Trek.showToasts([...reply.html.querySelectorAll("#toasts > *")]);
  if (new URL(address, location).hash && !samePage) document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

// Fetches this page again, if `needed()` still holds when its turn comes. Resolves to false if
// the server could not be reached.
Trek.refresh = (needed = () => true) => {
  if (nextRefresh) {
    nextRefresh.reasons.push(needed);
    return nextRefresh.result;
  }
  const reasons = [needed];
  const result = enqueue(async () => {
    nextRefresh = null;
    if (!reasons.some((holds) => holds())) return true;
    refreshing = true;
    const reply = await ask("get", shown);
    refreshing = false;
    if (reply.lost) return nextRefresh !== null;
    if (reply.leaveFor) leave(reply);
    else if (reply.page && shown === pageOf(location.href)) Trek.rescuing(() => show(reply, { replace: true, unasked: true }));
    return true;
  });
  nextRefresh = { reasons, result };
  return result;
};

Trek.visit = (address, options = {}) => {
  const visit = (latestVisit = {});
  return inTurn(async () => {
    if (visit !== latestVisit) return;
    const reply = await ask("get", address);
    if (visit !== latestVisit) return;
    if (reply.lost) Trek.offerRetry(reply.why ?? "That page could not be loaded.", () => Trek.visit(address, options));
    else if (reply.leaveFor || !reply.page) leave(reply, address);
    else {
      if (pathOf(address) !== pathOf(shown)) Trek.saveDrafts(Trek.unsentProse());
      show(reply, { ...options, address: reply.address ?? address });
    }
  });
};

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-swap], [data-swap]:not(form) a[href]");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  link.closest(":popover-open")?.hidePopover();
  Trek.visit(link.href);
});

addEventListener("popstate", () => {
  if (pageOf(location.href) !== shown) Trek.visit(location.href, { replace: true });
});

// Back can bring a page out of the browser's cache, with old numbers and a key already used.
addEventListener("pageshow", (event) => {
  if (event.persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward") Trek.refresh();
});

Object.assign(Trek, { inTurn, ask, leave, show });
