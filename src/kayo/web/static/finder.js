// Finding a move, a tool, a character or a target by a few letters of its name.

const MOST_SHOWN = 12;
const finder = () => document.querySelector("#act .finder");
const wordsOf = (text) => text.toLowerCase().split(/[^\p{L}\p{N}]+/u).filter(Boolean);

/** Lower is better, and Infinity is no match. */
function rank(item, typed) {
  const name = wordsOf(item.querySelector("b").textContent);
  const all = [...name, ...wordsOf(item.querySelector("small").textContent)];
  const begin = (words) => typed.every((it) => words.some((word) => word.startsWith(it)));
  const [whole, begun] = [name.join(""), typed.join("")];
  const place = [whole === begun, whole.startsWith(begun), begin(name), whole.includes(begun), begin(all)].indexOf(true);
  return place < 0 ? Infinity : place;
}

function filter() {
  const [box, list] = [finder(), document.getElementById("matches")];
  if (!box) return;
  const typed = wordsOf(box.value);
  const items = [...list.querySelectorAll("[data-found]")];
  const ranked = items.map((item) => ({ item, rank: rank(item, typed) })).filter((it) => it.rank < Infinity);
  const shown = typed.length ? ranked.sort((a, b) => a.rank - b.rank).slice(0, MOST_SHOWN).map((it) => it.item) : items;
  for (const item of items) {
    item.hidden = !shown.includes(item);
    item.style.order = typed.length ? shown.indexOf(item) : "";
    item.classList.toggle("best", typed.length > 0 && item === shown[0]);
  }
  if (list.matches(".targets")) return;
  list.hidden = !typed.length;
  list.querySelector("p").hidden = shown.length > 0;
}

function clear() {
  if (finder()) finder().value = "";
  filter();
}

document.addEventListener("input", ({ target }) => target === finder() && filter());
document.addEventListener("redrawn", filter);

document.addEventListener("keydown", (event) => {
  if (event.target !== finder()) return;
  const best = document.querySelector("#matches .best");
  if (event.key === "Enter" && best) (best.querySelector("button") ?? best).click();
  else if (event.key === "Escape" && event.target.value) clear();
  else return;
  event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  const item = finder() && target.closest("[data-found]");
  if (!item) return;
  clear();
  document.getElementById("act").focus({ preventScroll: true });
  const tool = item.dataset.opens && document.getElementById(item.dataset.opens);
  if (!tool) return;
  tool.open = true;
  tool.querySelector("input:not([type=hidden]), button").focus();
});
