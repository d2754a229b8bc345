// The GM's command box: completion and history.

const MOST_SHOWN = 24;
const box = document.getElementById("command");
const list = document.getElementById("completions");
const earlier = JSON.parse(sessionStorage.commands ?? "[]");
let place = earlier.length;

async function completions() {
  const line = box.value.slice(0, box.selectionStart);
  try {
    const { begun, found } = await (await fetch(`/completions?${new URLSearchParams({ line })}`)).json();
    return line === box.value.slice(0, box.selectionStart) ? { begun, found } : { found: [] };
  } catch {
    return { found: [] };
  }
}

function take(begun, word, whole) {
  const gap = whole && !word.endsWith("=") ? " " : "";
  box.setRangeText(word + gap, box.selectionStart - begun.length, box.selectionStart, "end");
  box.focus();
  offer();
}

async function offer() {
  const { begun, found } = box.value ? await completions() : { found: [] };
  list.replaceChildren(
    ...found.slice(0, MOST_SHOWN).map((word) => {
      const item = document.createElement("li");
      const button = Object.assign(document.createElement("button"), { textContent: word });
      button.addEventListener("click", () => take(begun, word, true));
      item.append(button);
      return item;
    }),
  );
  list.hidden = !found.length;
}

/** As far as all the choices agree; or else the first of them. */
async function complete() {
  const { begun, found } = await completions();
  if (!found.length) return;
  let shared = found[0];
  while (!found.every((word) => word.startsWith(shared))) shared = shared.slice(0, -1);
  if (found.length > 1 && shared.length > begun.length) take(begun, shared, false);
  else take(begun, found[0], true);
}

box?.addEventListener("input", offer);
box?.addEventListener("keydown", (event) => {
  const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (event.key === "Tab" && !event.shiftKey && box.value) {
    event.preventDefault();
    complete();
  } else if (way) {
    event.preventDefault();
    place = Math.max(0, Math.min(earlier.length, place + way));
    box.value = earlier[place] ?? "";
  } else if (event.key === "Escape") {
    list.hidden = true;
  }
});
box?.form.addEventListener("submit", () => {
  list.hidden = true;
  if (earlier.at(-1) !== box.value) earlier.push(box.value);
  place = earlier.length;
  sessionStorage.commands = JSON.stringify(earlier.slice(-100));
});
