// The form of one item: its price follows its fields, and its modifiers can be searched.

import { clearFaults, showFault } from "./faults.js";

const TYPING_PAUSE = 150;
let asked, pause, opened;

async function price() {
  const form = document.getElementById("item-form");
  if (!form) return;
  const url = new URL(form.dataset.price, location);
  for (const [name, value] of new FormData(form)) if (value) url.searchParams.set(name, value);
  asked = url.href;
  const response = await fetch(url).catch(() => null);
  const answer = response?.ok && (await response.json());
  if (!answer || asked !== url.href) return;
  const shown = form.querySelector(".price");
  shown.classList.toggle("stale", !answer.ok);
  if (answer.ok) {
    clearFaults(form);
    shown.innerHTML = answer.html;
  } else if (form.dataset.touched) {
    showFault(form, answer.field, answer.text);
  }
}

function filter(form, typed) {
  const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
  for (const group of form.querySelectorAll("details")) {
    const fields = [...group.querySelectorAll(".field")];
    for (const it of fields) it.hidden = !words.every((word) => it.textContent.toLowerCase().includes(word));
    if (words.length) group.open = fields.some((it) => !it.hidden);
  }
}

document.addEventListener("input", ({ target }) => {
  const form = target.closest("#item-form");
  if (!form) return;
  if (target.type === "search") return filter(form, target.value);
  form.dataset.touched = "yes";
  clearTimeout(pause);
  pause = setTimeout(price, TYPING_PAUSE);
});

document.addEventListener("click", (event) => {
  const form = document.querySelector("#item-form[data-touched]");
  const isLeaving = form && event.target.closest("#found a, #items a, #items button");
  if (!isLeaving || confirm("The item that is open is not on the sheet yet. Throw it away?")) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

// Enter in the search for a modifier must not add the item.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("#item-form [type=search]")) event.preventDefault();
});

/** A form may open far from what was pressed, so it is brought into view, and then the search. */
function follow() {
  const form = document.getElementById("item-form");
  if (form && form.dataset.opened !== opened) {
    document.getElementById("search").value = "";
    document.getElementById("editor").scrollIntoView();
  } else if (!form && opened) {
    document.getElementById("catalogue").scrollIntoView();
  }
  opened = form?.dataset.opened;
  price();
}
document.addEventListener("redrawn", follow);
follow();
