// The server draws everything. This sends forms, follows steps, and listens for keys.

import "./command.js";
import { clearFaults, showFault } from "./faults.js";
import "./finder.js";
import { send } from "./sending.js";
import { isStaying, say } from "./toast.js";
import { followStep, leaveSteps, onBrowserStep } from "./steps.js";
import { changePage, forgetWaiting, isScreenChanging, waitsItsTurn } from "./waiting_input.js";
import { inTurn, twinOf, redraw, updateMap } from "./live.js";

const DOUBLE_TAP = { ms: 350, px: 24 };
const DOUBLE_CLICK_GAP = 180; // ms from one click to the next press
const TYPING_PAUSE = 250;
// A page's own edits do not make it out of date.
let ownEdits = { before: [] };
const ownEntries = new Set();

/** A click on the map leaves the page where it is, since the map has its own button to confirm. */
export function step(url, { scrolls = true, back = false } = {}) {
  return changePage(async () => {
    await followStep(url, back);
    await redraw();
    focusFirst();
    const next = document.querySelector("#map:has([data-aiming])") ?? document.querySelector("#act:has([data-key=Escape])");
    if (scrolls) next?.scrollIntoView({ block: "nearest" });
  });
}

function focusFirst() {
  const first = matchMedia("(pointer: fine)").matches ? "[data-first]" : "button[data-first]";
  document.querySelector(first)?.focus({ preventScroll: true });
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  const data = new FormData(form, event.submitter);
  if (form.method === "get") {
    const url = new URL(form.action);
    for (const [name, value] of data) url.searchParams.set(name, value);
    return step(url);
  }
  // They are taken now, so that a second tap has the same ticket, and acts on what was shown.
  const { ticket, mark } = { ...document.body.dataset, ...form.dataset };
  if (!("busy" in document.body.dataset)) ownEdits = { before: [] };
  const { auto, typed, keep, then, said } = form.dataset;
  const box = form.matches(".command") && form.elements.line;
  if (box) box.value = ""; // the next command can be typed while this one is on its way
  const sent = [...new FormData(form)].join();
  changePage(async () => {
    data.set("ticket", ticket);
    data.set("mark", ownEdits.before.includes(mark) ? ownEdits.after : mark);
    const answer = await send(form, data);
    const { ok = false, go, mark: after } = answer;
    if (!ok) forgetWaiting();
    if (ok && answer.entry) ownEntries.add(String(answer.entry));
    clearFaults(form);
    const faulty = answer.field && showFault(form, answer.field, answer.text);
    if (faulty) {
      faulty.closest("details")?.setAttribute("open", "");
      return auto ? undefined : faulty.focus();
    }
    if (go && go !== location.pathname) return location.assign(go);
    if (ok && after && (auto || box)) ownEdits = { before: [...ownEdits.before, mark, data.get("mark")], after };
    // A page that has the log need not repeat what the log will show.
    const brief = document.getElementById("log") && "unlogged" in answer;
    const [text, html] = brief ? [answer.unlogged, answer.unlogged_html] : [answer.text, answer.html];
    const tone = ok ? "" : answer.unsure ? "unsure" : "bad";
    say(text, { html, tone, lead: ok && said, stays: typed !== undefined || data.has("fix") });
    if (ok && then) await leaveSteps(then);
    const untouched = sent === [...new FormData(form)].join();
    if (box && !ok && untouched) box.value = data.get("line");
    const forget = ok ? auto !== "input" && keep === undefined : auto;
    if (forget && untouched && !box) form.reset();
    await redraw(ok && untouched ? form : null);
    // The action may have stopped to ask for dice.
    if (ok && document.activeElement.id === "act") focusFirst();
  });
});

// Whatever has moved under a finger since its first tap is not what the second one meant.
let tapped = { timeStamp: -Infinity };
let pressedAt;

function isSecondOfTwo(event, control) {
  if (!event.detail) return false;
  const isNear = Math.hypot(event.clientX - tapped.clientX, event.clientY - tapped.clientY) < DOUBLE_TAP.px;
  if (event.pointerType === "touch") {
    return isNear && (event.timeStamp - tapped.timeStamp < DOUBLE_TAP.ms || event.detail === 2);
  }
  // A mouse is quicker and surer, and a link does nothing that Back cannot take back.
  return isNear && !control.matches("a") && event.detail === 2 && pressedAt - tapped.timeStamp < DOUBLE_CLICK_GAP;
}

document.addEventListener("pointerdown", ({ timeStamp }) => (pressedAt = timeStamp));
document.addEventListener("click", (event) => {
  const control = event.target.closest("form button, a[data-step]");
  if (!control || event.ctrlKey || event.metaKey) return;
  if (isSecondOfTwo(event, control)) return event.preventDefault();
  if (event.detail) tapped = event;
  if (control.matches("a")) {
    event.preventDefault();
    say("");
    step(control.href, { back: "back" in control.dataset });
  } else if (isScreenChanging() && event.pointerType !== "touch" && control.closest("[data-live]")) {
    // It is made again on the new page, if that has the same button.
    event.preventDefault();
    waitsItsTurn(() => twinOf(control, document)?.click());
  }
});

onBrowserStep(() => step(location.href));

// A form that follows its fields is sent at a pause, or when the field is left.
let unsent;
function sendChanged() {
  const form = document.getElementById(unsent?.id)?.form;
  clearTimeout(unsent?.timer);
  unsent = undefined;
  const invalid = form?.querySelector(":invalid");
  if (invalid) showFault(form, invalid.name, invalid.validationMessage);
  else form?.requestSubmit();
}
function changed({ type, target }) {
  if (target.form?.dataset.auto !== type) return;
  if (unsent?.id !== target.id) sendChanged();
  clearTimeout(unsent?.timer);
  unsent = { id: target.id, timer: setTimeout(sendChanged, TYPING_PAUSE) };
}
document.addEventListener("focusin", ({ target }) => target.type === "number" && target.select());
document.addEventListener("focusout", sendChanged);
document.addEventListener("input", changed);
document.addEventListener("change", changed);

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const typing = target.matches("input:not([type=checkbox]), select, textarea");
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.defaultPrevented) return;
  if (key === "Escape" && target.form?.dataset.auto === "change") {
    unsent = clearTimeout(unsent?.timer);
    target.form.reset();
    return target.blur();
  }
  if (key === "Escape" && isStaying()) return say("");
  if (key === "Escape" && typing) target.blur();
  else if (typing) return;
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]:not(:disabled)`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input, summary")) control.focus();
  if (!control.matches("input")) control.click();
});

// Away from the table, Undo is offered only while the last change is one that this page made.
document.addEventListener("redrawn", () => {
  const undo = document.getElementById("undo-here");
  if (undo) undo.disabled = undo.hidden = !ownEntries.has(document.body.dataset.lastChange);
});

inTurn(updateMap);

const root = document.documentElement;
root.style.colorScheme = localStorage.theme ?? "";
document.getElementById("theme").addEventListener("click", () => {
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const now = root.style.colorScheme || usual;
  localStorage.theme = root.style.colorScheme = now === "dark" ? "light" : "dark";
});
