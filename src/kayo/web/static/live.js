// Keeping a page as the server would draw it now, without losing what is being typed.

const RETRY = 1000;
const offline = document.getElementById("offline");
const drawn = new Map();
let queue = Promise.resolve();
let jobs = 0;

/** One thing at a time, so that an old drawing never lands on top of a newer one. */
export function inTurn(job) {
  jobs += 1;
  document.body.dataset.busy = "";
  queue = queue.then(() => job()).catch(console.error).finally(() => {
    if (!--jobs) delete document.body.dataset.busy;
  });
  return queue;
}

function isEdited(field) {
  if (field.type === "file") return false; // its files are copied, and not its value
  if (field.type === "checkbox") return field.checked !== field.defaultChecked;
  if (!field.options) return field.value !== field.defaultValue;
  return field.selectedIndex !== Math.max(0, [...field.options].findIndex((it) => it.defaultSelected));
}

/** What a control does, which stays the same from one drawing to the next. */
function purposeOf(control) {
  const hidden = [...(control.form?.querySelectorAll("[type=hidden]") ?? [])].map((it) => it.value);
  const words = control.href ? "" : control.textContent;
  return [control.tagName, control.closest("details")?.id, control.href, control.name, control.value, words, hidden].join();
}

/** The link, button or summary within `region` that does what this one does. */
export function twinOf(control, region) {
  const purpose = purposeOf(control);
  return [...region.querySelectorAll(control.tagName)].find((it) => purposeOf(it) === purpose && it.checkVisibility());
}

/** A control that has gone leaves the focus on its region, so that Tab goes on from there. */
function focusWithin(fresh, focused) {
  const isControl = focused.matches("a, button, summary");
  const twin = isControl && (twinOf(focused, fresh) ?? (focused.dataset.key && fresh.querySelector(`button[data-key="${focused.dataset.key}"]`)));
  if (twin && !twin.disabled) return twin.focus({ preventScroll: true });
  if (!fresh.hasAttribute("tabindex")) fresh.tabIndex = -1;
  fresh.focus({ preventScroll: true });
}

// What has been filled in for a move, by field. A question can take the form's place for a while.
let unfinished = { address: location.href, fields: new Map() };

function keepUnfinished(sent) {
  const form = document.getElementById("chosen");
  if (unfinished.address !== location.href || (form && form === sent)) {
    unfinished = { address: location.href, fields: new Map() };
  } else if (form) {
    const edited = [...form.querySelectorAll("input[id], select[id]")].filter(isEdited);
    unfinished.fields = new Map(edited.map(({ id, value, checked }) => [id, { value, checked }]));
  }
}

function restoreUnfinished() {
  for (const [id, filled] of unfinished.fields) {
    const field = document.getElementById(id);
    if (!field || isEdited(field)) continue;
    Object.assign(field, filled);
    field.closest("details")?.setAttribute("open", "");
  }
}

function replace(old, fresh, sent) {
  const twin = (element) => fresh.querySelector(`#${CSS.escape(element.id)}`);
  const focused = document.activeElement;
  const { scrollTop } = old;
  for (const field of old.querySelectorAll("input[id], select[id]")) {
    if (twin(field) && isEdited(field) && (field.form !== sent || field === focused)) {
      Object.assign(twin(field), { value: field.value, checked: field.checked });
    }
  }
  for (const field of old.querySelectorAll("input[id][type=file]")) {
    if (twin(field) && field.form !== sent) twin(field).files = field.files;
  }
  for (const details of old.querySelectorAll("details[id][open]")) {
    if (!twin(details)) continue;
    twin(details).open = true;
    // The old working stays until the new one has come, or the log would lose its place.
    const working = details.querySelector("[data-loaded]")?.cloneNode(true);
    if (working) twin(details).querySelector("[data-loaded]")?.append(...working.childNodes);
  }
  // The field that has the caret is kept itself, since a number's caret cannot be copied.
  const kept = old.contains(focused) && focused.id && twin(focused);
  old.after(fresh);
  if (kept && focused.matches("input") && kept.value === focused.value && fresh.moveBefore) {
    focused.defaultValue = kept.defaultValue;
    kept.parentNode.moveBefore(focused, kept);
    kept.remove();
  } else if (kept && !kept.disabled) {
    kept.focus({ preventScroll: true });
  } else if (old.contains(focused) && fresh instanceof HTMLElement) {
    focusWithin(fresh, focused);
  }
  old.remove();
  if (fresh.dataset.stage === old.dataset.stage) fresh.scrollTop = scrollTop;
  if (fresh.matches(".wanted") && !old.matches(".wanted")) fresh.scrollIntoView({ block: "nearest" });
}

