// The server draws everything. This sends forms, follows steps, and listens for keys.

import "./command.js";
import { inTurn, redraw } from "./live.js";

const DOUBLE_TAP = { ms: 350, px: 24 };
const TYPING_PAUSE = 300;
const reply = document.getElementById("reply");
let fading;

function say(text, ok = true, stays = false) {
  clearTimeout(fading);
  reply.hidden = !text;
  reply.className = !ok ? "bad" : stays ? "typed" : "";
  reply.firstElementChild.textContent = text;
  if (ok && !stays) fading = setTimeout(say, 4000 + 20 * text.length, "");
}

function step(url) {
  history.replaceState(null, "", url);
  return inTurn(async () => {
    await redraw();
    const first = matchMedia("(pointer: fine)").matches ? "[data-first]" : "button[data-first]";
    document.querySelector(first)?.focus({ preventScroll: true });
    document.querySelector("#act:has([data-key=Escape])")?.scrollIntoView({ block: "nearest" });
  });
}

async function post(form, data) {
  const body = form.enctype === "multipart/form-data" ? data : new URLSearchParams(data);
  try {
    const response = await fetch(form.getAttribute("action"), { method: "POST", body });
    const json = response.headers.get("content-type") === "application/json";
    return json ? await response.json() : { text: await response.text() };
  } catch {
    return { text: "The server did not answer. Look at the log before you try that again." };
  }
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const data = new FormData(form, event.submitter);
  if (form.method === "get") {
    const url = new URL(form.action);
    for (const [name, value] of data) url.searchParams.set(name, value);
    return step(url);
  }
  // They are taken now, so that a second tap has the same ticket, and acts on what was shown.
  data.set("ticket", document.body.dataset.ticket);
  data.set("mark", document.body.dataset.mark);
  const { auto, typed, keep, then } = form.dataset;
  const sent = [...new FormData(form)].join();
  inTurn(async () => {
    const { ok = false, text, go, unlogged = text } = await post(form, data);
    if (go && go !== location.pathname) return location.assign(go);
    say(document.getElementById("log") ? unlogged : text, ok, typed !== undefined);
    if (ok && then) history.replaceState(null, "", then);
    const untouched = sent === [...new FormData(form)].join();
    const forget = untouched && (ok ? auto !== "input" : auto === "change");
    if (forget && keep === undefined) form.reset();
    await redraw(ok && untouched ? form : null);
  });
});

// Whatever has moved under a finger since its first tap is not what the second one meant.
let tapped = { timeStamp: -Infinity };
document.addEventListener("click", (event) => {
  const control = event.target.closest("form button, a[data-step]");
  if (!control || event.ctrlKey || event.metaKey) return;
  if (event.detail) {
    const moved = Math.hypot(event.clientX - tapped.clientX, event.clientY - tapped.clientY);
    const twice = event.timeStamp - tapped.timeStamp < DOUBLE_TAP.ms && moved < DOUBLE_TAP.px;
    if (twice) return event.preventDefault();
    tapped = event;
  }
  if (control.matches("a")) {
    event.preventDefault();
    say("");
    step(control.href);
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.form?.dataset.auto === "change") target.form.requestSubmit();
});

// A form that follows the typing is sent at a pause, or when its field is left.
let unsent;
function sendTyped() {
  const form = document.getElementById(unsent?.id)?.form;
  clearTimeout(unsent?.timer);
  unsent = undefined;
  if (form?.checkValidity()) form.requestSubmit();
}
document.addEventListener("focusout", sendTyped);
document.addEventListener("input", ({ target }) => {
  if (target.form?.dataset.auto !== "input") return;
  if (unsent?.id !== target.id) sendTyped();
  clearTimeout(unsent?.timer);
  unsent = { id: target.id, timer: setTimeout(sendTyped, TYPING_PAUSE) };
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const typing = target.matches("input:not([type=checkbox]), select, textarea");
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (key === "Escape" && !reply.hidden) return say("");
  if (key === "Escape" && typing) target.blur();
  else if (typing) return;
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]:not(:disabled)`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input")) control.focus();
  else control.click();
});

reply.lastElementChild.addEventListener("click", () => say(""));

const root = document.documentElement;
root.style.colorScheme = localStorage.theme ?? "";
document.getElementById("theme").addEventListener("click", () => {
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const now = root.style.colorScheme || usual;
  localStorage.theme = root.style.colorScheme = now === "dark" ? "light" : "dark";
});
