// Keys and clicks that come while the GM's screen is changing are kept, and made on the new screen.

import { inTurn } from "./live.js";

const TEXT_FIELD = "input:not([type=checkbox]), textarea";
const NAMED_KEYS = ["Enter", "Escape", "Tab", "Backspace"];
const waiting = [];
let changes = 0;

export const isScreenChanging = () => changes > 0 && document.querySelector(".screen") !== null;
export const waitsItsTurn = (input) => waiting.push(input);

/** After a refusal, what was typed ahead was meant for a screen that never came. */
export function forgetWaiting() {
  waiting.length = 0;
}

/** Runs a job that the user has asked for, and then whatever came in the meantime. */
export function changePage(job) {
  changes += 1;
  return inTurn(async () => {
    try {
      await job();
    } finally {
      changes -= 1;
      while (!changes && waiting.length) waiting.shift()();
    }
  });
}

function tab(from, way) {
  const stops = [...document.querySelectorAll("a[href], button, input, select, summary, [tabindex]")];
  const usable = stops.filter((it) => it === from || (it.tabIndex >= 0 && !it.disabled && it.checkVisibility()));
  usable[usable.indexOf(from) + way]?.focus();
}

/** A browser does nothing for a key that a script sends, so its usual effect is made here. */
function press(key, shiftKey) {
  const target = document.activeElement;
  const event = new KeyboardEvent("keydown", { key, shiftKey, bubbles: true, cancelable: true });
  if (!target.dispatchEvent(event)) return;
  if (key === "Tab") tab(target, shiftKey ? -1 : 1);
  else if (key === "Enter" && target.matches("input")) target.form?.querySelector("button")?.click();
  else if (!target.matches(TEXT_FIELD)) ["Enter", " "].includes(key) && target.click?.();
  else if (key === "Backspace") document.execCommand("delete");
  else if (key.length === 1) document.execCommand("insertText", false, key);
}

addEventListener("keydown", (event) => {
  const { key, target, shiftKey } = event;
  if (!event.isTrusted || !isScreenChanging() || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key.length > 1 && !NAMED_KEYS.includes(key)) return;
  // A field outside the actions and the clock outlives the change, and takes its keys at once.
  if (!waiting.length && target.matches(TEXT_FIELD) && !target.closest("#act, #clock")) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) waitsItsTurn(() => press(key, shiftKey));
}, true);
