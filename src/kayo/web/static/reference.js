// A search rewrites the address as it is typed. It gets a place of its own in the history, so that
// Back returns to the topic that was open before it.

import { inTurn, redraw } from "./live.js";

const box = document.getElementById("search");
const searched = () => new URLSearchParams(location.search).get("q");

box.addEventListener("input", () => {
  if (searched() === null) history.pushState(null, "", urlOfSearch());
});

addEventListener("popstate", () => {
  box.value = searched() ?? "";
  inTurn(redraw);
});

function urlOfSearch() {
  const url = new URL(box.form.action);
  url.searchParams.set("q", box.value);
  return url;
}
