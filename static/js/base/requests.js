// Sends forms and in-place links through htmx. Requests go one at a time, in the order of the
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
function enqueueFirst(job) {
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
  if (reply.status === 401) Trek.saveDrafts();
  location.assign(reply.leaveFor ?? reply.address ?? fallback);
}

function show(reply, { address = reply.address ?? location.href, sent, replace } = {}) {
  const samePage = pathOf(address) === pathOf(shown);
  if (pageOf(address) !== pageOf(location.href)) history[replace ? "replaceState" : "pushState"](null, "", address);
  shown = pageOf(address);
  document.title = reply.html.title;
  if (samePage) Trek.morph(reply.page, sent);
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
    else if (reply.page && shown === pageOf(location.href)) show(reply, { replace: true });
    return true;
  });
  nextRefresh = { reasons, result };
  return result;
};

Trek.visit = (address, options = {}) => {
  const visit = (latestVisit = {});
  return enqueueFirst(async () => {
    if (visit !== latestVisit) return;
    const reply = await ask("get", address);
    if (visit !== latestVisit) return;
    if (reply.lost) Trek.offerRetry(reply.why ?? "That page could not be loaded.", () => Trek.visit(address, options));
    else if (reply.leaveFor || !reply.page) leave(reply, address);
    else show(reply, { ...options, address: reply.address ?? address });
  });
};

function post(form, submitter, address, values, sent) {
  const busy = (state) => [form, submitter].forEach((one) => one?.toggleAttribute("data-pending", state));
  busy(true);
  Trek.clearRefusals(form);
  return enqueueFirst(async () => {
    const reply = await ask("post", address, values);
    busy(false);
    if (reply.lost) {
      // The same values hold the same key, so an action that did arrive is not done twice.
      const again = () => post(form, submitter, address, values, sent);
      Trek.offerRetry(reply.why ?? "No answer from the server, so that may not have been done.", again);
    } else if (reply.leaveFor) {
      leave(reply);
    } else if (reply.status >= 400) {
      Trek.showRefusals(form, submitter, reply.html);
      // A fresh page has a fresh CSRF token.
      if (reply.status === 403) Trek.refresh();
    } else if (reply.page) {
      closeAround(form);
      show(reply, { sent });
    } else {
      leave(reply, location.href);
    }
  });
}

function closeAround(form) {
  form.closest(".toast")?.remove();
  if (form.closest("[data-stay]")) return;
  form.closest(":popover-open")?.hidePopover();
  form.closest("dialog")?.close();
  form.closest("details.closes")?.removeAttribute("open");
}

// Sends a form; `extra` is the [name, value] pairs that offers have added.
Trek.send = (form, submitter, extra = []) => {
  if (form.hasAttribute("data-pending")) return;
  const setting = (name) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  const address = setting("action") || location.href;
  const values = new FormData(form, submitter?.form === form ? submitter : null);
  const sent = Trek.snapshot(form);
  for (const [name, value] of extra) values.set(name, value);
  const typing = form.hasAttribute("data-auto") && Trek.isTextBox(document.activeElement);
  if (typing) sent.delete(document.activeElement);
  if (setting("method")?.toLowerCase() === "post") return post(form, submitter, address, values, sent);
  const search = new URLSearchParams(values);
  return Trek.visit(`${pathOf(address)}?${search}`, { sent, replace: form.hasAttribute("data-auto") });
};

document.addEventListener("submit", (event) => {
  const form = event.target;
  const upgraded = form.matches("[method=post], [data-auto], [data-swap]");
  if (event.defaultPrevented || !upgraded) return;
  if (form.hasAttribute("data-native") || event.submitter?.hasAttribute("data-native")) return;
  event.preventDefault();
  Trek.send(form, event.submitter);
});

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