/** `sent` is a form that the server has taken, and whose fields it now knows best. */
export async function redraw(sent = null) {
  let page;
  try {
    const response = await fetch(location.href);
    if (response.status >= 500) return void setTimeout(inTurn, RETRY, redraw);
    // What the page was about has gone.
    if ([400, 404].includes(response.status)) return document.querySelector(".brand").click();
    page = new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    return;
  }
  if (page.body.dataset.kind !== document.body.dataset.kind) return location.reload();
  Object.assign(document.body.dataset, page.body.dataset);
  keepUnfinished(sent);
  for (const fresh of page.querySelectorAll("[data-live]")) {
    const old = document.getElementById(fresh.id);
    if (old && drawn.get(fresh.id) !== fresh.outerHTML) {
      drawn.set(fresh.id, fresh.outerHTML);
      replace(old, fresh, sent);
    }
  }
  restoreUnfinished();
  decorate();
  showWhoIsUp();
  document.dispatchEvent(new Event("redrawn"));
  await updateMap();
}

let shownAsUp;

/** The lists scroll, and never the page. The roster does so only when the turn or the choice moves. */
function showWhoIsUp() {
  const bringIntoView = (item, list) => {
    const [inner, outer] = [item, list].map((it) => it.getBoundingClientRect());
    const isInSight = inner.top >= outer.top && inner.bottom <= outer.bottom;
    if (!isInSight) list.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
  };
  const onTrack = document.querySelector(".track .up");
  if (onTrack) bringIntoView(onTrack, onTrack.parentNode);
  const row = document.querySelector("#cast .chosen") ?? document.querySelector("#cast .up");
  const name = row?.querySelector(".who > :first-child").textContent;
  if (row && name !== shownAsUp) bringIntoView(row, row.closest("#cast"));
  shownAsUp = name;
}

let map;

/** Its scripts are fetched only once there is a map. */
export async function updateMap() {
  if (document.querySelector("[data-grid]")) map ??= await import("./map.js");
  await map?.update();
}

async function fill(element, url) {
  element.dataset.asked = url;
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(response.statusText);
    const html = await response.text();
    if (element.dataset.asked === url) element.innerHTML = html;
  } catch {
    delete element.dataset.asked;
  }
}

/** What is too slow to draw with the page, or follows a field. */
function decorate() {
  for (const odds of document.querySelectorAll("[data-odds]")) {
    const url = new URL(odds.dataset.odds, location);
    for (const [name, value] of new FormData(odds.closest("form"))) {
      if (!/^die:|:die$/.test(name)) url.searchParams.append(name, value);
    }
    url.searchParams.set("mark", document.body.dataset.mark);
    if (odds.dataset.asked !== url.href) fill(odds, url.href);
  }
  for (const example of document.querySelectorAll("details[open] [data-example]")) {
    const fields = new FormData(example.closest("form"));
    fields.delete("text");
    const url = `${example.dataset.example}?${new URLSearchParams(fields)}`;
    if (example.dataset.asked !== url) fill(example, url);
  }
  for (const details of document.querySelectorAll("details[open][data-load]")) {
    const working = details.querySelector("[data-loaded]");
    if (!working.dataset.asked) fill(working, details.dataset.load);
  }
}

let stream;
let redrawDue = false;

/** A hidden tab lets go of its stream, because a browser has only six connections to a server. */
function listen() {
  stream?.close();
  if (document.hidden) return;
  stream = new EventSource(document.body.dataset.changes);
  stream.onmessage = () => {
    offline.hidden = true;
    if (redrawDue) return;
    redrawDue = true;
    inTurn(() => {
      redrawDue = false;
      return redraw();
    });
  };
  stream.onerror = () => {
    offline.hidden = false;
    if (stream.readyState !== EventSource.CLOSED) return;
    inTurn(redraw);
    setTimeout(listen, RETRY);
  };
}

for (const region of document.querySelectorAll("[data-live]")) drawn.set(region.id, region.outerHTML);
document.addEventListener("visibilitychange", listen);
document.addEventListener("toggle", decorate, true);
let pause;
document.addEventListener("input", () => {
  clearTimeout(pause);
  pause = setTimeout(decorate, 150);
});
addEventListener("pagehide", () => stream?.close());
addEventListener("pageshow", listen);
decorate();
showWhoIsUp();
